import type { PageInfo } from "../model/document.ts";
import { messageOf } from "../model/errors.ts";
import { checkLimit } from "../model/limits.ts";
import type { ConvertOptions } from "../model/options.ts";
import { analysePage, type PageResult } from "../pipeline/analyse-page.ts";
import { assemble } from "../pipeline/assemble.ts";
import { openConversion } from "../pipeline/open.ts";
import type { Pixels } from "../raster/pixels.ts";
import type { Finding } from "./finding.ts";
import { findingsOf } from "./findings.ts";
import { markFindings } from "./mark-findings.ts";
import { pictureUri } from "./picture.ts";
import { type InspectedPage, reportHtml } from "./report.ts";

const PICTURE_WIDTH_IN_PIXELS = 1000;
/** A till roll is drawn narrower. */
const MAX_PICTURE_ASPECT = 4;
/** The report is one string, and the longest that JavaScript allows is about 500 MB. */
const DEFAULT_MAX_PAGES = 2000;
const MAX_PICTURE_CHARACTERS = 200_000_000;
const NO_ROOM = { error: "the report has no room for more pictures; choose fewer pages" };

async function pictureOf({ number, width, height }: PageInfo, pixels: Pixels): Promise<InspectedPage["picture"]> {
  const area = { left: 0, top: 0, right: width, bottom: height };
  const scale = PICTURE_WIDTH_IN_PIXELS / Math.max(width, height / MAX_PICTURE_ASPECT);
  try {
    return { uri: pictureUri(await pixels.render(number, area, scale)) };
  } catch (error) {
    // A page that the renderer refuses is just the kind that people want to inspect.
    return { error: messageOf(error) };
  }
}

/** One self-contained HTML page that shows each page of the input, what was found on it, and why. */
export async function inspect(bytes: Uint8Array, options: ConvertOptions = {}): Promise<string> {
  const conversion = await openConversion(bytes, { ...options, assets: "none" });
  try {
    const limits = { ...conversion.settings.limits, pages: options.limits?.pages ?? DEFAULT_MAX_PAGES };
    checkLimit(limits, "pages", conversion.pageNumbers.length);
    const results: PageResult[] = [];
    const drawn: InspectedPage[] = [];
    let room = MAX_PICTURE_CHARACTERS;
    for (const number of conversion.pageNumbers) {
      let marks: Finding[] = [];
      const result = await analysePage(conversion, number, (page) => {
        marks = markFindings(page);
      });
      results.push(result);
      const picture = room > 0 ? await pictureOf(result.info, conversion.pixels) : NO_ROOM;
      if ("uri" in picture) room -= picture.uri.length;
      drawn.push({ info: result.info, picture, findings: marks });
      options.onProgress?.({ pagesDone: results.length, pageCount: conversion.pageNumbers.length });
    }
    const document = assemble(conversion, results);
    const findings = findingsOf(document, results);
    const pages = drawn.map((page) => ({
      ...page,
      findings: [...findings.onPage(page.info.number), ...page.findings],
    }));
    return reportHtml(options.name ?? "Document", pages);
  } finally {
    await conversion.pixels.close();
  }
}
