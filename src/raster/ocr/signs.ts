/** Signs that English recognition has no name for, and reads as a digit or as another sign. Their strokes tell them. */
import { heightOf, widthOf } from "../../geometry/rect.ts";
import { sumOf } from "../../geometry/series.ts";
import { type Character, spansOf } from "./characters.ts";
import type { Setting } from "./strips.ts";

/** From (x, y) to (x, y). */
type Stroke = [number, number, number, number];

const cross = (foot: number): Stroke[] => [
  [0.5, 0, 0.5, foot],
  [0, foot / 2, 1, foot / 2],
];
const chevron = (point: number, foot: number): Stroke[] => [
  [1 - point, 0, point, foot / 2],
  [1 - point, foot, point, foot / 2],
];
const FLOOR: Stroke = [0, 1, 1, 1];

/** The middle lines of each sign's strokes, in a square of side 1. */
const DRAWINGS: [string, Stroke[]][] = [
  ["+", cross(1)],
  ["±", [...cross(0.72), FLOOR]],
  ["±", [...cross(0.94), FLOOR]],
  ["≤", [...chevron(0, 0.74), FLOOR]],
  ["≥", [...chevron(1, 0.74), FLOOR]],
  [
    "×",
    [
      [0, 0, 1, 1],
      [0, 1, 1, 0],
    ],
  ],
];

const MIN_SIDE_IN_PIXELS = 8;
const MIN_SIDE_IN_ASCENTS = 0.45;
const MAX_STRAY_IN_SIDES = 0.09;
/** Thicker strokes would fill the square, and fit any drawing. */
const MAX_STROKE_IN_SIDES = 0.24;
/** The letter x stands on the baseline. */
const MIN_TIMES_LIFT_IN_ASCENTS = 0.08;
const POINTS_TO_A_STROKE = 7;

function distanceTo([fromX, fromY, toX, toY]: Stroke, x: number, y: number): number {
  const [across, down] = [toX - fromX, toY - fromY];
  const along = Math.max(0, Math.min(1, ((x - fromX) * across + (y - fromY) * down) / (across ** 2 + down ** 2)));
  return Math.hypot(x - fromX - along * across, y - fromY - along * down);
}

/** All of the ink lies along the strokes, and they have ink all along them. */
function isDrawnAs(character: Character, spans: number[][], drawing: Stroke[]): boolean {
  const [width, height] = [widthOf(character), heightOf(character)];
  const side = Math.max(width, height);
  const length = sumOf(drawing, ([x0, y0, x1, y1]) => Math.hypot((x1 - x0) * width, (y1 - y0) * height));
  const pen = sumOf(character.parts, (part) => part.pixels) / length;
  if (pen > MAX_STROKE_IN_SIDES * side) return false;
  const xAt = (share: number): number => character.left + pen / 2 + share * (width - pen);
  const yAt = (share: number): number => character.top + pen / 2 + share * (height - pen);
  const strokes = drawing.map(([x0, y0, x1, y1]): Stroke => [xAt(x0), yAt(y0), xAt(x1), yAt(y1)]);
  const stray = MAX_STRAY_IN_SIDES * side;
  const isOnStroke = (x: number, y: number): boolean =>
    strokes.some((stroke) => distanceTo(stroke, x, y) <= pen / 2 + stray);
  const isInked = (x: number, y: number): boolean =>
    spans.some(([row, start, end]) => Math.abs(row + 0.5 - y) <= stray + 0.5 && x > start - stray && x < end + stray);
  const isInkedAlong = ([x0, y0, x1, y1]: Stroke): boolean =>
    Array.from({ length: POINTS_TO_A_STROKE }, (_, index) => index / (POINTS_TO_A_STROKE - 1)).every((along) =>
      isInked(x0 + along * (x1 - x0), y0 + along * (y1 - y0)),
    );
  return (
    spans.every(([y, start, end]) =>
      [start + 0.5, (start + end) / 2, end - 0.5].every((x) => isOnStroke(x, y + 0.5)),
    ) && strokes.every(isInkedAlong)
  );
}

export function signOf(character: Character, { baseline, ascent }: Setting): string | undefined {
  const [width, height] = [widthOf(character), heightOf(character)];
  if (Math.min(width, height) < Math.max(MIN_SIDE_IN_PIXELS, MIN_SIDE_IN_ASCENTS * ascent)) return undefined;
  if (width < 0.65 * height || width > 1.3 * height || character.shape === "raised") return undefined;
  const spans = spansOf(character.parts);
  const sign = DRAWINGS.find(([, drawing]) => isDrawnAs(character, spans, drawing))?.[0];
  if ((sign === "+" || sign === "×") && width < 0.85 * height) return undefined;
  return sign === "×" && baseline - character.bottom < MIN_TIMES_LIFT_IN_ASCENTS * ascent ? "x" : sign;
}
