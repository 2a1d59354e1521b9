/** Finds the bars of charts. Their labels stand in rows and columns, and their grid lines cross as a table's do. */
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
import { clusterBy, concatMap, shareOf } from "../../geometry/series.ts";
import type { Fill, Page } from "../../page/types.ts";

const MIN_BARS = 3;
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
  if (fills.length < MIN_BARS) return false;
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
  if (page.fills.length < MIN_BARS) return 0;
  const shares = concatMap(DIRECTIONS, (direction) => {
    const { thickness, foot, overlapAlongAxis } = direction;
    const inLine = page.fills.filter((fill) => overlapAlongAxis(fill, area) > -2 * thickness(fill));
    return clusterBy(inLine, thickness, SAME_IN_POINTS).map((alike) => {
      const near = alike.filter((fill) => overlapX(fill, area) > 0 && overlapY(fill, area) > 0);
      if (!near.length) return 0;
      // Of stacked bars, only the first stand on the axis.
      const areCharted = clusterBy(alike, foot, SAME_IN_POINTS).some((fills) => areBars(fills, direction, page));
      return areCharted ? overlapAlongAxis(boundsOf(near), area) / thickness(area) : 0;
    });
  });
  return Math.max(0, ...shares);
}
