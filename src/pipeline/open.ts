import { GridwrightError } from "../model/errors.ts";
import { checkLimit } from "../model/limits.ts";
import type { ConvertOptions, Settings } from "../model/options.ts";
import type { Source } from "../model/source.ts";
import { openPdf } from "../pdf/open.ts";
import { isImageFile, openImage } from "../raster/image-input.ts";
import { openPixels, type Pixels } from "../raster/pixels.ts";
import { pageNumbers, settingsFor } from "./settings.ts";

/** An input that is ready to have its pages analysed. Close its pixels when done. */
export interface Conversion {
  source: Source;
  pixels: Pixels;
  settings: Settings;
  pageNumbers: number[];
  /** The time that its pages have taken so far. */
  secondsSpent: number;
}

export async function openConversion(bytes: Uint8Array, options: ConvertOptions): Promise<Conversion> {
  if (!ArrayBuffer.isView(bytes))
    throw new GridwrightError("bad-option", "give the bytes of the file, as a Uint8Array");
  if (!bytes.length) throw new GridwrightError("empty", "the file is empty");
  const settings = await settingsFor(bytes, options);
  checkLimit(settings.limits, "fileBytes", bytes.length);
  const source = await (isImageFile(bytes) ? openImage(bytes, settings) : openPdf(bytes, settings));
  const numbers = pageNumbers(settings.pages, source.pageCount);
  checkLimit(settings.limits, "pages", numbers.length);
  return {
    source,
    pixels: openPixels(bytes, settings, source.pageWidth),
    settings,
    pageNumbers: numbers,
    secondsSpent: 0,
  };
}
