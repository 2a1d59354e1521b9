/** Signs that English recognition has no name for, and reads as a digit or as another sign. Their strokes tell them. */
import { heightOf, widthOf } from "../../geometry/rect.ts";
import { maxBy, sumOf } from "../../geometry/series.ts";
import { type Character, isWave, spansOf } from "./characters.ts";
import { DRAWINGS, type Stroke } from "./sign-drawings.ts";
import type { Setting } from "./strips.ts";

const MIN_SIDE_IN_PIXELS = 8;
const MIN_SIDE_IN_ASCENTS = 0.45;
const MAX_STRAY_IN_SIDES = 0.09;
/** Thicker strokes would fill their box, and a clogged 0 or 8 would fit any drawing. */
const MAX_STROKE_IN_SIDES = 0.23;
/** The letter x stands on the baseline. */
const MIN_TIMES_LIFT_IN_ASCENTS = 0.08;
const POINTS_TO_A_STROKE = 7;

function distanceTo([fromX, fromY, toX, toY]: Stroke, x: number, y: number): number {
  const [across, down] = [toX - fromX, toY - fromY];
  const along = Math.max(0, Math.min(1, ((x - fromX) * across + (y - fromY) * down) / (across ** 2 + down ** 2)));
  return Math.hypot(x - fromX - along * across, y - fromY - along * down);
}

/** How far the ink strays from the strokes in all. Undefined unless it lies along them, and they have ink throughout. */
function misfitOf(character: Character, spans: number[][], drawing: Stroke[]): number | undefined {
  const [width, height] = [widthOf(character), heightOf(character)];
  const length = sumOf(drawing, ([x0, y0, x1, y1]) => Math.hypot((x1 - x0) * width, (y1 - y0) * height));
  const pen = sumOf(character.parts, (part) => part.pixels) / length;
  if (pen > MAX_STROKE_IN_SIDES * Math.min(width, height)) return undefined;
  const xAt = (share: number): number => character.left + pen / 2 + share * (width - pen);
  const yAt = (share: number): number => character.top + pen / 2 + share * (height - pen);
  const strokes = drawing.map(([x0, y0, x1, y1]): Stroke => [xAt(x0), yAt(y0), xAt(x1), yAt(y1)]);
  // With more leeway, a narrow drawing would fit a 1.
  const stray = MAX_STRAY_IN_SIDES * (width < 0.6 * height ? width : Math.max(width, height));
  const isInked = (x: number, y: number): boolean =>
    spans.some(([row, start, end]) => Math.abs(row + 0.5 - y) <= stray + 0.5 && x > start - stray && x < end + stray);
  const isInkedAlong = ([x0, y0, x1, y1]: Stroke): boolean =>
    Array.from({ length: POINTS_TO_A_STROKE }, (_, index) => index / (POINTS_TO_A_STROKE - 1)).every((along) =>
      isInked(x0 + along * (x1 - x0), y0 + along * (y1 - y0)),
    );
  let misfit = 0;
  for (const [y, start, end] of spans) {
    for (let x = start + 0.5; x < end; x++) {
      const distance = Math.min(...strokes.map((stroke) => distanceTo(stroke, x, y + 0.5)));
      if (distance > pen / 2 + stray) return undefined;
      misfit += distance;
    }
  }
  return strokes.every(isInkedAlong) ? misfit : undefined;
}

export function signOf(character: Character, { baseline, ascent }: Setting): string | undefined {
  const [width, height] = [widthOf(character), heightOf(character)];
  if (Math.sqrt(width * height) < Math.max(MIN_SIDE_IN_PIXELS, MIN_SIDE_IN_ASCENTS * ascent)) return undefined;
  if (character.shape === "raised") return undefined;
  if (character.parts.length === 2 && character.parts.every(isWave)) return "≈";
  const spans = spansOf(character.parts);
  const likely = DRAWINGS.filter(({ widths: [least, most] }) => width >= least * height && width <= most * height);
  const sign = maxBy(likely, ({ strokes }) => -(misfitOf(character, spans, strokes) ?? Infinity))?.sign;
  return sign === "×" && baseline - character.bottom < MIN_TIMES_LIFT_IN_ASCENTS * ascent ? "x" : sign;
}
