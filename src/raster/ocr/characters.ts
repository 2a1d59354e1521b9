/** What the shapes of a word's ink say about its characters, without recognition. */
import { boundsOf, centreX, centreY, heightOf, overlapX, type Rect, widthOf } from "../../geometry/rect.ts";
import { median, runsOf, shareOf, sumOf } from "../../geometry/series.ts";
import type { Component } from "../image/components.ts";
import type { Setting } from "./strips.ts";

export type Shape = "tall" | "(" | ")" | "." | "," | "-" | "~" | "raised" | "other";

export interface Character extends Rect {
  shape: Shape;
  parts: Component[];
}

export const isPoint = (shape: Shape | undefined): boolean => shape === "." || shape === ",";

function shapeOf(rect: Rect, { baseline, ascent }: Setting): Shape {
  const [width, height] = [widthOf(rect) / ascent, heightOf(rect) / ascent];
  const rise = (baseline - centreY(rect)) / ascent;
  if (height > 0.62) return "tall";
  if (rise > 0.25 && rise < 0.65 && width > 0.25 && width > 1.7 * height) return "-";
  if (rise > 0.65 && Math.max(width, height) > 0.15) return "raised";
  if (rise > 0.22 || rise < -0.2 || Math.max(width, height) < 0.09 || width > 0.36) return "other";
  return rect.bottom - baseline > 0.1 * ascent && height > 1.2 * width ? "," : ".";
}

/** Row, first column and end of each run. */
export const spansOf = (parts: Component[]): number[][] =>
  parts.flatMap(({ runs }) =>
    Array.from({ length: runs.length / 3 }, (_, index) => runs.slice(3 * index, 3 * index + 3)),
  );

/** A narrow stroke whose two ends both lie to one side of its middle. */
function bracketOf(box: Rect, parts: Component[]): Shape | undefined {
  const height = heightOf(box);
  if (widthOf(box) > 0.42 * height) return undefined;
  const spans = spansOf(parts);
  const centreAt = (share: number): number =>
    median(
      spans
        .filter(([y]) => Math.abs(y + 0.5 - box.top - share * height) < 0.08 * height)
        .map(([, start, end]) => (start + end) / 2),
    );
  const bends = [0.05, 0.95].map((end) => (centreAt(end) - centreAt(0.5)) / height);
  if (bends.every((bend) => bend > 0.05)) return "(";
  return bends.every((bend) => bend < -0.05) ? ")" : undefined;
}

/** A tilde rises, falls and rises again. A dash that is askew or ragged does not. */
export function isWave(part: Component): boolean {
  const [width, height] = [widthOf(part), heightOf(part)];
  if (width < 1.7 * height || width > 7 * height) return false;
  const spans = spansOf([part]);
  const levelAt = (share: number): number => {
    const x = part.left + Math.round(share * (width - 1));
    const rows = spans.filter(([, start, end]) => start <= x && x < end);
    return sumOf(rows, ([y]) => y) / rows.length;
  };
  const [start, crest, trough, end] = [0, 0.27, 0.73, 1].map(levelAt);
  return trough - crest >= Math.max(1, 0.25 * height) && Math.min(start - crest, trough - end) >= 0.1 * height;
}

function finerShapeOf(shape: Shape, box: Rect, parts: Component[]): Shape {
  if (shape === "tall") return bracketOf(box, parts) ?? shape;
  return shape === "-" && parts.length === 1 && isWave(parts[0]) ? "~" : shape;
}

/** From the left, with the pieces of a broken character put together. */
export function charactersOf(parts: Component[], setting: Setting): Character[] {
  const isOneCharacter = (a: Rect, b: Rect): boolean => {
    const share = isPoint(shapeOf(a, setting)) || isPoint(shapeOf(b, setting)) ? 0.9 : 0.3;
    return overlapX(a, b) > share * Math.min(widthOf(a), widthOf(b));
  };
  const groups = runsOf(
    parts.toSorted((a, b) => centreX(a) - centreX(b)),
    isOneCharacter,
  );
  return groups.map((group) => {
    const box = boundsOf(group);
    return { ...box, shape: finerShapeOf(shapeOf(box, setting), box, group), parts: group };
  });
}

/** A zero with a slash or a dot in it, which no other digit resembles: three strokes abreast, inside an oval. */
export function isCrossedZero(character: Character): boolean {
  const spans = spansOf(character.parts);
  const [width, height] = [widthOf(character), heightOf(character)];
  const middle = spans.filter(([y]) => Math.abs(y + 0.5 - centreY(character)) < 0.2 * height);
  const rows = [...Map.groupBy(middle, ([y]) => y).values()];
  const spansOval = (row: number[][]): boolean =>
    row.some(([, start]) => start < character.left + 0.22 * width) &&
    row.some(([, , end]) => end > character.right - 0.22 * width);
  return shareOf(rows, spansOval) > 0.95 && shareOf(rows, (row) => row.length === 3) >= 0.25 && width < 0.9 * height;
}

const MIN_LETTER_HEIGHT_IN_ASCENTS = 0.5;
const MAX_DIGIT_WIDTH_IN_ASCENTS = 1;

/** Whether each text could be the character at its place. A speck or a break can make up the count where two touch. */
export function fitsCharacters(texts: string[], characters: Character[], { ascent }: Setting): boolean {
  const fits = (text: string, index: number): boolean => {
    const character = characters[index];
    if (/^\d$/.test(text) && widthOf(character) > MAX_DIGIT_WIDTH_IN_ASCENTS * ascent) return false;
    if (/[\p{L}\p{N}]/u.test(text)) return heightOf(character) > MIN_LETTER_HEIGHT_IN_ASCENTS * ascent;
    return !/[.,-]/.test(text) || character.shape !== "tall";
  };
  return texts.length === characters.length && texts.every(fits);
}
