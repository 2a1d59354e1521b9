/** How alike two characters of one page look. Type repeats exactly, so what differs is the scanner's noise. */
import type { Bitmap } from "../../model/marks.ts";
import type { Character } from "./characters.ts";
import type { Setting } from "./strips.ts";

export interface Look {
  /** The ink, blurred onto a small grid that is centred on it and scaled to it. */
  grid: Float32Array;
  /** The sum of the grid's squares. */
  energy: number;
  /** How far the ink lies from its centre, across and down, in pixels. */
  spreadX: number;
  spreadY: number;
  /** How far that centre is above the baseline, in ascents. */
  rise: number;
}

const SIDE = 12;
/** The grid reaches to the ends of an upright stroke, with a cell to spare. */
const CELLS_PER_RADIUS = 2.6;
/** Finer cells would tell two full stops apart by their noise. */
const MIN_CELL_PIXELS = 1.8;
const MAX_SPREAD_DIFFERENCE_SHARE = 0.06;
const SPREAD_NOISE_PIXELS = 0.2;
const MAX_RISE_DIFFERENCE_IN_ASCENTS = 0.15;

/** Column, row and darkness of each pixel of the ink, and of the soft edge beside it. */
function pixelsOf({ parts }: Character, { width, data }: Bitmap): number[] {
  const pixels: number[] = [];
  for (const { runs } of parts) {
    for (let at = 0; at < runs.length; at += 3) {
      const y = runs[at];
      for (let x = runs[at + 1] - 1; x <= runs[at + 2]; x++) pixels.push(x, y, data[y * width + x] | 0);
    }
  }
  return pixels;
}

/** The mean and the standard deviation of the pixels' columns (0) or rows (1). */
function momentsOf(pixels: number[], axis: number): { mass: number; centre: number; spread: number } {
  let mass = 0;
  let sum = 0;
  let squares = 0;
  for (let at = 0; at < pixels.length; at += 3) {
    const offset = pixels[at + axis] - pixels[axis];
    mass += pixels[at + 2];
    sum += offset * pixels[at + 2];
    squares += offset * offset * pixels[at + 2];
  }
  const mean = sum / mass;
  return { mass, centre: pixels[axis] + mean, spread: Math.sqrt(Math.max(0, squares / mass - mean * mean)) };
}

export function lookOf(character: Character, { baseline, ascent }: Setting, darkness: Bitmap): Look {
  const pixels = pixelsOf(character, darkness);
  const across = momentsOf(pixels, 0);
  const down = momentsOf(pixels, 1);
  const scale = Math.min(1 / MIN_CELL_PIXELS, CELLS_PER_RADIUS / Math.hypot(across.spread, down.spread));
  const grid = new Float32Array(SIDE * SIDE);
  for (let at = 0; at < pixels.length; at += 3) {
    const x = Math.max(0, Math.min(SIDE - 1.001, (pixels[at] - across.centre) * scale + (SIDE - 1) / 2));
    const y = Math.max(0, Math.min(SIDE - 1.001, (pixels[at + 1] - down.centre) * scale + (SIDE - 1) / 2));
    const cell = (y | 0) * SIDE + (x | 0);
    const right = x - (x | 0);
    const weight = pixels[at + 2] / down.mass;
    const lower = (y - (y | 0)) * weight;
    grid[cell] += (weight - lower) * (1 - right);
    grid[cell + 1] += (weight - lower) * right;
    grid[cell + SIDE] += lower * (1 - right);
    grid[cell + SIDE + 1] += lower * right;
  }
  let energy = 0;
  for (let cell = 0; cell < grid.length; cell++) energy += grid[cell] * grid[cell];
  return { grid, energy, spreadX: across.spread, spreadY: down.spread, rise: (baseline - down.centre) / ascent };
}

/** 0 for the same ink, and 1 for ink of another size or place, or that differs by more than `limit`. */
export function difference(a: Look, b: Look, limit: number): number {
  if (
    Math.abs(a.spreadX - b.spreadX) > MAX_SPREAD_DIFFERENCE_SHARE * a.spreadX + SPREAD_NOISE_PIXELS ||
    Math.abs(a.spreadY - b.spreadY) > MAX_SPREAD_DIFFERENCE_SHARE * a.spreadY + SPREAD_NOISE_PIXELS ||
    Math.abs(a.rise - b.rise) > MAX_RISE_DIFFERENCE_IN_ASCENTS
  ) {
    return 1;
  }
  const total = a.energy + b.energy;
  const most = limit * limit * total;
  const first = a.grid;
  const second = b.grid;
  let sum = 0;
  for (let row = 0; row < first.length; row += SIDE) {
    for (let cell = row; cell < row + SIDE; cell++) {
      const step = first[cell] - second[cell];
      sum += step * step;
    }
    if (sum > most) return 1;
  }
  return Math.sqrt(sum / total);
}
