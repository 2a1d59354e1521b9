/** Counts of each kind of ink pixel, summed so that any rectangle's take constant time. */
import type { Rect } from "../../geometry/rect.ts";
import type { Size } from "../../raster/image/bitmap.ts";
import { DIRECTIONS } from "./texture.ts";

/** The directions of edges follow `direction`, one channel each. */
export const CHANNEL = {
  ink: 0,
  edge: 1,
  frayed: 2,
  coloured: 3,
  printed: 4,
  aligned: 5,
  unique: 6,
  sprawling: 7,
  tilted: 8,
  specks: 9,
  levelRule: 10,
  uprightRule: 11,
  direction: 12,
} as const;
export const CHANNELS = CHANNEL.direction + DIRECTIONS;

const CELL_IN_PIXELS = 6;

export class Channels {
  private readonly columns: number;
  private readonly rows: number;
  readonly sums: Int32Array;

  constructor({ width, height }: Size) {
    this.columns = Math.ceil(width / CELL_IN_PIXELS) + 1;
    this.rows = Math.ceil(height / CELL_IN_PIXELS) + 1;
    this.sums = new Int32Array(this.columns * this.rows * CHANNELS);
  }

  /** Where in `sums` a pixel is counted, before `accumulate`. */
  cellOf(x: number, y: number): number {
    return ((((y / CELL_IN_PIXELS) | 0) + 1) * this.columns + ((x / CELL_IN_PIXELS) | 0) + 1) * CHANNELS;
  }

  accumulate(): void {
    const { sums } = this;
    const stride = this.columns * CHANNELS;
    for (let row = 1; row < this.rows; row++) {
      for (let at = row * stride + CHANNELS; at < (row + 1) * stride; at++) {
        sums[at] += sums[at - CHANNELS] + sums[at - stride] - sums[at - stride - CHANNELS];
      }
    }
  }

  /** Writes each channel's count to `counts`, and returns the area that was counted. */
  count(rect: Rect, counts: Int32Array): number {
    const { sums, columns, rows } = this;
    const left = cellEdge(rect.left, columns);
    const right = cellEdge(rect.right, columns);
    const top = cellEdge(rect.top, rows);
    const bottom = cellEdge(rect.bottom, rows);
    const topLeft = (top * columns + left) * CHANNELS;
    const across = (right - left) * CHANNELS;
    const down = (bottom - top) * columns * CHANNELS;
    for (let channel = 0, at = topLeft; channel < CHANNELS; channel++, at++) {
      counts[channel] = sums[at + across + down] - sums[at + across] - sums[at + down] + sums[at];
    }
    return (right - left) * (bottom - top) * CELL_IN_PIXELS ** 2 || 1;
  }
}

const cellEdge = (position: number, edges: number): number =>
  Math.max(0, Math.min(edges - 1, Math.round(position / CELL_IN_PIXELS)));

const counts = new Int32Array(CHANNELS);

/** How much of `describeArea` is written: each level adds to the one before. */
export type Detail = "coarse" | "kinds" | "directions";

/** Appends the make-up of an area's ink to a row of features. */
export function describeArea(channels: Channels, area: Rect, detail: Detail, row: number[]): void {
  const size = channels.count(area, counts);
  const ink = counts[CHANNEL.ink] || 1;
  row.push(counts[CHANNEL.ink] / size, counts[CHANNEL.aligned] / ink, counts[CHANNEL.levelRule] / size);
  if (detail === "coarse") return;
  for (let channel: number = CHANNEL.edge; channel <= CHANNEL.specks; channel++) {
    if (channel !== CHANNEL.aligned) row.push(counts[channel] / ink);
  }
  row.push(counts[CHANNEL.uprightRule] / size);
  const edge = counts[CHANNEL.edge] || 1;
  const { direction } = CHANNEL;
  const square = counts[direction] + counts[direction + 4];
  const rising = counts[direction + 1] + counts[direction + 2] + counts[direction + 3];
  row.push(square / edge, (2 * rising + square - edge) / edge);
  if (detail === "kinds") return;
  for (let turn = 0; turn < DIRECTIONS; turn++) row.push(counts[direction + turn] / edge);
}

/** Appends the ink in a band on each side of an area. */
export function describeSides(channels: Channels, area: Rect, depth: number, row: number[]): void {
  const { left, top, right, bottom } = area;
  describeArea(channels, { left, top: top - depth, right, bottom: top }, "coarse", row);
  describeArea(channels, { left, top: bottom, right, bottom: bottom + depth }, "coarse", row);
  describeArea(channels, { left: left - 2 * depth, top, right: left, bottom }, "coarse", row);
  describeArea(channels, { left: right, top, right: right + 2 * depth, bottom }, "coarse", row);
}
