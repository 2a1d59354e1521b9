import { transfer } from "comlink";
import type { Finding } from "../../src/inspect/finding.ts";
import { type Findings, findingsOf } from "../../src/inspect/findings.ts";
import type { Decision, Decisions } from "../../src/model/decisions.ts";
import type { Document, PageInfo } from "../../src/model/document.ts";
import type { Progress } from "../../src/model/options.ts";
import { parseDecisions } from "../../src/model/parse.ts";
import type { Visual } from "../../src/model/visual.ts";
import { analysePage, type PageResult } from "../../src/pipeline/analyse-page.ts";
import { assemble } from "../../src/pipeline/assemble.ts";
import { type Conversion, openConversion } from "../../src/pipeline/open.ts";
import { settingsFor, sha256Of } from "../../src/pipeline/settings.ts";
import { cropOf } from "../../src/visuals/describe.ts";
import { type View, viewOf } from "../../src/write/view.ts";
import { type Pieces, piecesOf } from "./pieces.ts";
import type { DownloadName, Options, Piece, PieceView, Summary } from "./protocol.ts";
import { withRememberedOcr } from "./remembered-ocr.ts";
import { summaryOf } from "./summary.ts";

const MAX_PICTURE_SIDE_IN_PIXELS = 4096;

interface Result {
  document: Document;
  view: View;
  findings: Findings;
  pieces: Pieces;
}

/** Joins and splits are applied when the pages are assembled, and an accepted table stays as it is. */
const LEAVES_PAGE_ALONE = new Set<Decision["type"]>(["join", "split", "accept-table"]);

/** The decisions that a page's own analysis depends on. */
const pageDecisions = (decisions: readonly Decision[], number: number): string =>
  JSON.stringify(decisions.filter(({ page, type }) => page === number && !LEAVES_PAGE_ALONE.has(type)));

const bytesOf = async (file: File): Promise<Uint8Array> => new Uint8Array(await file.arrayBuffer());

/** One open file. It keeps each page's analysis, so that a decision costs only the page that it touches. */
export class Session {
  readonly #file: File;
  readonly #conversion: Conversion;
  readonly #analysed = new Map<number, { decisions: string; result: PageResult }>();
  #result!: Result;

  private constructor(file: File, conversion: Conversion) {
    this.#file = file;
    this.#conversion = { ...conversion, pixels: withRememberedOcr(conversion.pixels) };
  }

  static async open(file: File, options: Options): Promise<Session> {
    return new Session(file, await openConversion(await bytesOf(file), { ...options, name: file.name }));
  }

  /** Brings the result up to date with these decisions. Everything below reads that result. */
  async convert(decisions: Decision[], onProgress?: (progress: Progress) => void): Promise<Summary> {
    const conversion = { ...this.#conversion, settings: { ...this.#conversion.settings, decisions } };
    const results: PageResult[] = [];
    for (const number of conversion.pageNumbers) {
      onProgress?.({ pagesDone: results.length, pageCount: conversion.pageNumbers.length });
      const wanted = pageDecisions(decisions, number);
      const known = this.#analysed.get(number);
      const result = known?.decisions === wanted ? known.result : await analysePage(conversion, number);
      this.#analysed.set(number, { decisions: wanted, result });
      results.push(result);
    }
    // Assembling may change what it is given, and these results will be assembled again.
    const document = assemble(conversion, structuredClone(results));
    const view = viewOf(document);
    const findings = findingsOf(document, results);
    // Where the renderer cannot draw a page, its objects are shown by name.
    const pieces = piecesOf(document, view, (visual) => this.#cropped(visual).catch(() => visual));
    this.#result = { document, view, findings, pieces };
    return summaryOf(document, results, findings.objects);
  }

  findings(page: number): Finding[] {
    return this.#result.findings.onPage(page);
  }

  pieces(view: PieceView, page: number): Promise<Piece[]> {
    return this.#result.pieces(view, page);
  }

  async picture({ number, width, height }: PageInfo, pixelWidth: number): Promise<ImageBitmap> {
    const scale = Math.min(pixelWidth / width, MAX_PICTURE_SIDE_IN_PIXELS / Math.max(width, height));
    const drawn = await this.#conversion.pixels.render(
      number,
      { left: 0, top: 0, right: width, bottom: height },
      scale,
    );
    const bitmap = await createImageBitmap(new ImageData(new Uint8ClampedArray(drawn.data), drawn.width, drawn.height));
    return transfer(bitmap, [bitmap]);
  }

  async download(name: DownloadName): Promise<File> {
    const { document } = this.#result;
    const { downloadOf } = await import("./downloads.ts");
    return downloadOf(name, this.#stem(), document, async () => {
      const visuals: Visual[] = [];
      for (const visual of document.visuals) visuals.push(await this.#cropped(visual));
      return { ...document, visuals };
    });
  }

  async clipboard(table: string): Promise<Record<string, string>> {
    const { view } = this.#result;
    return (await import("./clipboard.ts")).clipboardOf(view.table(table), view);
  }

  async writeDecisions(decisions: Decision[]): Promise<File> {
    const content: Decisions = { version: 1, sha256: await sha256Of(await bytesOf(this.#file)), decisions };
    const json = `${JSON.stringify(content, null, 2)}\n`;
    return new File([json], `${this.#stem()}.decisions.json`, { type: "application/json" });
  }

  async readDecisions(file: File): Promise<Decision[]> {
    const decisions = await parseDecisions(await bytesOf(file));
    return (await settingsFor(await bytesOf(this.#file), { decisions })).decisions;
  }

  async #cropped(visual: Visual): Promise<Visual> {
    return { ...visual, asset: await cropOf(visual, this.#conversion.pixels) };
  }

  #stem(): string {
    return this.#file.name.replace(/(?<=.)\.[^.]*$/, "");
  }
}
