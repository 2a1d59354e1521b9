/** A scan's ink at the one resolution that marks are looked for in. */
import { transformRect } from "../../geometry/matrix.ts";
import type { Rect } from "../../geometry/rect.ts";
import type { Bitmap, Scan } from "../../model/marks.ts";
import { blankBitmap } from "../../raster/image/bitmap.ts";
import { findRuns } from "../../raster/image/components.ts";

export const BLACK_INK = 1;
/** The levels above `BLACK_INK` go once round the colour circle. */
export const HUES = 180;

/** Its levels are 0 for paper, `BLACK_INK`, or a hue. Its outermost pixels are blank. */
export interface Sheet extends Bitmap {
  pixelsPerPoint: number;
}

const PIXELS_PER_POINT = 2;
/** A larger page, such as a photograph placed at one pixel to the point, is looked at as if it were legal size. */
const MAX_SIDE_IN_PIXELS = 2020;
const MIN_INK_COVER = 0.4;
const MIN_CHROMA = 24;

/** Pale ink has little chroma, and is coloured if that is much of all the light that it takes. */
export function isColoured(rgba: Uint8Array, at: number): boolean {
  const darkest = Math.min(rgba[at], rgba[at + 1], rgba[at + 2]);
  const chroma = Math.max(rgba[at], rgba[at + 1], rgba[at + 2]) - darkest;
  return chroma > Math.min(MIN_CHROMA, 4 + (255 - darkest) / 5);
}

/** A pixel's place in the plane of the colour circle. */
export const warmthOf = (rgba: Uint8Array, at: number): number => rgba[at] - (rgba[at + 1] + rgba[at + 2]) / 2;
export const greennessOf = (rgba: Uint8Array, at: number): number => 0.866 * (rgba[at + 1] - rgba[at + 2]);

function hueLevel(rgba: Uint8Array, at: number): number {
  const turns = Math.atan2(greennessOf(rgba, at), warmthOf(rgba, at)) / (2 * Math.PI);
  return BLACK_INK + 1 + (Math.round((turns + 1) * HUES) % HUES);
}

export function sheetOf({ ink, colour, pixelsPerPoint }: Scan): Sheet {
  const scale = Math.min(1, PIXELS_PER_POINT / pixelsPerPoint, MAX_SIDE_IN_PIXELS / Math.max(ink.width, ink.height));
  const sheet = blankBitmap({ width: Math.ceil(ink.width * scale), height: Math.ceil(ink.height * scale) });
  const { width, height, data } = sheet;
  const inked = new Uint16Array(data.length);
  const coloured = new Uint16Array(data.length);
  const runs = findRuns(ink);
  for (let i = 0; i < runs.length; i += 3) {
    const row = Math.floor(runs[i] * scale) * width;
    for (let x = runs[i + 1], from = 4 * (runs[i] * ink.width + x); x < runs[i + 2]; x++, from += 4) {
      const to = row + Math.floor(x * scale);
      inked[to]++;
      if (colour && isColoured(colour.data, from) && coloured[to]++ === 0) data[to] = hueLevel(colour.data, from);
    }
  }
  const sourcesOf = (at: number, end: number): number =>
    at === 0 || at === end - 1 ? Infinity : Math.ceil((at + 1) / scale) - Math.ceil(at / scale);
  for (let y = 0, at = 0; y < height; y++) {
    const neededInColumn = MIN_INK_COVER * sourcesOf(y, height);
    for (let x = 0; x < width; x++, at++) {
      if (inked[at] === 0) continue;
      if (inked[at] < neededInColumn * sourcesOf(x, width)) data[at] = 0;
      else if (2 * coloured[at] <= inked[at]) data[at] = BLACK_INK;
    }
  }
  return { ...sheet, pixelsPerPoint: pixelsPerPoint * scale };
}

export const scaled = (rect: Rect, factor: number): Rect => transformRect([factor, 0, 0, factor, 0, 0], rect);
