/** A page's picture with a fixed palette, which is much quicker to encode than full colour, and smaller. */

import { encode } from "fast-png";
import type { Bitmap } from "../model/marks.ts";
import { uriOfPng } from "../model/png-uri.ts";

const GREYS = 16;
const TINTS = 6;
const WHITE = -1;

const level = (step: number, steps: number): number => Math.round((255 * step) / (steps - 1));
const stepsOf = (steps: number): Uint8Array =>
  Uint8Array.from({ length: 256 }, (_, value) => Math.round((value * (steps - 1)) / 255));

const GREY_STEPS = stepsOf(GREYS);
const TINT_STEPS = stepsOf(TINTS);

const PALETTE = [
  ...Array.from({ length: GREYS }, (_, step) => [step, step, step].map((one) => level(one, GREYS))),
  ...Array.from({ length: TINTS ** 3 }, (_, i) =>
    [TINTS ** 2, TINTS, 1].map((unit) => level(Math.floor(i / unit) % TINTS, TINTS)),
  ),
];

/** Takes opaque RGBA, and gives a PNG data URI. */
export function pictureUri({ width, height, data: rgba }: Bitmap): string {
  const data = new Uint8Array(width * height).fill(GREYS - 1);
  const pixels = new Int32Array(rgba.buffer, rgba.byteOffset, data.length);
  for (let i = 0; i < data.length; i++) {
    // Nine pixels in ten are white paper.
    if (pixels[i] === WHITE) continue;
    const green = rgba[4 * i + 1];
    const tint = (TINT_STEPS[rgba[4 * i]] * TINTS + TINT_STEPS[green]) * TINTS + TINT_STEPS[rgba[4 * i + 2]];
    // A pale fill would turn white among the tints; among the greys it still shows.
    const isNearGrey = tint % (TINTS * TINTS + TINTS + 1) === 0;
    data[i] = isNearGrey ? GREY_STEPS[green] : GREYS + tint;
  }
  const png = encode({ width, height, channels: 1, data, palette: PALETTE }, { zlib: { level: 2 } });
  return uriOfPng(png);
}
