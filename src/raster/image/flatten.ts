/** Takes the paper out of a page: whatever its tone, shading or lighting, ink comes out high and the rest as 0. */
import type { Bitmap } from "../../model/marks.ts";
import { blankBitmap } from "./bitmap.ts";
import { findRuns, findRunsBelow, paintRuns } from "./components.ts";
import { close, dilate, erode } from "./morphology.ts";
import { shrink } from "./resample.ts";
import { type Band, findBands, findShades, type Shade } from "./shades.ts";

export interface Flattened {
  /** How much each pixel stands out from its background, from 0 to 255. */
  darkness: Bitmap;
  /** In pixels, with their levels as on white paper. */
  shades: Shade[];
}

/** Ink up to twice this wide is told from its background by contrast alone. */
const STROKE_RADIUS_BLOCKS = 4;
/** A broad area darker than this is ink itself, unless it is a band. */
const MIN_BACKGROUND_OF_PAPER = 0.5;
/** The grain of paper and of JPEG stays below this darkness. */
const NOISE = 22;

/** The darkness of every level (low byte) on every background (high byte). */
function darknessTable(paper: number): Uint8Array {
  const table = new Uint8Array(65536);
  for (let i = 0; i < table.length; i++) {
    const darkness = 255 * (1 - (i & 255) / Math.max(i >> 8, MIN_BACKGROUND_OF_PAPER * paper, 1));
    if (darkness > NOISE) table[i] = darkness;
  }
  return table;
}

function againstBackground(grey: Bitmap, background: Bitmap, blockSize: number, paper: number): Bitmap {
  const { width, data } = grey;
  const darkness = blankBitmap(grey);
  const target = darkness.data;
  const table = darknessTable(paper);
  const blockOf = Int32Array.from({ length: width }, (_, x) => x / blockSize);
  // Nothing that is nearly as light as the lightest background can stand out.
  const lightest = background.data.reduce((most, level) => Math.max(most, level), paper);
  const runs = findRunsBelow(grey, lightest * (1 - NOISE / 255));
  for (let i = 0; i < runs.length; i += 3) {
    const row = runs[i] * width;
    const blockRow = Math.floor(runs[i] / blockSize) * background.width;
    for (let x = runs[i + 1], end = runs[i + 2]; x < end; x++) {
      target[row + x] = table[(background.data[blockRow + blockOf[x]] << 8) | data[row + x]];
    }
  }
  return darkness;
}

/** Inside a band both light and dark are ink. Its outline is drawn as a line, since it parts cells as a rule does. */
function redoBands(grey: Bitmap, darkness: Bitmap, bands: Band[], blocks: Bitmap, size: number, paper: number): void {
  const numbers = blankBitmap(blocks);
  for (const [index, { area }] of bands.entries()) paintRuns(numbers, area.runs, index + 1);
  const [reach, inside] = [dilate(numbers, 2), erode(numbers, 1)];
  const runs = findRuns(reach);
  for (let at = 0; at < runs.length; at += 3) {
    for (let column = runs[at + 1]; column < runs[at + 2]; column++) {
      const block = runs[at] * blocks.width + column;
      const { level, grain } = bands[reach.data[block] - 1];
      const light = Math.min(level + 4 * grain, (level + paper) / 2);
      const dark = level - 2.5 * grain;
      const isOutline = numbers.data[block] > 0 && !inside.data[block];
      for (let y = runs[at] * size; y < Math.min(grey.height, (runs[at] + 1) * size); y++) {
        for (let x = column * size; x < Math.min(grey.width, (column + 1) * size); x++) {
          const value = grey.data[y * grey.width + x];
          const lighter = inside.data[block] ? (value - light) / (paper - light) : 0;
          const share = isOutline ? 1 : Math.min(1, Math.max(lighter, (dark - value) / Math.max(dark, 70)));
          darkness.data[y * grey.width + x] = share * 255 > NOISE ? share * 255 : 0;
        }
      }
    }
  }
}

export function flatten(grey: Bitmap, paper: number, pixelsPerPoint: number): Flattened {
  const blockSize = Math.max(1, Math.round(pixelsPerPoint));
  const blocks = shrink(grey, blockSize);
  const background = close(blocks, STROKE_RADIUS_BLOCKS);
  // Bands are numbered in one byte.
  const bands = findBands(blocks, background, paper).slice(0, 255);
  // Letting each shade overreach by a block keeps its edge from showing as a line.
  const darkness = againstBackground(grey, erode(background, 1), blockSize, paper);
  if (bands.length) redoBands(grey, darkness, bands, blocks, blockSize, paper);
  // Solid black is ink, not a shade.
  for (let i = 0; i < background.data.length; i++) {
    if (background.data[i] < 0.3 * paper) background.data[i] = paper;
  }
  for (const { area, level } of bands) paintRuns(background, area.runs, level);
  const shades = findShades(blocks, background, paper).map(({ left, top, right, bottom, level }) => ({
    left: left * blockSize,
    top: top * blockSize,
    right: right * blockSize,
    bottom: bottom * blockSize,
    level: Math.round((255 * level) / paper),
  }));
  return { darkness, shades };
}
