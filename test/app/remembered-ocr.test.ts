import { expect, test, vi } from "vitest";
import { withRememberedOcr } from "../../app/worker/remembered-ocr.ts";
import type { OcrRequest } from "../../src/model/ocr.ts";
import type { Pixels } from "../../src/raster/pixels.ts";

const request = (level: number, alphabet?: string): OcrRequest => ({
  image: { width: 1, height: 1, channels: 1, data: Uint8Array.of(level) },
  shape: "line",
  alphabet,
});

test("an image is read once, unless its pixels or its alphabet differ", async () => {
  const recognise = vi.fn(async ({ image }: OcrRequest) => [{ text: `${image.data[0]}` }]);
  const pixels = withRememberedOcr({ recognise } as unknown as Pixels);
  const read = [];
  for (const asked of [request(1), request(2), request(1), request(1, "01")]) read.push(await pixels.recognise(asked));
  expect(read.map(([word]) => word.text)).toEqual(["1", "2", "1", "1"]);
  expect(recognise).toHaveBeenCalledTimes(3);
});
