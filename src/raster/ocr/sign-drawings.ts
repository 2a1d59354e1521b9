/** The middle lines of the strokes of each sign, in a square of side 1 with y downwards. */

/** From (x, y) to (x, y). */
export type Stroke = [number, number, number, number];

export interface Drawing {
  sign: string;
  /** The least and the greatest width, for a height of 1. */
  widths: [number, number];
  strokes: Stroke[];
}

/** The strokes through a list of x, y pairs. */
const through = (...points: number[]): Stroke[] =>
  Array.from({ length: points.length / 2 - 1 }, (_, index) => points.slice(2 * index, 2 * index + 4) as Stroke);

const mirrored = (strokes: Stroke[]): Stroke[] => strokes.map(([x0, y0, x1, y1]) => [1 - x0, y0, 1 - x1, y1]);
const upended = (strokes: Stroke[]): Stroke[] => strokes.map(([x0, y0, x1, y1]) => [x0, 1 - y0, x1, 1 - y1]);

const bar = (y: number): Stroke[] => through(0, y, 1, y);
const stem = (foot: number): Stroke[] => through(0.5, 0, 0.5, foot);
const CHEVRON = through(1, 0, 0, 0.37, 1, 0.74);
const DIAGONAL = through(0, 0, 1, 1);
const arrow = (barb: number): Stroke[] => [...stem(1), ...through(0, barb, 0.5, 0, 1, barb)];

const drawing = (sign: string, widths: [number, number], ...strokes: Stroke[][]): Drawing => ({
  sign,
  widths,
  strokes: strokes.flat(),
});

export const DRAWINGS: Drawing[] = [
  drawing("+", [0.85, 1.3], stem(1), bar(0.5)),
  drawing("±", [0.65, 1.3], stem(0.72), bar(0.36), bar(1)),
  drawing("±", [0.65, 1.3], stem(0.94), bar(0.47), bar(1)),
  drawing("≤", [0.65, 1.3], CHEVRON, bar(1)),
  drawing("≥", [0.65, 1.3], mirrored(CHEVRON), bar(1)),
  drawing("×", [0.85, 1.3], DIAGONAL, mirrored(DIAGONAL)),
  drawing("↑", [0.45, 0.8], arrow(0.3)),
  drawing("↓", [0.45, 0.8], upended(arrow(0.3))),
  drawing("↑", [0.35, 0.5], arrow(0.18)),
  drawing("↓", [0.35, 0.5], upended(arrow(0.18))),
  drawing("†", [0.35, 0.7], stem(1), bar(0.27)),
  drawing("‡", [0.35, 0.7], stem(1), bar(0.25), bar(0.75)),
  drawing("✓", [0.7, 1.4], through(0, 0.6, 0.27, 1, 0.58, 0.45, 1, 0)),
  drawing("✓", [0.7, 1.4], through(0.05, 0.66, 0.15, 0.97, 0.55, 0.42, 1, 0)),
  drawing("Δ", [0.7, 1.2], through(0, 1, 0.5, 0, 1, 1, 0, 1)),
  drawing("₹", [0.5, 0.85], bar(0), bar(0.24), through(0.45, 0, 0.72, 0.24, 0.52, 0.47, 0.08, 0.55, 0.68, 1)),
  drawing("₹", [0.5, 0.85], bar(0), bar(0.2), through(0.5, 0, 0.72, 0.26, 0.5, 0.48, 0.05, 0.52, 0.45, 0.56, 0.85, 1)),
];
