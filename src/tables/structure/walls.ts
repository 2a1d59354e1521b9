/** What is drawn along each edge of each slot of a grid. */
import { centreX, centreY, type Rect } from "../../geometry/rect.ts";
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
  for (const { from, to, evidence } of separators) {
    if (from > position || to < position) continue;
    if (evidence === "rule") return evidence;
    wall = evidence;
  }
  return wall;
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
    const [upper, lower] = [bands[row - 1], bands[row]];
    const rules = between(across, upper ? upper.bottom - inset : -Infinity, lower ? lower.top + inset : Infinity);
    const outer = lower ? area.top : area.bottom;
    const open = upper && lower ? (upper.bottom + lower.top) / 2 : outer;
    rowEdges.push(Math.max(rowEdges[row - 1] ?? -Infinity, (lower ? rules.at(-1) : rules[0])?.at ?? open));
    above.push(
      extents.map((extent) =>
        coverage(rules, extent.left, extent.right) > 0.6 ? wallAt(rules, centreX(extent)) : undefined,
      ),
    );
  }
  const sides = [
    between(down, edges[0] - em, extents[0].left),
    ...gutters.map((gutter) => gutter.separators),
    between(down, extents[extents.length - 1].right, edges[edges.length - 1] + em),
  ];
  return { rowEdges, above, before: sides.map((side) => bands.map((band) => wallAt(side, centreY(band)))) };
}
