import { convertIndexedToRgb, decode as decodePng, hasPngSignature } from "fast-png";
import { imageMeta } from "image-meta";
import jpeg from "jpeg-js";
import type { Bitmap } from "../../model/marks.ts";
import { onWhite, type Picture, placement } from "./picture.ts";

function pngPixels(bytes: Uint8Array): Bitmap {
  const png = decodePng(bytes);
  const { width, height, depth, channels, data } = png;
  const palette = channels === 1 ? png.palette : undefined;
  if (palette) return onWhite(png, convertIndexedToRgb(png), palette[0].length);
  const full = 2 ** depth - 1;
  if (depth >= 8) return onWhite(png, data, channels, full);
  // Shallow greys stay packed, with each row starting on a byte.
  const rowBytes = Math.ceil((width * depth) / 8);
  const samples = new Uint8Array(width * height).map((_, index) => {
    const bit = (index % width) * depth;
    return (data[Math.floor(index / width) * rowBytes + (bit >> 3)] >> (8 - depth - (bit & 7))) & full;
  });
  return onWhite(png, samples, 1, full);
}

function jpegPixels(bytes: Uint8Array): Bitmap {
  // The size has been checked against the pixel limit, which takes the place of the decoder's own.
  const options = { useTArray: true, maxMemoryUsageInMB: Infinity, maxResolutionInMP: Infinity } as const;
  const { width, height, data } = jpeg.decode(bytes, options);
  return { width, height, channels: 4, data };
}

export function picturesOf(bytes: Uint8Array): Picture[] {
  const { width, height, orientation } = imageMeta(bytes);
  const decode = (): Bitmap => (hasPngSignature(bytes) ? pngPixels(bytes) : jpegPixels(bytes));
  return [{ width, height, ...placement({ width, height }, orientation), bilevel: false, decode }];
}
