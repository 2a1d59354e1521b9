import type { PageInfo } from "../model/document.ts";
import { messageOf } from "../model/errors.ts";
import type { ConvertOptions } from "../model/options.ts";
import { analysePage, type PageResult } from "../pipeline/analyse-page.ts";
import { assemble } from "../pipeline/assemble.ts";
import { openConversion } from "../pipeline/open.ts";
import type { Pixels } from "../raster/pixels.ts";
import { viewOf } from "../write/view.ts";
import type { Finding } from "./finding.ts";
import { findingsOf } from "./findings.ts";
import { markFindings } from "./mark-findings.ts";
import { type InspectedPage, reportHtml } from "./report.ts";

const PICTURE_WIDTH_IN_PIXELS = 1100;

async function pictureOf({ number, width, height }: PageInfo, pixels: Pixels): Promise<InspectedPage["picture"]> {
  const area = { left: 0, top: 0, right: width, bottom: height };
  try {
    return { uri: await pixels.crop(number, area, PICTURE_WIDTH_IN_PIXELS / width) };
  } catch (error) {
    // A page that the renderer refuses is just the kind that people want to inspect.
    return { error: messageOf(error) };
  }
}

/** One self-contained HTML page that shows each page of the input, what was found on it, and why. */
export async function inspect(bytes: Uint8Array, options: ConvertOptions = {}): Promise<string> {
  const conversion = await openConversion(bytes, { ...options, assets: "none" });
  try {
    const results: PageResult[] = [];
    const drawn: InspectedPage[] = [];
    for (const number of conversion.pageNumbers) {
      options.signal?.throwIfAborted();
      let marks: Finding[] = [];
      const result = await analysePage(conversion, number, (page) => {
        marks = markFindings(page);
      });
      results.push(result);
      drawn.push({ info: result.info, picture: await pictureOf(result.info, conversion.pixels), findings: marks });
      options.onProgress?.({ pagesDone: results.length, pageCount: conversion.pageNumbers.length });
    }
    const document = assemble(conversion, results);
    const findings = findingsOf(document, viewOf(document), results);
    const pages = drawn.map((page) => ({
      ...page,
      findings: [...findings.onPage(page.info.number), ...page.findings],
    }));
    return reportHtml(options.name ?? "Document", pages);
  } finally {
    await conversion.pixels.close();
  }
}
