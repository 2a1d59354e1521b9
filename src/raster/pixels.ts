import type { Rect } from "../geometry/rect.ts";
import type { Bitmap } from "../model/marks.ts";
import type { OcrRequest, OcrWord } from "../model/ocr.ts";
import type { Settings } from "../model/options.ts";

/** An input's renderer and OCR engine. Each is loaded when it is first used. */
export interface Pixels {
  /** An area of the displayed page, in RGBA on white. The scale is lowered to keep within the pixel limit. */
  render(page: number, area: Rect, pixelsPerPoint: number): Promise<Bitmap>;
  /** The same as a PNG data URI. */
  crop(page: number, area: Rect, pixelsPerPoint: number): Promise<string>;
  recognise(request: OcrRequest): Promise<OcrWord[]>;
  close(): Promise<void>;
}

export function openPixels(_bytes: Uint8Array, _settings: Settings): Pixels {
  const missing = (): Promise<never> => Promise.reject(new Error("not built yet"));
  return { render: missing, crop: missing, recognise: missing, close: async () => {} };
}
