/** Where a set of columns begins and ends along its gutter. */
import { centreX } from "../geometry/rect.ts";
import { type Band, type Gutter, gapAbove, isLeftOf, isTwoSided, widen } from "./gutters.ts";
import { isRecognised, type Line } from "./lines.ts";
import type { Sheet } from "./types.ts";

/** White this tall across both sides ends a set of columns, where the paint order agrees. */
const SECTION_GAP_IN_EMS = 0.7;
const ROW_WISE_SECTION_GAP_IN_EMS = 2;
const BYLINE_GAP_IN_EMS = 1.5;
/** Fewer centred lines than this are the heads of the columns under them. */
const MIN_BYLINE_BANDS = 3;
const MAX_TITLE_BANDS = 5;
const MAX_RAIL_CHARACTERS = 4;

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

/**
 * For each band of a gutter, whether all text above it was painted before all from it on. Notes do not count, nor does
 * OCR, which reads row by row whatever the layout.
 */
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

/** Each band has a line on each of the same centres, as the addresses of authors that stand side by side do. */
function areBylines(bands: readonly Band[]): boolean {
  const [{ lines: first }] = bands;
  const isCentred = ({ lines }: Band): boolean =>
    lines.length === first.length &&
    lines.every((line, i) => !line.object && Math.abs(centreX(line) - centreX(first[i])) < 2);
  const isRagged = (line: Line, i: number): boolean =>
    bands.some(({ lines }) => Math.abs(lines[i].left - line.left) > 2);
  return first.length > 1 && bands.every(isCentred) && first.every(isRagged);
}

/** A test of whether the section that began with the band `first` has ended above the band `index`. */
function sectionEndsOf(bands: readonly Band[], gutter: Gutter, em: number): (first: number, index: number) => boolean {
  if (hasRail(bands, gutter)) return (_, index) => gapAbove(bands, index) > SECTION_GAP_IN_EMS * em;
  const breaks = paintBreaks(bands, gutter, em);
  const shared = breaks.filter((_, offset) => isTwoSided(gutter, bands[gutter.first + offset]));
  // Where every row is painted in its turn, the paint order says nothing about sections.
  const isRowWise = shared.length > 5 && shared.filter(Boolean).length > 0.7 * shared.length;
  const minGap = isRowWise ? ROW_WISE_SECTION_GAP_IN_EMS : SECTION_GAP_IN_EMS;
  return (first, index) => {
    const gap = gapAbove(bands, index);
    const mayEndBylines = gap > BYLINE_GAP_IN_EMS * em && index - first >= MIN_BYLINE_BANDS;
    if (mayEndBylines && areBylines(bands.slice(index - MIN_BYLINE_BANDS, index))) return true;
    if (gap <= minGap * em || !breaks[index - gutter.first]) return false;
    // Pictures and tables side by side belong to the few lines that stand over each. An icon may open the next card.
    const object =
      index - first <= MAX_TITLE_BANDS ? bands[index].lines.find((line) => line.object)?.object : undefined;
    return !object || (object.type === "visual" && gap > gapAbove(bands, index + 1));
  };
}

/** Something stands on the right in this band. A row of pictures counts with the text under it where that is nearer. */
function fillsRight(bands: readonly Band[], index: number, gutter: Gutter): boolean {
  const { lines } = bands[index];
  const rightmost = lines[lines.length - 1];
  if (isLeftOf(gutter, rightmost)) return false;
  return rightmost.object?.type !== "visual" || gapAbove(bands, index + 1) >= gapAbove(bands, index);
}

/** Cuts a gutter where a rule crosses it, or where both sides end and begin again. */
function cutAcross(bands: readonly Band[], gutter: Gutter, { em, rules }: Sheet): Gutter[] {
  if (gutter.first === gutter.last) return [gutter];
  const crossing = rules.filter((rule) => rule.left < gutter.left - em && rule.right > gutter.right + em);
  const isRuledAbove = (index: number): boolean =>
    crossing.some((rule) => rule.bottom > bands[index - 1].bottom - 0.2 * em && rule.top < bands[index].top + 0.2 * em);
  const hasEnded = sectionEndsOf(bands, gutter, em);
  const sections: Gutter[] = [];
  let first = gutter.first;
  let hasRight = false;
  for (let index = first + 1; index <= gutter.last; index++) {
    hasRight ||= fillsRight(bands, index - 1, gutter);
    if (!isRuledAbove(index) && !(hasRight && hasEnded(first, index))) continue;
    sections.push({ left: gutter.left, right: gutter.right, first, last: index - 1 });
    first = index;
    hasRight = false;
  }
  sections.push({ left: gutter.left, right: gutter.right, first, last: gutter.last });
  return sections;
}

/** The stretches of a gutter that each part one set of columns. */
export function sectionsOf(bands: readonly Band[], gutter: Gutter, sheet: Sheet): Gutter[] {
  const { first, last } = gutter;
  const sections = cutAcross(bands, gutter, sheet);
  for (const section of sections) {
    trim(bands, section, sheet.em);
    if (section.first > first || section.last < last) widen(bands, section);
  }
  return sections;
}
