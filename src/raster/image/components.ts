/** Ink as horizontal runs of pixels, and the connected components that they form. */
import type { Rect } from "../../geometry/rect.ts";
import type { Bitmap } from "../../model/marks.ts";
import { wordsOf } from "./bitmap.ts";

/** Triples of row, first column and the column after the last, in reading order. */
export type Runs = number[];

/** Pixels that touch, corners included. Its bounds are in pixels, right and bottom exclusive. */
export interface Component extends Rect {
  pixels: number;
  runs: Runs;
}

/** The runs of pixels whose level is at least `level`, from 1 to 255. */
export const findRuns = (bitmap: Bitmap, level = 1): Runs => runsReaching(bitmap, level, 0);

/** The runs of pixels whose level is below `level`. */
export const findRunsBelow = (bitmap: Bitmap, level: number): Runs =>
  level > 0 ? runsReaching(bitmap, 256 - Math.ceil(level), 255) : [];

const TOP_BITS = 0x80808080 | 0;

/** The first word from `start` with a byte of at least `level`: such a byte's low bits carry into its top one. */
function nextReaching(words: Int32Array, start: number, level: number, flip: number): number {
  const flips = Math.imul(flip, 0x01010101);
  const lift = Math.imul((256 - level) & 127, 0x01010101);
  const isLow = level <= 128 ? -1 : 0;
  const count = words.length | 0;
  let word = start | 0;
  for (; word < count; word++) {
    if (words[word] === flips) continue;
    const four = words[word] ^ flips;
    const carries = ((four & 0x7f7f7f7f) + lift) | 0;
    if (((four & carries) | ((four | carries) & isLow)) & TOP_BITS) break;
  }
  return word;
}

/** Each level is first made its negative if `flip` is 255. Most of a page is passed over four pixels at a time. */
function runsReaching(bitmap: Bitmap, level: number, flip: number): Runs {
  const { width, data } = bitmap;
  const runs: Runs = [];
  const words = wordsOf(bitmap);
  for (let at = 0, y = 0, row = 0; at < data.length;) {
    const word = nextReaching(words, at >> 2, level, flip);
    if (word << 2 > at) at = word << 2;
    const stop = Math.min(data.length, (word + 1) << 2);
    while (at < stop && (data[at] ^ flip) < level) at++;
    if (at === stop) continue;
    for (; at >= row + width; y++) row += width;
    const start = at;
    while (at < row + width && (data[at] ^ flip) >= level) at++;
    runs.push(y, start - row, at - row);
  }
  return runs;
}

/** Only the runs of at least `length` pixels, which cannot hide between samples that far apart. */
export function findLongRuns({ width, height, data }: Bitmap, level: number, length: number): Runs {
  const runs: Runs = [];
  const step = Math.max(1, Math.ceil(length)) | 0;
  for (let y = 0; y < height; y++) {
    const row = y * width;
    const end = row + width;
    for (let at = row + step - 1; at < end; at += step) {
      if (data[at] < level) continue;
      let start = at;
      while (start > row && data[start - 1] >= level) start--;
      while (at < end && data[at] >= level) at++;
      if (at - start >= step) runs.push(y, start - row, at - row);
    }
  }
  return runs;
}

export function connectRuns(runs: Runs): Component[] {
  const count = runs.length / 3;
  const parents = new Int32Array(count);
  const rootOf = (start: number): number => {
    let run = start;
    while (parents[run] !== run) run = parents[run] = parents[parents[run]];
    return run;
  };
  for (let at = 0, above = 0; at < runs.length; at += 3) {
    const y = runs[at];
    parents[at / 3] = at / 3;
    while (runs[above] < y - 1 || (runs[above] === y - 1 && runs[above + 2] < runs[at + 1])) above += 3;
    for (let other = above; runs[other] === y - 1 && runs[other + 1] <= runs[at + 2]; other += 3) {
      const a = rootOf(at / 3);
      const b = rootOf(other / 3);
      parents[Math.max(a, b)] = Math.min(a, b);
    }
  }
  const components: Component[] = [];
  const indexOfRoot = new Int32Array(count);
  for (let run = 0; run < count; run++) {
    const y = runs[3 * run];
    const start = runs[3 * run + 1];
    const end = runs[3 * run + 2];
    const root = rootOf(run);
    if (root === run) {
      indexOfRoot[run] = components.push({ left: start, top: y, right: end, bottom: y, pixels: 0, runs: [] }) - 1;
    }
    const component = components[indexOfRoot[root]];
    if (start < component.left) component.left = start;
    if (end > component.right) component.right = end;
    component.bottom = y + 1;
    component.pixels += end - start;
    component.runs.push(y, start, end);
  }
  return components;
}

/** The components of the pixels that are at least `level`, from the top. */
export const componentsOf = (bitmap: Bitmap, level = 1): Component[] => connectRuns(findRuns(bitmap, level));

export function paintRuns({ width, data }: Bitmap, runs: Runs, level: number): void {
  for (let i = 0; i < runs.length; i += 3) {
    const row = runs[i] * width;
    for (let at = row + runs[i + 1]; at < row + runs[i + 2]; at++) data[at] = level;
  }
}

/** The levels of a bitmap under some runs. */
export function levelsUnder({ width, data }: Bitmap, runs: Runs): number[] {
  const levels: number[] = [];
  for (let i = 0; i < runs.length; i += 3) {
    for (let x = runs[i + 1]; x < runs[i + 2]; x++) levels.push(data[runs[i] * width + x]);
  }
  return levels;
}

/** The same rectangle with x and y exchanged. */
export const transposed = ({ left, top, right, bottom }: Rect): Rect => ({
  left: top,
  top: left,
  right: bottom,
  bottom: right,
});
