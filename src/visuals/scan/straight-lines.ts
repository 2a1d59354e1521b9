/** Takes out long straight lines, which would tie a signature to a whole form. */
import type { Bitmap } from "../../model/marks.ts";
import { findLongRuns, paintRuns, type Runs } from "../../raster/image/components.ts";

const MIN_LENGTH_IN_PIXELS = 56;
const MAX_THICKNESS_IN_PIXELS = 6;

function isThinAt(data: Uint8Array, at: number, across: number): boolean {
  let thickness = 1;
  for (let next = at + across; data[next] && thickness <= MAX_THICKNESS_IN_PIXELS; next += across) thickness++;
  for (let next = at - across; data[next] && thickness <= MAX_THICKNESS_IN_PIXELS; next -= across) thickness++;
  return thickness <= MAX_THICKNESS_IN_PIXELS;
}

function levelPixels(sheet: Bitmap): Runs {
  const pixels: Runs = [];
  const runs = findLongRuns(sheet, 1, MIN_LENGTH_IN_PIXELS);
  for (let i = 0; i < runs.length; i += 3) {
    for (let x = runs[i + 1]; x < runs[i + 2]; x++)
      if (isThinAt(sheet.data, runs[i] * sheet.width + x, sheet.width)) pixels.push(runs[i], x, x + 1);
  }
  return pixels;
}

/** No long line can hide between rows that far apart. Each is taken from the first of them that it meets. */
function uprightPixels({ width, height, data }: Bitmap): Runs {
  const pixels: Runs = [];
  for (let row = 0; row < height; row += MIN_LENGTH_IN_PIXELS) {
    for (let x = 0; x < width; x++) {
      if (!data[row * width + x]) continue;
      let top = row;
      while (row - top < MIN_LENGTH_IN_PIXELS && data[(top - 1) * width + x]) top--;
      if (row - top === MIN_LENGTH_IN_PIXELS) continue;
      let bottom = row;
      while (data[bottom * width + x]) bottom++;
      if (bottom - top < MIN_LENGTH_IN_PIXELS) continue;
      for (let y = top; y < bottom; y++) if (isThinAt(data, y * width + x, 1)) pixels.push(y, x, x + 1);
    }
  }
  return pixels;
}

/** Crossings stay in `loose`. The lines are given as runs of one pixel. */
export function partStraightLines(sheet: Bitmap): { loose: Bitmap; level: Runs; upright: Runs } {
  const [level, upright] = [levelPixels(sheet), uprightPixels(sheet)];
  const loose = { ...sheet, data: sheet.data.slice() };
  paintRuns(loose, level, 0);
  paintRuns(loose, upright, 0);
  return { loose, level, upright };
}
