import type { Document } from "./model/document.ts";
import type { ConvertOptions } from "./model/options.ts";
import { analysePage, type PageResult } from "./pipeline/analyse-page.ts";
import { assemble } from "./pipeline/assemble.ts";
import { openConversion } from "./pipeline/open.ts";

/** Reads a PDF, or a PNG, JPEG or TIFF scan, into the document model. */
export async function convert(bytes: Uint8Array, options: ConvertOptions = {}): Promise<Document> {
  const conversion = await openConversion(bytes, options);
  try {
    const pages: PageResult[] = [];
    for (const number of conversion.pageNumbers) {
      // Pages are read without waiting for anything, so whoever would abort has to be given a turn.
      if (options.signal) await new Promise((resume) => setTimeout(resume));
      pages.push(await analysePage(conversion, number));
      options.onProgress?.({ pagesDone: pages.length, pageCount: conversion.pageNumbers.length });
    }
    return assemble(conversion, pages);
  } finally {
    await conversion.pixels.close();
  }
}
