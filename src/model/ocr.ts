import type { Rect } from "../geometry/rect.ts";
import type { Bitmap } from "./marks.ts";

/** Its bounds are in pixels of the image given. */
export interface OcrWord extends Rect {
  text: string;
  /** From 0 to 1. */
  confidence: number;
}

/** Specks and strokes are read as single characters and as punctuation. */
export const isWordLike = (text: string): boolean => /[\p{L}\p{N}]{2}/u.test(text);

export interface OcrRequest {
  /** Upright dark text on white, in grey levels. */
  image: Bitmap;
  shape: "page" | "line";
  /** Where the page's lines of text are, if that is known. An engine may read these and skip its own layout analysis. */
  lines?: Rect[];
  /** The only characters that are expected, as in a column of figures. An engine may ignore it. */
  alphabet?: string;
}

/** Turns pixels into words. Supply one to replace Tesseract. */
export interface OcrEngine {
  recognise(request: OcrRequest, signal?: AbortSignal): Promise<OcrWord[]>;
}
