/** Finds a table's columns: first from upright separators, then from the white space between them. */
import { centreX, type Rect } from "../../geometry/rect.ts";
import { clusterBy, countOf, shareOf } from "../../geometry/series.ts";
import { isBullet } from "../../page/patterns.ts";
import { type Chunk, chunksIn, isValue, type Line } from "../chunks.ts";
import { middleOf } from "../lines.ts";
import { coverage, passes, type Separator } from "../separators.ts";
import { isListMarker } from "../shape.ts";

/** The strip between two columns. */
export interface Gutter {
  left: number;
  right: number;
  /** The separators that run down it; none where only white space does. */
  separators: Separator[];
  /** The lines with text on both sides of it, and those whose text runs through it. */
  support: number;
  crossings: number;
  /** A person put it where none was found, so it cuts whatever text lies across it. */
  imposed: boolean;
}

const MIN_EMPTY_COLUMN_IN_EMS = 1.2;
/** A heading over several columns, or a line that is one text, says little against a gutter. */
const SPANNING_WEIGHT = 0.25;

const gutterAt = (x: number, separators: Separator[] = []): Gutter => ({
  left: x,
  right: x,
  separators,
  support: Infinity,
  crossings: 0,
  imposed: false,
});

export const divides = (gutter: Gutter, y: number): boolean => gutter.imposed || passes(gutter.separators, y);

/** The gutters at the edges that a person gave: the found one where an edge was left alone, a new one elsewhere. */
export function guttersAt(edges: readonly number[], found: readonly Gutter[]): Gutter[] {
  const kept = (x: number): Gutter | undefined =>
    found.find(({ left, right }) => Math.abs((left + right) / 2 - x) < 0.5);
  return [...new Set(edges.map((x) => kept(x) ?? { ...gutterAt(x), imposed: true }))];
}

export function ruledGutters(area: Rect, lines: readonly Line[], down: Separator[], em: number): Gutter[] {
  const isSliver = (from: number, to: number): boolean =>
    to - from < MIN_EMPTY_COLUMN_IN_EMS * em &&
    !lines.some(({ chunks }) => chunks.some((chunk) => centreX(chunk) > from && centreX(chunk) < to));
  const gutters: Gutter[] = [];
  for (const separators of clusterBy(down, (separator) => separator.at, 0.25 * em)) {
    const x = separators[separators.length >> 1].at;
    const drawn = separators.some(({ evidence }) => evidence === "rule");
    const counts = drawn
      ? lines.some((line) => passes(separators, middleOf(line)))
      : coverage(separators, area.top, area.bottom) > 0.7;
    if (!counts || isSliver(area.left, x) || isSliver(x, area.right)) continue;
    const last = gutters.at(-1);
    if (last && isSliver(last.right, x)) {
      last.right = x;
      last.separators.push(...separators);
    } else gutters.push(gutterAt(x, separators));
  }
  return gutters;
}

/** The chunks of one line that lie between two gutters. */
interface Stretch {
  chunks: Chunk[];
  weight: number;
}

/** The strips where fewer chunks lie than on either side. */
function valleysOf(stretches: readonly Stretch[]): { left: number; right: number }[] {
  const chunks = chunksIn(stretches);
  const lefts = new Float64Array(chunks.map((chunk) => chunk.left)).sort();
  const rights = new Float64Array(chunks.map((chunk) => chunk.right)).sort();
  const valleys: { left: number; right: number }[] = [];
  for (let opened = 0, closed = 0; opened < lefts.length; opened++) {
    const before = closed;
    while (closed < rights.length && rights[closed] < lefts[opened]) closed++;
    if (closed > before) valleys.push({ left: rights[closed - 1], right: lefts[opened] });
  }
  return valleys;
}

function measure({ left, right }: { left: number; right: number }, stretches: readonly Stretch[]): Gutter {
  let support = 0;
  let crossings = 0;
  for (const { chunks, weight } of stretches) {
    if (chunks[0].left >= right || chunks[chunks.length - 1].right <= left) continue;
    if (chunks.some((chunk) => chunk.left < right && chunk.right > left)) crossings += weight;
    else support++;
  }
  return { left, right, separators: [], support, crossings, imposed: false };
}

function sideOf(stretches: readonly Stretch[], from: number, to: number): Stretch[] {
  const side: Stretch[] = [];
  for (const { chunks, weight } of stretches) {
    let start = 0;
    while (start < chunks.length && chunks[start].left < from) start++;
    let end = start;
    while (end < chunks.length && chunks[end].right <= to) end++;
    if (end > start) side.push({ chunks: chunks.slice(start, end), weight });
  }
  return side;
}

/** The clear candidates that still part two columns once their neighbours are in place, then the crossed ones that do. */
function settle(candidates: Gutter[], stretches: readonly Stretch[], ruled: boolean): Gutter[] {
  const isClear = ({ crossings }: Gutter): boolean => crossings === 0;
  const gutters = candidates.filter(isClear);
  const worthBetween = (gutter: Gutter, before: Gutter | undefined, after: Gutter | undefined): number => {
    const [from, to] = [before?.left ?? -Infinity, after?.right ?? Infinity];
    return worth(gutter, sideOf(stretches, from, to), ruled);
  };
  const worthAt = (index: number): number => worthBetween(gutters[index], gutters[index - 1], gutters[index + 1]);
  for (const gutter of candidates
    .filter((candidate) => !isClear(candidate))
    .sort((a, b) => a.crossings - b.crossings)) {
    const index = countOf(gutters, (other) => other.left < gutter.left);
    if (worthBetween(gutter, gutters[index - 1], gutters[index]) > 0) gutters.splice(index, 0, gutter);
  }
  const worths = gutters.map((_, index) => worthAt(index));
  for (;;) {
    const weakest = worths.indexOf(Math.min(...worths));
    if (weakest < 0 || worths[weakest] > 0) return gutters;
    gutters.splice(weakest, 1);
    worths.splice(weakest, 1);
    for (const index of [weakest - 1, weakest]) if (gutters[index]) worths[index] = worthAt(index);
  }
}

/** Above zero if a gutter parts two real columns, given the text of just those two. */
function worth(gutter: Gutter, stretches: readonly Stretch[], ruled: boolean): number {
  const { support, crossings } = measure(gutter, stretches);
  const chunks = chunksIn(stretches);
  const before = chunks.filter((chunk) => chunk.right <= gutter.left);
  const after = chunks.filter((chunk) => chunk.left >= gutter.right);
  // Of two gutters with nothing between them, the one that more text runs through is the first to go.
  if (!before.length || !after.length) return -1000 - gutter.crossings;
  const width = (gutter.right - gutter.left) / before[0].size;
  const narrowness = 1 / (1 + width);
  const marksItems =
    shareOf(after, isValue) < 0.5 &&
    before.every(({ text }) => (text.length === 1 && isBullet(text)) || (isListMarker(text) && (ruled || width < 2)));
  if (marksItems) return -1;
  if (ruled) {
    const headed = stretches.some(({ chunks: [first, second] }) => second && !isValue(first) && !isValue(second));
    const figures = shareOf(after, isValue) > 0.6 && width > 0.8;
    return support >= 2 && (headed || figures) ? support - 0.45 * stretches.length - crossings + 0.01 : -narrowness;
  }
  // Debits and credits never share a line, yet are two columns; a heading off to one side of its figures is not.
  if (support < 2 && !crossings && shareOf(chunks, isValue) > 0.6) {
    const figures = chunksIn(stretches.filter(({ weight }) => weight === 1)).filter(isValue);
    const [left, right] = [
      figures.filter((chunk) => chunk.right <= gutter.left),
      figures.filter((chunk) => chunk.left >= gutter.right),
    ];
    const areFlushRight = [left, right].every(
      (side) => side.length > 0 && side.every((chunk) => Math.abs(chunk.right - side[0].right) < chunk.size),
    );
    if (left.length && right.length && (width > 0.8 || areFlushRight)) return 0.5;
  }
  const isHeading = ({ chunks: line, weight }: Stretch): boolean => weight < 1 && line.length > 1;
  if (!support || (support === 1 && width < 0.7 && stretches.length > 3 && !stretches.some(isHeading)))
    return -narrowness;
  return support - 1.2 * crossings - narrowness / 2;
}

/** Adds the gutters of white space to the ruled ones. `spanning` lines count for less against a gutter. */
export function findGutters(lines: readonly Line[], ruled: Gutter[], spanning: number, closed: boolean): Gutter[] {
  const whole = lines.map(({ chunks }, index) => ({
    chunks,
    weight: index < spanning || chunks.length === 1 ? SPANNING_WEIGHT : 1,
  }));
  return [...ruled, undefined].flatMap((end, index) => {
    const from = ruled[index - 1]?.left ?? -Infinity;
    const to = end?.right ?? Infinity;
    const stretches = ruled.length ? sideOf(whole, from - 1, to + 1) : whole;
    const mayHaveMore = !ruled.length || stretches.some(({ chunks }) => chunks.length > 1);
    const candidates = mayHaveMore ? valleysOf(stretches).map((valley) => measure(valley, stretches)) : [];
    const found = settle(
      candidates.filter(({ support, crossings }) => support >= crossings),
      stretches,
      closed,
    );
    return end ? [...found, end] : found;
  });
}
