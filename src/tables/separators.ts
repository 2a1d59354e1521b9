/** The straight edges that a reader sees: rules, and the sides of shaded areas. */
import { centreX, centreY, padded, type Rect } from "../geometry/rect.ts";
import { clusterBy, concatMap, runsOf } from "../geometry/series.ts";
import type { Colour } from "../model/marks.ts";
import type { Drawing, Fill, Page, Rule } from "../page/types.ts";

export interface Separator {
  /** Its y if it lies across the page, its x if it runs down. */
  at: number;
  from: number;
  to: number;
  evidence: "rule" | "fill";
  colour: Colour;
}

export interface Separators {
  /** Each list ascends by `at`. */
  across: Separator[];
  down: Separator[];
}

/** Rounding in the producer leaves edges that are meant to meet up to this far apart. */
const MEET_IN_POINTS = 0.8;
/** Typesetters break an upright rule where it meets a padded rule across. */
const UPRIGHT_BREAK_IN_POINTS = 6.5;

/** A line that separates nothing, such as the curve of a chart. */
export const isOpenStroke = ({ graphic }: Drawing): boolean =>
  graphic.kind === "path" && !graphic.fill && graphic.subpaths.some(({ closed }) => !closed);

export const lengthOf = ({ from, to }: Separator): number => to - from;

const byStart = (a: Separator, b: Separator): number => a.from - b.from;

const byPosition = (a: Separator, b: Separator): number => a.at - b.at;

function separatorOf(rule: Rule): Separator {
  return rule.horizontal
    ? { at: centreY(rule), from: rule.left, to: rule.right, evidence: "rule", colour: rule.colour }
    : { at: centreX(rule), from: rule.top, to: rule.bottom, evidence: "rule", colour: rule.colour };
}

/** One side of a fill. Two sides that face each other cancel: no edge shows between fills of one colour. */
interface Side {
  at: number;
  from: number;
  to: number;
  facing: 1 | -1;
}

function visibleStretches(sides: Side[], colour: Colour): Separator[] {
  if (sides.length === 1) {
    const { at, from, to } = sides[0];
    return to - from > MEET_IN_POINTS ? [{ at, from, to, evidence: "fill", colour }] : [];
  }
  const steps = concatMap(sides, ({ from, to, facing }) => [
    { position: from, change: facing },
    { position: to, change: -facing },
  ]);
  const stretches: Separator[] = [];
  let balance = 0;
  let from = 0;
  for (const cluster of clusterBy(steps, (step) => step.position, MEET_IN_POINTS)) {
    const before = balance;
    for (const step of cluster) balance += step.change;
    if (!before) from = cluster[0].position;
    else if (!balance) stretches.push({ at: sides[0].at, from, to: cluster[0].position, evidence: "fill", colour });
  }
  return stretches;
}

/** Shading is often painted cell by cell. One fill for each run of a row leaves far fewer sides to match. */
export function joinedInRows(fills: readonly Fill[]): Fill[] {
  const runsOn = (a: Fill, b: Fill): boolean =>
    a.colour === b.colour &&
    a.top === b.top &&
    a.bottom === b.bottom &&
    Math.abs(b.left - a.right) <= MEET_IN_POINTS / 2;
  return runsOf(fills, runsOn).map((run) =>
    run.length > 1 ? { ...run[0], right: run[run.length - 1].right } : run[0],
  );
}

function fillEdges(byColour: Fill[][], sidesOf: (fill: Fill) => Side[]): Separator[] {
  const edges = concatMap(byColour, (alike) =>
    concatMap(
      clusterBy(concatMap(alike, sidesOf), (side) => side.at, MEET_IN_POINTS),
      (sides) => visibleStretches(sides, alike[0].colour),
    ),
  );
  return joined(edges, 3 * MEET_IN_POINTS);
}

/** Joins pieces of one line, as where shades of different colours stand side by side. */
function joined(separators: Separator[], reach: number): Separator[] {
  const lines: Separator[] = [];
  for (const collinear of clusterBy(separators, (separator) => separator.at, MEET_IN_POINTS / 2)) {
    if (collinear.length > 1) collinear.sort(byStart);
    let line = collinear[0];
    lines.push(line);
    for (let i = 1; i < collinear.length; i++) {
      if (collinear[i].from <= line.to + reach) line.to = Math.max(line.to, collinear[i].to);
      else {
        line = collinear[i];
        lines.push(line);
      }
    }
  }
  return lines;
}

/** A tab in a corner of the page may touch a table, but is no part of it. */
const isInCorner = ({ left, top, right, bottom }: Rect, { width, height }: Page): boolean =>
  left < MEET_IN_POINTS !== right > width - MEET_IN_POINTS && top < MEET_IN_POINTS !== bottom > height - MEET_IN_POINTS;

export function separatorsOf(page: Page): Separators {
  const { rules } = page;
  const fills = page.fills.filter((fill) => !isInCorner(fill, page));
  const byColour = [...Map.groupBy(fills, (fill) => fill.colour).values()];
  const across = fillEdges(byColour, ({ left, top, right, bottom }) => [
    { at: top, from: left, to: right, facing: 1 },
    { at: bottom, from: left, to: right, facing: -1 },
  ]);
  const down = fillEdges(byColour, ({ left, top, right, bottom }) => [
    { at: left, from: top, to: bottom, facing: 1 },
    { at: right, from: top, to: bottom, facing: -1 },
  ]);
  across.push(...rules.filter((rule) => rule.horizontal).map(separatorOf));
  down.push(...joined(rules.filter((rule) => !rule.horizontal).map(separatorOf), UPRIGHT_BREAK_IN_POINTS));
  return { across: across.sort(byPosition), down: down.sort(byPosition) };
}

export function separatorsWithin({ across, down }: Separators, area: Rect): Separators {
  return {
    across: between(across, area.top, area.bottom).filter(({ from, to }) => to > area.left && from < area.right),
    down: between(down, area.left, area.right).filter(({ from, to }) => to > area.top && from < area.bottom),
  };
}

export function separatorsOutside({ across, down }: Separators, area: Rect): Separators {
  const { left, top, right, bottom } = padded(area, MEET_IN_POINTS);
  return {
    across: across.filter(({ at, from, to }) => at < top || at > bottom || from < left || to > right),
    down: down.filter(({ at, from, to }) => at < left || at > right || from < top || to > bottom),
  };
}

/** The separators of an ascending list that lie between two positions. */
export function between(separators: readonly Separator[], start: number, end: number): Separator[] {
  const found: Separator[] = [];
  let first = 0;
  for (let high = separators.length; first < high;) {
    const middle = (first + high) >> 1;
    if (separators[middle].at >= start) high = middle;
    else first = middle + 1;
  }
  for (let i = first; i < separators.length && separators[i].at <= end; i++) found.push(separators[i]);
  return found;
}

/** The share of a stretch that some separators run along. */
export function coverage(separators: readonly Separator[], start: number, end: number): number {
  let covered = 0;
  let reached = start;
  let lastFrom = -Infinity;
  for (let i = 0; i < separators.length; i++) {
    const { from, to } = separators[i];
    if (to <= start || from >= end) continue;
    if (from <= start && to >= end) return 1;
    if (from < lastFrom) return coverage(separators.toSorted(byStart), start, end);
    lastFrom = from;
    const stop = Math.min(to, end);
    if (stop <= reached) continue;
    covered += stop - Math.max(from, reached);
    reached = stop;
  }
  return covered / (end - start);
}

export function passes(separators: readonly Separator[], position: number): boolean {
  for (let i = 0; i < separators.length; i++)
    if (separators[i].from <= position && separators[i].to >= position) return true;
  return false;
}
