import type { Rect } from "../geometry/rect.ts";
import type { Bitmap } from "./marks.ts";

/** Its bounds are in pixels of the image given. */
export interface OcrWord extends Rect {
  text: string;
  /** From 0 to 1. */
  confidence: number;
}

export interface OcrRequest {
  /** Upright dark text on white, in grey levels. */
  image: Bitmap;
  shape: "page" | "line";
}

/** Turns pixels into words. Supply one to replace Tesseract. */
export interface OcrEngine {
  recognise(request: OcrRequest, signal?: AbortSignal): Promise<OcrWord[]>;
}
