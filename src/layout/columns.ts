/** Reading order: the page is cut at its strongest gutter, and each part again, until only plain columns are left. */
import { endsSentence } from "../page/patterns.ts";
import { shortenOverruns } from "./bridges.ts";
import { type Band, bandsOf, type Gutter, gapAbove, guttersOf, isLeftOf, isTwoSided } from "./gutters.ts";
import { joinLines, type Line, rowsOf } from "./lines.ts";
import { sectionsOf } from "./sections.ts";
import type { Sheet } from "./types.ts";

const MIN_GUTTER_IN_EMS = 0.6;
const MIN_PROSE_WIDTH_IN_EMS = 9;
const MIN_COLUMN_WIDTH_IN_EMS = 3.5;
const MAX_DEPTH = 40;
/** A longer gutter goes first if it has this much of the strength of the strongest. */
const MIN_RIVAL_SHARE = 0.5;

/** What stands on one side of a gutter. */
interface Flank {
  lines: Line[];
  /** The lines that face the gutter, and how many of them are long enough for running text. */
  facing: number;
  prose: number;
  width: number;
  objectHeight: number;
}

function flanksOf(bands: readonly Band[], gutter: Gutter, em: number): [Flank, Flank] {
  const left: Flank = { lines: [], facing: 0, prose: 0, width: 0, objectHeight: 0 };
  const right: Flank = { lines: [], facing: 0, prose: 0, width: 0, objectHeight: 0 };
  for (let index = gutter.first; index <= gutter.last; index++) {
    for (const line of bands[index].lines) {
      const flank = isLeftOf(gutter, line) ? left : right;
      const { width } = line;
      flank.lines.push(line);
      const distance = flank === left ? gutter.left - line.right : line.left - gutter.right;
      if (distance > width + 4 * em) continue;
      flank.width = Math.max(flank.width, width);
      if (line.object) flank.objectHeight += line.bottom - line.top;
      else {
        flank.facing++;
        if (width >= MIN_PROSE_WIDTH_IN_EMS * line.size && line.math < 0.3) flank.prose++;
      }
    }
  }
  return [left, right];
}

/** How often the painting passes from the right of the gutter back to its left: never for columns, always for rows. */
function returnsAcross(gutter: Gutter, lines: readonly Line[]): number {
  const painted = lines.filter((line) => !line.object).sort((a, b) => a.painted - b.painted);
  let returns = 0;
  for (let i = 1; i < painted.length; i++) {
    if (isLeftOf(gutter, painted[i]) && !isLeftOf(gutter, painted[i - 1])) returns++;
  }
  return returns;
}

/** Its first line is set unlike the rest, as a card on a slide is, and as labels and their values are not. */
const isHeaded = ({ lines: [first, ...rest] }: Flank): boolean =>
  rest.length > 0 && rest.every(({ size }) => Math.abs(size - first.size) > 0.2 * Math.max(size, first.size));

const standsBesideProse = (note: Flank, text: Flank): boolean =>
  note.facing > 1 && text.prose >= Math.max(2, 0.6 * text.facing) && note.width < 0.6 * text.width;

/** Small type to the right of running text. It is painted where it is referred to, in the middle of that text. */
const isSideNote = (note: Flank, text: Flank): boolean =>
  standsBesideProse(note, text) && note.lines.every(({ size }) => size < 0.9 * text.lines[0].size);

/** A few lines in a face of their own, to the left of a sentence that runs on past them. */
function isSideHead(head: Flank, text: Flank): boolean {
  if (!standsBesideProse(head, text)) return false;
  const { lines } = head;
  const face = text.lines[0].sample?.typeface;
  const { top } = lines[lines.length - 1];
  const passed = text.lines.filter((line) => line.bottom > lines[0].top && line.baseline < top);
  return (
    lines.every((line, i) => line.sample?.typeface !== face && (!i || line.top - lines[i - 1].bottom < line.size)) &&
    passed.length > 0 &&
    passed.every((line) => line.width > 0.85 * text.width && !endsSentence(line.text))
  );
}

/** The height in lines of the columns on either side; 0 where the two sides are read across, row by row. */
function strengthOf(bands: readonly Band[], gutter: Gutter, em: number): number {
  const [left, right] = flanksOf(bands, gutter, em);
  const [leftHeight, rightHeight] = [left, right].map((flank) => flank.facing + flank.objectHeight / em);
  if (!leftHeight || !rightHeight) return 0;
  const strength = Math.min(leftHeight, rightHeight) + 0.5 * Math.max(leftHeight, rightHeight);
  if (left.objectHeight > 2 * em || right.objectHeight > 2 * em) return strength;
  if (Math.min(left.width, right.width) < MIN_COLUMN_WIDTH_IN_EMS * em || strength < 2) return 0;
  if (left.prose >= Math.max(3, 0.6 * left.facing) && right.prose >= Math.max(3, 0.6 * right.facing)) return strength;
  if (isSideHead(left, right)) return strength;
  // The stretched spaces of two or three justified lines can fall in line by chance.
  const isRiver =
    gutter.last - gutter.first < 3 &&
    Math.min(gapAbove(bands, gutter.first), gapAbove(bands, gutter.last + 1)) < 0.5 * em;
  if (gutter.right - gutter.left < (isRiver ? 2 : 1) * em && (isRiver || Math.min(left.prose, right.prose) < 2))
    return 0;
  const lines = left.lines.concat(right.lines);
  if (Math.min(left.prose, right.prose) < 2 && lines.filter((line) => line.math > 0.2).length > 0.3 * lines.length)
    return 0;
  const shorter = Math.min(left.facing, right.facing);
  if (shorter === 1 && strength < 3 && gutter.right - gutter.left < 2.5 * em) return 0;
  if (isHeaded(left) && isHeaded(right) && gutter.right - gutter.left > 3 * em) return strength;
  if (isSideNote(right, left) && gutter.right - gutter.left > em) return strength;
  return returnsAcross(gutter, lines) <= 0.5 * (shorter - 1) ? strength : 0;
}

/** It parts lines above or below the other gutter as well, which a cut at that one would leave in pieces. */
const outruns = (bands: readonly Band[], gutter: Gutter, other: Gutter): boolean =>
  gutter.first <= other.first &&
  gutter.last >= other.last &&
  [...bands.slice(gutter.first, other.first), ...bands.slice(other.last + 1, gutter.last + 1)].some((band) =>
    isTwoSided(gutter, band),
  );

function strongestGutter(bands: readonly Band[], sheet: Sheet): Gutter | undefined {
  const found: { gutter: Gutter; strength: number }[] = [];
  for (const whole of guttersOf(bands, MIN_GUTTER_IN_EMS * sheet.em)) {
    for (const gutter of sectionsOf(bands, whole, sheet)) {
      const strength = strengthOf(bands, gutter, sheet.em);
      if (strength > 0) found.push({ gutter, strength });
    }
  }
  found.sort((a, b) => b.strength - a.strength);
  let best = found.at(0)?.gutter;
  for (const { gutter, strength } of found) {
    if (best && strength > MIN_RIVAL_SHARE * found[0].strength && outruns(bands, gutter, best)) best = gutter;
  }
  return best;
}

function cut(lines: Line[], sheet: Sheet, depth: number, columns: Line[][]): void {
  if (!lines.length) return;
  const bands = bandsOf(lines);
  // Most pages have no two lines side by side.
  if (bands.length === lines.length) {
    columns.push(bands.map((band) => band.lines[0]));
    return;
  }
  if (depth === 0) shortenOverruns(lines);
  const gutter = depth < MAX_DEPTH ? strongestGutter(bands, sheet) : undefined;
  if (!gutter) {
    columns.push(rowsOf(lines).map(joinLines));
    return;
  }
  const parts: Line[][] = [[], [], [], []];
  bands.forEach((band, index) => {
    for (const line of band.lines) {
      parts[index < gutter.first ? 0 : index > gutter.last ? 3 : isLeftOf(gutter, line) ? 1 : 2].push(line);
    }
  });
  for (const part of parts) cut(part, sheet, depth + 1, columns);
}

/** Columns in reading order, each with its whole lines from the top. */
export function columnsOf(lines: Line[], sheet: Sheet): Line[][] {
  const columns: Line[][] = [];
  cut(lines, sheet, 0, columns);
  return columns;
}
