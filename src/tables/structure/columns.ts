/** Finds a table's columns: first from upright separators, then from the white space between them. */
import { centreX, type Rect } from "../../geometry/rect.ts";
import { clusterBy, concatMap, countOf, rankIn } from "../../geometry/series.ts";
import { chunksIn, type Line } from "../chunks.ts";
import { middleOf } from "../lines.ts";
import { coverage, passes, type Separator } from "../separators.ts";
import { type Measured, measure, type Stretch, type Strip, worth } from "./gutter-worth.ts";

/** The strip between two columns. */
export interface Gutter extends Strip, Measured {
  /** The separators that run down it; none where only white space does. */
  separators: Separator[];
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

/** The strips where fewer chunks lie than on either side. */
function valleysOf(stretches: readonly Stretch[]): Strip[] {
  const chunks = chunksIn(stretches);
  const lefts = new Float64Array(chunks.map((chunk) => chunk.left)).sort();
  const rights = new Float64Array(chunks.map((chunk) => chunk.right)).sort();
  const valleys: Strip[] = [];
  for (let opened = 0, closed = 0; opened < lefts.length; opened++) {
    const before = closed;
    while (closed < rights.length && rights[closed] < lefts[opened]) closed++;
    if (closed > before) valleys.push({ left: rights[closed - 1], right: lefts[opened] });
  }
  return valleys;
}

function gutterIn(valley: Strip, stretches: readonly Stretch[]): Gutter {
  const { support, crossings } = measure(valley, stretches);
  return { left: valley.left, right: valley.right, separators: [], support, crossings, imposed: false };
}

function sideOf(stretches: readonly Stretch[], from: number, to: number): Stretch[] {
  const side: Stretch[] = [];
  for (let i = 0; i < stretches.length; i++) {
    const { chunks, weight } = stretches[i];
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

function guttersAmong(stretches: readonly Stretch[], closed: boolean): Gutter[] {
  const candidates = valleysOf(stretches).map((valley) => gutterIn(valley, stretches));
  return settle(
    candidates.filter(({ support, crossings }) => support >= crossings),
    stretches,
    closed,
  );
}

/** Adds the gutters of white space to the ruled ones. `spanning` lines count for less against a gutter. */
export function findGutters(lines: readonly Line[], ruled: Gutter[], spanning: number, closed: boolean): Gutter[] {
  const whole = lines.map(({ chunks }, index) => ({
    chunks,
    weight: index < spanning || chunks.length === 1 ? SPANNING_WEIGHT : 1,
  }));
  if (!ruled.length) return guttersAmong(whole, closed);
  // White space can part only what the rules leave side by side.
  const places = ruled.map(({ left }) => left);
  const crowded = new Set<number>();
  for (const { chunks } of lines) {
    for (let i = 1, before = rankIn(places, centreX(chunks[0])); i < chunks.length; i++) {
      const column = rankIn(places, centreX(chunks[i]));
      if (column === before) crowded.add(column);
      before = column;
    }
  }
  return concatMap([...ruled, undefined], (end, index) => {
    const from = (ruled[index - 1]?.left ?? -Infinity) - 1;
    const stretches = crowded.has(index) ? sideOf(whole, from, (end?.right ?? Infinity) + 1) : [];
    const found = stretches.some(({ chunks }) => chunks.length > 1) ? guttersAmong(stretches, closed) : [];
    return end ? [...found, end] : found;
  });
}
