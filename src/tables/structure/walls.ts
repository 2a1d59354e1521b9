/** What is drawn along each edge of each slot of a grid. */
import { centreY, type Rect } from "../../geometry/rect.ts";
import { between, coverage, type Separator, type Separators } from "../separators.ts";
import type { Columns } from "./fit.ts";

export type Wall = Separator["evidence"] | undefined;

export const isDrawn = (walls: readonly Wall[]): boolean => walls.includes("rule");

export interface Walls {
  rowEdges: number[];
  /** `above[row][column]`, with one more row for the foot of the table. */
  above: Wall[][];
  /** `before[column][row]`, with one more column for its right side. */
  before: Wall[][];
}

function wallAt(separators: readonly Separator[], position: number): Wall {
  let wall: Wall;
  for (let i = 0; i < separators.length; i++) {
    const { from, to, evidence } = separators[i];
    if (from > position || to < position) continue;
    if (evidence === "rule") return evidence;
    wall = evidence;
  }
  return wall;
}

/** What some separators at one height draw over each column. */
function wallsAlong(separators: readonly Separator[], extents: readonly Rect[]): Wall[] {
  const walls: Wall[] = [];
  for (let column = 0; column < extents.length; column++) {
    const { left, right } = extents[column];
    const isCovered = separators.length > 0 && coverage(separators, left, right) > 0.6;
    walls.push(isCovered ? wallAt(separators, (left + right) / 2) : undefined);
  }
  return walls;
}

export function wallsOf(
  bands: readonly Rect[],
  columns: Columns,
  { across, down }: Separators,
  area: Rect,
  em: number,
): Walls {
  const { edges, extents, gutters } = columns;
  const inset = 0.35 * em;
  const rowEdges: number[] = [];
  const above: Wall[][] = [];
  for (let row = 0; row <= bands.length; row++) {
    const upper = row ? bands[row - 1] : undefined;
    const lower = bands.at(row);
    const rules = between(across, upper ? upper.bottom - inset : -Infinity, lower ? lower.top + inset : Infinity);
    const outer = lower ? area.top : area.bottom;
    const open = upper && lower ? (upper.bottom + lower.top) / 2 : outer;
    const edge = rules.length ? rules[lower ? rules.length - 1 : 0].at : open;
    rowEdges.push(row ? Math.max(rowEdges[row - 1], edge) : edge);
    above.push(wallsAlong(rules, extents));
  }
  const middles = bands.map(centreY);
  const sides = [
    between(down, edges[0] - em, extents[0].left),
    ...gutters.map((gutter) => gutter.separators),
    between(down, extents[extents.length - 1].right, edges[edges.length - 1] + em),
  ];
  return { rowEdges, above, before: sides.map((side) => middles.map((y) => wallAt(side, y))) };
}
