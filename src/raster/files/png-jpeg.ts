import { imageMeta } from "image-meta";
import jpeg from "jpeg-js";
import { PngBuffer, readPng } from "#platform/png";
import type { Bitmap } from "../../model/marks.ts";
import { imageFormatOf } from "../image-input.ts";
import { onWhite, type Picture, placement } from "./picture.ts";

/** The name and the checksum of the last chunk. */
const PNG_END_BYTES = 8;

function pngPixels(bytes: Uint8Array): Bitmap {
  const file = PngBuffer.from(bytes);
  const end = file.lastIndexOf("IEND");
  if (end < 0) throw new Error("it is cut short");
  const png = readPng(file.slice(0, end + PNG_END_BYTES));
  return onWhite(png, new Uint8Array(png.data));
}

function jpegPixels(bytes: Uint8Array): Bitmap {
  // The size has been checked against the pixel limit, which takes the place of the decoder's own.
  const options = { useTArray: true, maxMemoryUsageInMB: Infinity, maxResolutionInMP: Infinity } as const;
  const { width, height, data } = jpeg.decode(bytes, options);
  return { width, height, channels: 4, data };
}

export function picturesOf(bytes: Uint8Array): Picture[] {
  const { width, height, orientation } = imageMeta(bytes);
  const decode = (): Bitmap => (imageFormatOf(bytes) === "png" ? pngPixels(bytes) : jpegPixels(bytes));
  return [
    {
      width,
      height,
      ...placement({ width, height }, orientation),
      storedPixels: width * height,
      bilevel: false,
      decode,
    },
  ];
}
