/** Reading order: the page is cut at its strongest gutter, and each part again, until only plain columns are left. */
import { type Rect, widthOf } from "../geometry/rect.ts";
import { type Band, bandsOf, type Gutter, guttersOf, isLeftOf, widen } from "./gutters.ts";
import { isRecognised, joinLines, type Line, rowsOf } from "./lines.ts";

/** What a cut goes by besides the lines. */
export interface Sheet {
  /** The size of the page's running text. */
  em: number;
  /** Horizontal ones. */
  rules: readonly Rect[];
}

const MIN_GUTTER_IN_EMS = 0.6;
const MIN_PROSE_WIDTH_IN_EMS = 9;
const MIN_COLUMN_WIDTH_IN_EMS = 3.5;
/** White this tall across both sides ends a set of columns, where the paint order agrees. */
const SECTION_GAP_IN_EMS = 0.7;
const ROW_WISE_SECTION_GAP_IN_EMS = 2;
const MAX_TITLE_BANDS = 5;
const MAX_RAIL_CHARACTERS = 4;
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
      const width = widthOf(line);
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

/** The height in lines of the columns on either side; 0 where the two sides are read across, row by row. */
function strengthOf(bands: readonly Band[], gutter: Gutter, em: number): number {
  const [left, right] = flanksOf(bands, gutter, em);
  const [leftHeight, rightHeight] = [left, right].map((flank) => flank.facing + flank.objectHeight / em);
  if (!leftHeight || !rightHeight) return 0;
  const strength = Math.min(leftHeight, rightHeight) + 0.5 * Math.max(leftHeight, rightHeight);
  if (left.objectHeight > 2 * em || right.objectHeight > 2 * em) return strength;
  if (Math.min(left.width, right.width) < MIN_COLUMN_WIDTH_IN_EMS * em || strength < 2) return 0;
  if (left.prose >= Math.max(3, 0.6 * left.facing) && right.prose >= Math.max(3, 0.6 * right.facing)) return strength;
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
  return returnsAcross(gutter, lines) <= 0.5 * (shorter - 1) ? strength : 0;
}

const gapAbove = (bands: readonly Band[], index: number): number =>
  index > 0 && index < bands.length ? bands[index].top - bands[index - 1].bottom : Infinity;

const holdsObject = ({ lines }: Band): boolean => lines.some((line) => line.object);

const isTwoSided = (gutter: Gutter, { lines }: Band): boolean =>
  isLeftOf(gutter, lines[0]) && !isLeftOf(gutter, lines[lines.length - 1]);

/** Leaves out one-sided bands at the ends that belong to the text above or below, such as a short last line or a heading. */
function trim(bands: readonly Band[], gutter: Gutter, em: number): void {
  const isLeftOnly = ({ lines }: Band): boolean => isLeftOf(gutter, lines[lines.length - 1]);
  for (let index = gutter.first; index < gutter.last && isLeftOnly(bands[index]); index++) {
    if (gapAbove(bands, index + 1) > gapAbove(bands, gutter.first) + 0.1 * em) gutter.first = index + 1;
  }
  let end = gutter.last;
  while (end > gutter.first && !isTwoSided(gutter, bands[end])) end--;
  const gapAfter = gapAbove(bands, gutter.last + 1);
  for (let index = end + 1; index <= gutter.last; index++) {
    if (!isLeftOnly(bands[index]) || gapAbove(bands, index) <= Math.max(0.6 * em, gapAfter)) continue;
    if (gutter.last - index < 4) gutter.last = index - 1;
  }
}

/** For each band of a gutter, whether all text above it was painted before all from it on, notes aside. OCR reads row by row, whatever the layout. */
function paintBreaks(bands: readonly Band[], { first, last }: Gutter, em: number): boolean[] {
  const earliest: number[] = [];
  let least = Infinity;
  for (let index = last; index >= first; index--) {
    for (const line of bands[index].lines)
      if (line.size > 0.85 * em && !isRecognised(line)) least = Math.min(least, line.painted);
    earliest.push(least);
  }
  let latest = -1;
  return earliest.reverse().map((time, offset) => {
    const isBreak = latest >= 0 && latest < time && time < Infinity;
    for (const line of bands[first + offset].lines) latest = Math.max(latest, line.painted);
    return isBreak;
  });
}

/** On its left stand only pictures and numbers, each of which belongs to the text beside it. */
function hasRail(bands: readonly Band[], gutter: Gutter): boolean {
  let pictures = 0;
  for (let index = gutter.first; index <= gutter.last; index++) {
    for (const line of bands[index].lines) {
      if (!isLeftOf(gutter, line)) break;
      if (line.object?.type === "visual") pictures++;
      else if (line.object || line.text.length > MAX_RAIL_CHARACTERS) return false;
    }
  }
  return pictures > 1;
}

/** Cuts a gutter where a rule crosses it, or where both sides end and begin again. */
function sectionsOf(bands: readonly Band[], gutter: Gutter, { em, rules }: Sheet): Gutter[] {
  if (gutter.first === gutter.last) return [gutter];
  const crossing = rules.filter((rule) => rule.left < gutter.left - em && rule.right > gutter.right + em);
  const breaks = paintBreaks(bands, gutter, em);
  const shared = breaks.filter((_, offset) => isTwoSided(gutter, bands[gutter.first + offset]));
  // Where every row is painted in its turn, the paint order says nothing about sections.
  const isRowWise = shared.length > 5 && shared.filter(Boolean).length > 0.7 * shared.length;
  const minGap = (isRowWise ? ROW_WISE_SECTION_GAP_IN_EMS : SECTION_GAP_IN_EMS) * em;
  const isRailed = hasRail(bands, gutter);
  const sections: Gutter[] = [];
  let first = gutter.first;
  let hasRight = false;
  for (let index = first + 1; index <= gutter.last; index++) {
    const above = bands[index - 1];
    const gap = gapAbove(bands, index);
    const rightmost = above.lines[above.lines.length - 1];
    // A row of pictures belongs to the text under it where that is nearer.
    const leadsIn = rightmost.object?.type === "visual" && gap < gapAbove(bands, index - 1);
    hasRight ||= !isLeftOf(gutter, rightmost) && !leadsIn;

    const isRuled = crossing.some(
      (rule) => rule.bottom > above.bottom - 0.2 * em && rule.top < bands[index].top + 0.2 * em,
    );

    // Pictures and tables side by side belong to the few lines that stand over each.
    const isTitled = index - first <= MAX_TITLE_BANDS && holdsObject(bands[index]) && gap <= gapAbove(bands, index + 1);
    const beginsAgain = isRailed
      ? gap > SECTION_GAP_IN_EMS * em
      : gap > minGap && breaks[index - gutter.first] && !isTitled;
    if (!isRuled && !(hasRight && beginsAgain)) continue;
    sections.push({ left: gutter.left, right: gutter.right, first, last: index - 1 });
    first = index;
    hasRight = false;
  }
  sections.push({ left: gutter.left, right: gutter.right, first, last: gutter.last });
  return sections;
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
    const { first, last } = whole;
    for (const gutter of sectionsOf(bands, whole, sheet)) {
      trim(bands, gutter, sheet.em);
      if (gutter.first > first || gutter.last < last) widen(bands, gutter);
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
