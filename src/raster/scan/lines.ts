/** Components to lines of text. A line ends at an upright rule or a gap of about an em, so a cell is read alone. */
import { connectedGroups } from "../../geometry/connect.ts";
import {
  boundsOf,
  centreX,
  centreY,
  heightOf,
  overlapX,
  overlapY,
  padded,
  type Rect,
  widthOf,
} from "../../geometry/rect.ts";
import { RectIndex } from "../../geometry/rect-index.ts";
import { maxBy, median, shareOf } from "../../geometry/series.ts";
import type { Bitmap } from "../../model/marks.ts";
import type { Size } from "../image/bitmap.ts";
import { type Component, componentsOf, connectRuns, levelsUnder, transposed } from "../image/components.ts";
import { closelySet, densityOf, forEachNeighbour, longSideOf } from "./letters.ts";
import type { Prepared } from "./prepare.ts";
import type { Ruling } from "./rules.ts";

export interface Line extends Rect {
  parts: Component[];
  /** It runs up or down the page. */
  sideways: boolean;
}

export interface Lettering {
  lines: Line[];
  /** Ink that is in no line: drawings, pen strokes, and dots and dashes that stand alone. */
  loose: Component[];
}

/** A full stop in small print is larger than this. */
const MAX_SPECK_EMS = 0.05;
const MIN_LETTER_EMS = 0.3;
const MAX_LETTER_EMS = 7;
const LETTER_REACH_IN_HEIGHTS = 1.2;
const MAX_HEIGHT_RATIO = 2.6;
const MAX_HAIRLINE_PIXELS = 2;
const MAX_SCRIPT_PARTS = 3;
const MAX_SCRIPT_SHARE_OF_LINE = 0.92;
const MAX_SCRIPT_GAP_IN_HEIGHTS = 0.4;

export const lineOf = (parts: Component[], sideways = false): Line => ({ ...boundsOf(parts), parts, sideways });

function isLetter(component: Component, minHeight: number, em: number): boolean {
  const height = heightOf(component);
  if (height < minHeight || height > MAX_LETTER_EMS * em) return false;
  const isThread = height > 1.3 * em && (widthOf(component) < 0.1 * height || densityOf(component) < 0.1);
  return !isThread && !(height > 2 * em && densityOf(component) < 0.18);
}

/** Groups rectangles that follow one another along a line with no wall between them. */
function rowsOf<T extends Rect>(rects: T[], reach: number, maxRatio: number, walls?: RectIndex<Rect>): T[][] {
  return connectedGroups(rects, (link) =>
    forEachNeighbour(rects, reach, (first, second) => {
      const [a, b] = [rects[first], rects[second]];
      if (Math.max(heightOf(a) / heightOf(b), heightOf(b) / heightOf(a)) > maxRatio) return;
      const between = { left: a.right - 1, top: centreY(a), right: b.left + 1, bottom: centreY(a) };
      if (b.left <= a.right || !walls?.meeting(between).length) link(first, second);
    }),
  );
}

/** The row at which two lines of text touch, if the letters are of more than one line. */
function valleyOf(letters: Component[], em: number): number | undefined {
  const { top, bottom } = boundsOf(letters);
  const margin = Math.round(0.85 * Math.min(median(letters.map(heightOf)), 0.6 * em));
  if (bottom - top < 1.25 * em) return undefined;
  const profile = new Array<number>(bottom - top).fill(0);
  const usual = median(letters.map(heightOf));
  // Whatever is tall enough to span both lines would hide the valley between them.
  for (const { runs } of letters.filter((letter) => letters.length < 8 || heightOf(letter) < 2.2 * usual)) {
    for (let at = 0; at < runs.length; at += 3) profile[runs[at] - top] += runs[at + 2] - runs[at + 1];
  }
  const rows = profile.map((_, row) => row).slice(margin, -margin);
  const depthAt = (row: number): number =>
    Math.min(Math.max(...profile.slice(0, row)), Math.max(...profile.slice(row))) / (profile[row] + 1);
  const valley = maxBy(rows, depthAt);
  const isLargeType = usual > 0.6 * (bottom - top) && letters.length < 6;
  return valley !== undefined && depthAt(valley) > 6 && !isLargeType ? top + valley : undefined;
}

function cutAt(component: Component, row: number): Component[] {
  if (component.bottom <= row || component.top >= row) return [component];
  const overhang = Math.min(row - component.top, component.bottom - row);
  if (overhang < 0.25 * heightOf(component)) return [component];
  const at = component.runs.findIndex((value, index) => index % 3 === 0 && value >= row);
  return [...connectRuns(component.runs.slice(0, at)), ...connectRuns(component.runs.slice(at))];
}

function levelLines(letters: Component[], em: number, walls: RectIndex<Rect>): Line[] {
  return rowsOf(letters, LETTER_REACH_IN_HEIGHTS, MAX_HEIGHT_RATIO, walls).flatMap((group) => {
    const valley = valleyOf(group, em);
    if (valley === undefined) return [lineOf(group)];
    const pieces = group.flatMap((letter) => cutAt(letter, valley));
    const sides = [pieces.filter((each) => centreY(each) < valley), pieces.filter((each) => centreY(each) >= valley)];
    return sides.every((side) => side.length) ? sides.flatMap((side) => levelLines(side, em, walls)) : [lineOf(group)];
  });
}

/** Whether shapes that follow one another down the page, seen transposed, are the letters of a turned word. */
function isTurnedText(row: (Rect & { flanked: boolean })[], em: number): boolean {
  if (row.length < 3 || shareOf(row, (each) => widthOf(each) >= 0.25 * em) < 0.5) return false;
  // Letters that have neighbours beside them are more likely a column of a table.
  if (row.length < 7 && shareOf(row, (each) => each.flanked) >= 0.3) return false;
  // Upright digits are squatter than this when transposed, and whole words of blurred print more elongated.
  const sharePast = (aspect: number): number =>
    shareOf(row, (each) => heightOf(each) > aspect * widthOf(each) && heightOf(each) < 2.1 * widthOf(each));
  const shareWithin = (reach: number): number => shareOf([...closelySet(row, reach)], Boolean);
  if (row.length >= 5 && sharePast(0.85) >= 0.6 && shareWithin(0.3) >= 0.8) return true;
  return sharePast(1.08) >= 0.6 && shareWithin(row.length >= 5 ? 0.7 : 0.25) >= 0.7;
}

function sidewaysLines(components: Component[], em: number): Line[] {
  const sized = components.filter((each) => longSideOf(each) >= MIN_LETTER_EMS * em && longSideOf(each) < 3 * em);
  const [inWords, flanked] = [closelySet(sized), closelySet(sized, 0.6)];
  const candidates = sized.flatMap((part, index) =>
    inWords[index] || widthOf(part) < MIN_LETTER_EMS * em
      ? []
      : [{ ...transposed(part), part, flanked: flanked[index] === 1 }],
  );
  return rowsOf(candidates, 0.9, MAX_HEIGHT_RATIO)
    .filter((row) => isTurnedText(row, em))
    .map((row) =>
      lineOf(
        row.map(({ part }) => part),
        true,
      ),
    );
}

/** Gives dots, commas, accents and dashes to the lines that they belong to, and returns the others. */
function attachMarks(marks: Component[], lines: Line[], size: Size, em: number): Component[] {
  const index = new RectIndex(lines, size);
  return marks.filter((mark) => {
    const fitOf = (line: Line): number => {
      const [own, other] = line.sideways ? [transposed(line), transposed(mark)] : [line, mark];
      const height = heightOf(own);
      const gap = Math.max(0, -overlapX(own, other));
      const offset = Math.abs(centreY(other) - centreY(own)) / height;
      const isDust = gap > 0 && longSideOf(mark) < 0.09 * height;
      const isPlaced = gap ? gap <= 0.75 * height && offset <= 0.68 : offset <= 0.85;
      return isPlaced && !isDust && heightOf(other) <= 1.2 * height ? -offset - gap / height : -Infinity;
    };
    const line = maxBy(index.meeting(padded(mark, 1.5 * em)), fitOf);
    line?.parts.push(mark);
    return !line;
  });
}

/** An exponent or a subscript can be too far off its line to have joined it, and be read as a figure of its own. */
function withScriptsAttached(lines: Line[], size: Size): Line[] {
  const index = new RectIndex(lines, size);
  const scripts = new Set<Line>();
  const isScriptOf = (line: Line, short: Line): boolean =>
    !scripts.has(line) &&
    heightOf(short) < MAX_SCRIPT_SHARE_OF_LINE * heightOf(line) &&
    overlapY(short, line) > 0 &&
    (short.top < line.top || short.bottom > line.bottom) &&
    Math.abs(short.left - line.right) < MAX_SCRIPT_GAP_IN_HEIGHTS * heightOf(short);
  for (const short of lines.filter(({ parts }) => parts.length <= MAX_SCRIPT_PARTS)) {
    const line = index.meeting(padded(short, heightOf(short), 0)).find((each) => isScriptOf(each, short));
    line?.parts.push(...short.parts);
    if (line) scripts.add(short);
  }
  return lines.filter((line) => !scripts.has(line)).map(({ parts }) => lineOf(parts));
}

/** The minus sign of a fine face is thinner than a pixel, so all of it can be too pale to count as ink. */
function faintDashes(darkness: Bitmap, inkLevel: number, em: number): Component[] {
  const isDash = (each: Component): boolean =>
    widthOf(each) > 0.3 * em &&
    widthOf(each) < 1.1 * em &&
    heightOf(each) <= MAX_HAIRLINE_PIXELS &&
    densityOf(each) > 0.8;
  return componentsOf(darkness, Math.ceil(inkLevel / 2)).filter(
    (each) => isDash(each) && levelsUnder(darkness, each.runs).every((level) => level < inkLevel),
  );
}

export function findLines({ inkLevel, em, pixelsPerPoint }: Prepared, { rest, rules }: Ruling): Lettering {
  // The small print of a form can be half the size of its main type.
  const minHeight = Math.min(MIN_LETTER_EMS * em, Math.max(0.2 * em, 2.2 * pixelsPerPoint));
  const components = componentsOf(rest, inkLevel).filter(
    (each) => each.pixels > Math.max(1, (MAX_SPECK_EMS * em) ** 2),
  );
  const walls = new RectIndex<Rect>(
    rules.filter((rule) => !rule.horizontal),
    rest,
  );
  const sideways = sidewaysLines(components, em);
  const taken = new Set(sideways.flatMap((line) => line.parts));
  const free = components.filter((each) => !taken.has(each));
  const pieces = levelLines(
    free.filter((each) => isLetter(each, minHeight, em)),
    em,
    walls,
  );
  const isMark = (each: Component): boolean => heightOf(each) < minHeight && widthOf(each) < 1.5 * em;
  // A comma or a quotation mark is as tall as a small letter, but too far off its line to have joined it.
  const isSmall = (piece: Line): boolean => piece.parts.length <= 2 && longSideOf(piece) < 0.5 * em;
  const large = pieces.filter((piece) => !isSmall(piece));
  const lone = new Set(
    attachMarks(
      pieces.filter(isSmall).flatMap(({ parts }) => parts),
      large,
      rest,
      em,
    ),
  );
  const small = pieces.filter(isSmall).map(({ parts }) => parts.filter((part) => lone.has(part)));
  const kept = [...large, ...small.filter((parts) => parts.length).map((parts) => lineOf(parts))];
  attachMarks(faintDashes(rest, inkLevel, em), kept, rest, em);
  const strays = attachMarks(free.filter(isMark), [...kept, ...sideways], rest, em);
  // With their marks, the two sides of a wide decimal point or dash come within reach of each other.
  const grown = kept.map(({ parts }) => lineOf(parts));
  const level = rowsOf(grown, 1, 1.9, walls).flatMap((row) => {
    const line = lineOf(row.flatMap((piece) => piece.parts));
    return heightOf(line) <= 1.35 * Math.max(...row.map(heightOf)) ? [line] : row;
  });
  const lines = [...withScriptsAttached(level, rest), ...sideways.map(({ parts }) => lineOf(parts, true))];
  for (const { parts } of lines) parts.sort((a, b) => centreX(a) - centreX(b));
  return { lines, loose: [...strays, ...free.filter((each) => !isMark(each) && !isLetter(each, minHeight, em))] };
}
