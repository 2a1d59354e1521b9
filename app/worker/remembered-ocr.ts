import type { OcrWord } from "../../src/model/ocr.ts";
import { sha256Of } from "../../src/pipeline/settings.ts";
import type { Pixels } from "../../src/raster/pixels.ts";

/** The same pixels, but no image is read twice: a decision has its page analysed again, and OCR is most of that. */
export function withRememberedOcr(pixels: Pixels): Pixels {
  const known = new Map<string, OcrWord[]>();
  return {
    ...pixels,
    async recognise(request) {
      const key = JSON.stringify({ ...request, image: { ...request.image, data: await sha256Of(request.image.data) } });
      const words = known.get(key) ?? (await pixels.recognise(request));
      known.set(key, words);
      return structuredClone(words);
    },
  };
}
