/** Finds the areas that separators mark out: grids of crossing lines, and stacks of lines of one width. */
import { connectedGroups } from "../../geometry/connect.ts";
import { boundsOf, heightOf, type Rect, widthOf } from "../../geometry/rect.ts";
import { countOf, rankIn } from "../../geometry/series.ts";
import type { Line } from "../chunks.ts";
import { between, coverage, lengthOf, type Separator, type Separators } from "../separators.ts";
import { holdsRows } from "./bands.ts";

export interface Frame extends Rect {
  /** Upright separators divide it, or close the sides of many ruled rows. */
  gridded: boolean;
  /** Rules close both of its sides. */
  boxed: boolean;
}

/** Typesetters leave a gap of a third of an em where an upright rule meets a heavy one. */
const REACH_IN_EMS = 0.4;
const SAME_END_IN_EMS = 0.5;
export const MIN_ROWS_IN_ONE_COLUMN = 4;
const SIDE_SLACK_IN_POINTS = 4;

export const hasSide = (area: Rect, down: readonly Separator[], x: number): boolean =>
  coverage(between(down, x - SIDE_SLACK_IN_POINTS, x + SIDE_SLACK_IN_POINTS), area.top, area.bottom) > 0.8;

const frameOf = ({ left, top, right, bottom }: Rect, gridded: boolean, boxed: boolean): Frame => ({
  left,
  top,
  right,
  bottom,
  gridded,
  boxed,
});

const rectAcross = ({ at, from, to }: Separator): Rect => ({ left: from, top: at, right: to, bottom: at });

const rectDown = ({ at, from, to }: Separator): Rect => ({ left: at, top: from, right: at, bottom: to });

function gridsOf({ across, down }: Separators, em: number): Frame[] {
  if (!down.length) return [];
  const reach = REACH_IN_EMS * em;
  const uprights = down.filter(({ evidence }) => evidence === "rule");
  const levels = across.map((separator) => separator.at);
  const groups = connectedGroups(across.map(rectAcross).concat(down.map(rectDown)), (link) => {
    down.forEach(({ at, from, to }, index) => {
      for (let i = rankIn(levels, from - reach); i < across.length && levels[i] <= to + reach; i++) {
        if (across[i].from - reach <= at && across[i].to + reach >= at) link(i, across.length + index);
      }
    });
  });
  const grids: Frame[] = [];
  for (const group of groups.filter(({ length }) => length > 1)) {
    const bounds = boundsOf(group);
    const divides = ({ left, top, bottom }: Rect): boolean =>
      bottom - top > 0.7 * em && left > bounds.left + em && left < bounds.right - em;
    const boxed = group.length > 3 && hasSide(bounds, uprights, bounds.left) && hasSide(bounds, uprights, bounds.right);
    const isLadder =
      boxed && countOf(group, (stroke) => widthOf(stroke) > 0.95 * widthOf(bounds)) > MIN_ROWS_IN_ONE_COLUMN;
    if (isLadder || group.some(divides)) grids.push(frameOf(bounds, true, boxed));
  }
  return grids;
}

export function framesOf(separators: Separators, lines: readonly Line[], em: number): Frame[] {
  const grids = gridsOf(separators, em);
  const inGrid = ({ at, from, to }: Separator): boolean =>
    grids.some(
      (grid) =>
        at >= grid.top && at <= grid.bottom && from >= grid.left && to <= grid.right && to - from > 0.5 * widthOf(grid),
    );
  const levels = separators.across.filter(
    (separator) => separator.evidence === "rule" && lengthOf(separator) > 5 * em && !inGrid(separator),
  );
  const parts = grids
    .concat(levels.map((level) => frameOf(rectAcross(level), false, false)))
    .sort((a, b) => a.top - b.top);
  const slack = SAME_END_IN_EMS * em;
  const stacks = connectedGroups(parts, (link) => {
    parts.forEach((upper, index) => {
      for (let next = index + 1; next < parts.length; next++) {
        const lower = parts[next];
        if (Math.abs(lower.left - upper.left) > slack || Math.abs(lower.right - upper.right) > slack) continue;
        const band = { left: upper.left, top: upper.bottom, right: upper.right, bottom: lower.top };
        // A box as tall as a whole table is one; a low one may be only the header of rows below.
        const isWhole = (part: Frame): boolean => part.boxed && heightOf(part) > 5 * em;
        const isClosed = (upper.boxed && lower.boxed) || isWhole(upper) || isWhole(lower);
        if (holdsRows(band, lines, em, isClosed)) link(index, next);
        break;
      }
    });
  });
  return stacks
    .filter((stack) => stack.length > 1 || stack[0].gridded)
    .map((stack) =>
      frameOf(
        boundsOf(stack),
        stack.some((part) => part.gridded),
        stack.every((part) => part.boxed),
      ),
    )
    .filter((frame) => heightOf(frame) > 0.7 * em);
}
