/** Halftone dots and the dither of a one-bit scanner, turned back into the grey that they stand for. */
import type { Bitmap } from "../../model/marks.ts";
import { blankBitmap, mapLevels } from "./bitmap.ts";
import { findRuns, type Runs } from "./components.ts";
import { close, dilate, open } from "./morphology.ts";

const CELL_POINTS = 3;
/** Six-point type has a tenth of a dot or hole in a square point; a coarse newspaper screen has eight tenths. */
const MIN_DOTS_PER_SQUARE_POINT = 0.3;
const BLUR_RADIUS_POINTS = 0.45;

/** Counts, for each cell, the places where a dot or a hole begins. */
function countDots(runs: Runs, cells: Bitmap, cellSize: number): void {
  const count = (x: number, y: number): void => {
    cells.data[Math.floor(y / cellSize) * cells.width + Math.floor(x / cellSize)]++;
  };
  for (let at = 0, above = 0; at < runs.length; at += 3) {
    const y = runs[at];
    while (runs[above] < y - 1 || (runs[above] === y - 1 && runs[above + 2] <= runs[at + 1])) above += 3;
    if (runs[above] !== y - 1 || runs[above + 1] >= runs[at + 2]) count(runs[at + 1], y);
    else if (runs[at + 3] === y && runs[above + 2] >= runs[at + 4]) count(runs[at + 2], y);
  }
}

function blurSpan(source: Bitmap, target: Uint8Array, y: number, start: number, end: number, radius: number): void {
  const { width, height, data } = source;
  const side = 2 * radius + 1;
  const columnSum = (x: number): number => {
    const column = Math.max(0, Math.min(width - 1, x));
    let sum = 0;
    for (let row = y - radius; row <= y + radius; row++) {
      sum += data[Math.max(0, Math.min(height - 1, row)) * width + column];
    }
    return sum;
  };
  let sum = 0;
  for (let x = start - radius; x < start + radius; x++) sum += columnSum(x);
  for (let x = start; x < end; x++) {
    sum += columnSum(x + radius);
    target[y * width + x] = sum / (side * side);
    sum -= columnSum(x - radius);
  }
}

/** Blurs only the dotted areas of a page, given the runs of its dark pixels. */
export function descreen(grey: Bitmap, darkRuns: Runs, pixelsPerPoint: number): Bitmap {
  const cellSize = Math.ceil(CELL_POINTS * pixelsPerPoint);
  const cells = blankBitmap({ width: Math.ceil(grey.width / cellSize), height: Math.ceil(grey.height / cellSize) });
  countDots(darkRuns, cells, cellSize);
  const enough = MIN_DOTS_PER_SQUARE_POINT * CELL_POINTS ** 2;
  // Opening drops the ragged edges of rules; closing covers the letters that stand in the screen.
  const dotted = open(
    mapLevels(cells, (dots) => Number(dots >= enough)),
    1,
  );
  const spans = findRuns(dilate(close(dotted, 4), 1));
  if (!spans.length) return grey;
  const data = grey.data.slice();
  const radius = Math.max(1, Math.round(BLUR_RADIUS_POINTS * pixelsPerPoint));
  for (let at = 0; at < spans.length; at += 3) {
    const [start, end] = [spans[at + 1] * cellSize, Math.min(grey.width, spans[at + 2] * cellSize)];
    for (let y = spans[at] * cellSize; y < Math.min(grey.height, (spans[at] + 1) * cellSize); y++) {
      blurSpan(grey, data, y, start, end, radius);
    }
  }
  return { ...grey, data };
}
