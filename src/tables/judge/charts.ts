/** Finds the bars and scales of charts. Their labels stand in rows and columns, and their grid lines cross as a table's do. */
import {
  boundsOf,
  contains,
  heightOf,
  holdsCentre,
  overlapX,
  overlapY,
  type Rect,
  touches,
  widthOf,
} from "../../geometry/rect.ts";
import { clusterBy, concatMap, rankIn, runsOf, shareOf } from "../../geometry/series.ts";
import type { Fill, Page, Phrase, Rule } from "../../page/types.ts";
import { phrasesBetween } from "../nearby.ts";

const MIN_BARS = 3;
/** A page with more is a mosaic or a heat map, and comparing them all would take quadratic time. */
const MAX_FILLS = 2000;
const MAX_PLOT_HEIGHT_IN_EMS = 20;
const MIN_TICKS = 4;
const MAX_TICK_GAP_IN_EMS = 2;
const SAME_IN_POINTS = 1.2;
/** Shading that its text fills further than this only highlights it. */
const MAX_TEXT_IN_BAR_LENGTHS = 0.8;

/** One way that bars can lie. */
interface Direction {
  thickness: (rect: Rect) => number;
  length: (rect: Rect) => number;
  /** The end that stands on the axis. */
  foot: (rect: Rect) => number;
  /** The side that comes first along the axis. */
  side: (rect: Rect) => number;
  overlapAlongAxis: (a: Rect, b: Rect) => number;
}

const DIRECTIONS: Direction[] = [
  {
    thickness: widthOf,
    length: heightOf,
    foot: ({ bottom }) => bottom,
    side: ({ left }) => left,
    overlapAlongAxis: overlapX,
  },
  {
    thickness: heightOf,
    length: widthOf,
    foot: ({ left }) => left,
    side: ({ top }) => top,
    overlapAlongAxis: overlapY,
  },
];

/** Shaded cells end where their neighbours do, or run on into them. Bars stand apart on one axis, each as long as its own figure. */
function areBars(fills: Fill[], { length, side, overlapAlongAxis }: Direction, page: Page): boolean {
  if (fills.length < MIN_BARS || fills.every((fill) => length(fill) === length(fills[0]))) return false;
  const inOrder = fills.toSorted((a, b) => side(a) - side(b));
  const standApart = inOrder.some(
    (fill, index) => index > 0 && overlapAlongAxis(fill, inOrder[index - 1]) < -SAME_IN_POINTS,
  );
  const lengths = clusterBy(fills, length, SAME_IN_POINTS / 2).length;
  if (!standApart || lengths < Math.max(MIN_BARS, 0.3 * fills.length)) return false;
  const isShading = (fill: Fill): boolean =>
    page.fills.some(
      (other) =>
        other !== fill &&
        other.colour === fill.colour &&
        touches(other, fill, SAME_IN_POINTS) &&
        overlapAlongAxis(other, fill) > SAME_IN_POINTS &&
        !contains(other, fill, SAME_IN_POINTS),
    ) ||
    page.phrases.some((phrase) => holdsCentre(fill, phrase) && length(phrase) > MAX_TEXT_IN_BAR_LENGTHS * length(fill));
  return shareOf(inOrder.slice(0, 12), isShading) < 0.3;
}

/** How much of an area's width or height bars stand along. */
export function barShare(area: Rect, page: Page): number {
  if (page.fills.length < MIN_BARS || page.fills.length > MAX_FILLS) return 0;
  const shares = concatMap(DIRECTIONS, (direction) => {
    const { thickness, foot, overlapAlongAxis } = direction;
    const inLine = page.fills.filter((fill) => overlapAlongAxis(fill, area) > -2 * thickness(fill));
    return clusterBy(inLine, thickness, SAME_IN_POINTS).map((alike) => {
      if (alike.length < MIN_BARS) return 0;
      const near = alike.filter((fill) => overlapX(fill, area) > 0 && overlapY(fill, area) > 0);
      if (!near.length) return 0;
      // Of stacked bars, only the first stand on the axis.
      const areCharted = clusterBy(alike, foot, SAME_IN_POINTS).some((fills) => areBars(fills, direction, page));
      return areCharted ? overlapAlongAxis(boundsOf(near), area) / thickness(area) : 0;
    });
  });
  return Math.max(0, ...shares);
}

/** A figure at the end of a line. A table's figures stand between its lines. */
interface Tick {
  label: Phrase;
  line: Rule;
  value: number;
}

function ticksNear(area: Rect, page: Page, em: number): Tick[] {
  const ticks: Tick[] = [];
  const reach = MAX_PLOT_HEIGHT_IN_EMS * em;
  const lines = page.rules.filter(
    ({ horizontal, top }) => horizontal && top > area.top - reach && top < area.bottom + reach,
  );
  if (lines.length < MIN_TICKS) return ticks;
  const labels = phrasesBetween(page, area.top - reach, area.bottom + reach + em);
  const baselines = labels.map(({ baseline }) => baseline);
  for (const line of lines) {
    for (let i = rankIn(baselines, line.top + 0.1 * em); baselines[i] <= line.bottom + 0.6 * em; i++) {
      const label = labels[i];
      const gap = line.left - label.right;
      if (gap < 0 || gap > MAX_TICK_GAP_IN_EMS * em) continue;
      const value = Number.parseFloat(label.text.replace(/[−–]/, "-").replace(/[^\d.-]/g, ""));
      if (!Number.isNaN(value)) ticks.push({ label, line, value });
    }
  }
  return ticks;
}

/** How much of an area's height lies beside or in a plot, whose scale has figures that fall at even distances. */
export function scaleShare(area: Rect, page: Page, em: number): number {
  const near = ticksNear(area, page, em);
  if (near.length < MIN_TICKS) return 0;
  const scales = concatMap(
    clusterBy(near, ({ line }) => line.left, SAME_IN_POINTS),
    (ticks) =>
      runsOf(
        ticks.sort((a, b) => a.line.top - b.line.top),
        (above, tick) => tick.value < above.value,
      ),
  );
  const shares = scales.map((ticks) => {
    const steps = ticks.slice(1).map(({ line }, index) => line.top - ticks[index].line.top);
    if (ticks.length < MIN_TICKS || Math.max(...steps) - Math.min(...steps) > SAME_IN_POINTS) return 0;
    const plot = boundsOf(concatMap(ticks, ({ label, line }): Rect[] => [label, line]));
    return overlapX(plot, area) > 0 ? overlapY(plot, area) / heightOf(area) : 0;
  });
  return Math.max(0, ...shares);
}
