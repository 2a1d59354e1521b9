/** A scan's ink at the one resolution that marks are looked for in. */
import { transformRect } from "../../geometry/matrix.ts";
import type { Rect } from "../../geometry/rect.ts";
import type { Bitmap, Scan } from "../../model/marks.ts";
import { blankBitmap } from "../../raster/image/bitmap.ts";
import { findRuns, paintRuns, type Runs } from "../../raster/image/components.ts";

export const INK = 1;
export const COLOURED_INK = 2;

/** Its levels are 0, `INK` and `COLOURED_INK`, and its outermost pixels are blank. */
export interface Sheet extends Bitmap {
  pixelsPerPoint: number;
}

const PIXELS_PER_POINT = 2;
/** A larger page, such as a photograph placed at one pixel to the point, is looked at as if it were legal size. */
const MAX_SIDE_IN_PIXELS = 2020;
const MIN_INK_COVER = 0.4;
const MIN_CHROMA = 24;
const MIN_RULE_IN_PIXELS = 56;
const MAX_RULE_THICKNESS_IN_PIXELS = 6;

export function sheetOf({ ink, colour, pixelsPerPoint }: Scan): Sheet {
  const scale = Math.min(1, PIXELS_PER_POINT / pixelsPerPoint, MAX_SIDE_IN_PIXELS / Math.max(ink.width, ink.height));
  const sheet = blankBitmap({ width: Math.ceil(ink.width * scale), height: Math.ceil(ink.height * scale) });
  const inked = new Uint16Array(sheet.data.length);
  const coloured = new Uint16Array(sheet.data.length);
  const runs = findRuns(ink);
  for (let i = 0; i < runs.length; i += 3) {
    const row = Math.floor(runs[i] * scale) * sheet.width;
    for (let x = runs[i + 1]; x < runs[i + 2]; x++) {
      const to = row + Math.floor(x * scale);
      inked[to]++;
      if (colour && isColoured(colour.data, 4 * (runs[i] * ink.width + x))) coloured[to]++;
    }
  }
  const sourcesOf = (at: number): number => Math.ceil((at + 1) / scale) - Math.ceil(at / scale);
  for (let y = 1; y < sheet.height - 1; y++) {
    for (let x = 1, at = y * sheet.width + 1; x < sheet.width - 1; x++, at++) {
      if (inked[at] === 0 || inked[at] < MIN_INK_COVER * sourcesOf(x) * sourcesOf(y)) continue;
      sheet.data[at] = 2 * coloured[at] > inked[at] ? COLOURED_INK : INK;
    }
  }
  return { ...sheet, pixelsPerPoint: pixelsPerPoint * scale };
}

export const isColoured = (rgba: Uint8Array, at: number): boolean =>
  Math.max(rgba[at], rgba[at + 1], rgba[at + 2]) - Math.min(rgba[at], rgba[at + 1], rgba[at + 2]) > MIN_CHROMA;

function isThinAt(data: Uint8Array, at: number, across: number): boolean {
  let thickness = 1;
  for (let next = at + across; data[next] && thickness <= MAX_RULE_THICKNESS_IN_PIXELS; next += across) thickness++;
  for (let next = at - across; data[next] && thickness <= MAX_RULE_THICKNESS_IN_PIXELS; next -= across) thickness++;
  return thickness <= MAX_RULE_THICKNESS_IN_PIXELS;
}

/** The sheet without its long straight lines, which would tie a signature to a whole form. Crossings stay. */
export function partStraightLines(sheet: Bitmap): { loose: Bitmap; level: Runs; upright: Runs } {
  const { width, data } = sheet;
  const level: Runs = [];
  const upright: Runs = [];
  const runs = findRuns(sheet);
  for (let i = 0; i < runs.length; i += 3) {
    const y = runs[i];
    const isLong = runs[i + 2] - runs[i + 1] >= MIN_RULE_IN_PIXELS;
    for (let x = runs[i + 1], at = y * width + x; x < runs[i + 2]; x++, at++) {
      if (isLong && isThinAt(data, at, width)) level.push(y, x, x + 1);
      if (data[at - width]) continue;
      let length = 1;
      while (data[at + length * width]) length++;
      if (length < MIN_RULE_IN_PIXELS) continue;
      for (let down = 0; down < length; down++)
        if (isThinAt(data, at + down * width, 1)) upright.push(y + down, x, x + 1);
    }
  }
  const loose = { ...sheet, data: data.slice() };
  paintRuns(loose, level, 0);
  paintRuns(loose, upright, 0);
  return { loose, level, upright };
}

export const scaled = (rect: Rect, factor: number): Rect => transformRect([factor, 0, 0, factor, 0, 0], rect);
