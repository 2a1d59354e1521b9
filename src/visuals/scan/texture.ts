/** What the eight neighbours of an ink pixel say about the stroke that it lies in. */
import type { Bitmap } from "../../model/marks.ts";

export const DIRECTIONS = 8;

/** Clockwise from the top left. */
const NEIGHBOURS = [
  [-1, -1],
  [0, -1],
  [1, -1],
  [1, 0],
  [1, 1],
  [0, 1],
  [-1, 1],
  [-1, 0],
];

/** A bit for each of `NEIGHBOURS` that is ink. */
export function patternAt({ data, width }: Bitmap, at: number): number {
  const above = at - width;
  const below = at + width;
  return (
    (data[above - 1] ? 1 : 0) |
    (data[above] ? 2 : 0) |
    (data[above + 1] ? 4 : 0) |
    (data[at + 1] ? 8 : 0) |
    (data[below + 1] ? 16 : 0) |
    (data[below] ? 32 : 0) |
    (data[below - 1] ? 64 : 0) |
    (data[at - 1] ? 128 : 0)
  );
}

export const SOLID = 255;

function tableOf(measure: (inked: number[]) => number): Int8Array {
  return Int8Array.from({ length: 256 }, (_, pattern) => measure(NEIGHBOURS.map((_, bit) => (pattern >> bit) & 1)));
}

const changesRound = (inked: number[]): number => inked.filter((ink, bit) => ink !== inked[(bit + 1) % 8]).length;

/** The direction across the stroke, in eighths of a half turn: that of its edge, or of a hairline's normal. */
export const DIRECTION = tableOf((inked) => {
  const moment = (order: number, part: (angle: number) => number): number =>
    NEIGHBOURS.reduce((sum, [x, y], bit) => sum + (inked[bit] * part(order * Math.atan2(y, x))) / Math.hypot(x, y), 0);
  const angle =
    changesRound(inked) === 2
      ? Math.atan2(moment(1, Math.sin), moment(1, Math.cos))
      : (Math.atan2(moment(2, Math.sin), moment(2, Math.cos)) + Math.PI) / 2;
  return (Math.round((angle / Math.PI) * DIRECTIONS + 0.01) + 2 * DIRECTIONS) % DIRECTIONS;
});

/** 1 in a hairline, at a loose end, or at a ragged edge. */
export const FRAYED = tableOf((inked) => Number(changesRound(inked) > 2 || inked.filter(Boolean).length <= 2));

/** Summed over a component, it gives 1 minus the number of its holes. */
export const EULER = tableOf(([topLeft, top, topRight, , , , , left]) => 1 - (top || (left | topLeft) + topRight));
