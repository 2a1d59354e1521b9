/** Writes an accepted structure down as a table of the document model. */
import { boundsOf, contains, type Rect } from "../geometry/rect.ts";
import { concatMap, rankIn, shareOf } from "../geometry/series.ts";
import type { Observations } from "../model/common.ts";
import { displayBox, hexColour, rounded } from "../model/display.ts";
import type { Cell, Table } from "../model/table.ts";
import type { Page } from "../page/types.ts";
import { contentOf } from "./cell-content.ts";
import { chunksIn, isUnsure, markCount } from "./chunks.ts";
import { confidenceIn } from "./judge/confidence.ts";
import type { Candidate, Observed } from "./judge/observe.ts";
import type { Structure } from "./structure/build.ts";
import { holdsValue, type Placement } from "./structure/grid.ts";
import { indentLevels, type RowRole, rowRoles } from "./structure/roles.ts";
import type { Wall } from "./structure/walls.ts";
import type { PageTable } from "./types.ts";
import { addValues } from "./values/values.ts";

const WHITE = 0xffffff;

export function observationsOf(seen: Observed): Observations {
  const observations: Observations = { ...seen };
  for (const name in observations) observations[name] = rounded(observations[name]);
  return observations;
}

/** The colour at the middle of each slot, by row and then column. */
function shadesOf(
  { columns: { edges }, walls: { rowEdges }, proposal }: Structure,
  page: Page,
): (string | undefined)[] | undefined {
  if (!page.fills.length) return undefined;
  const middles = (ends: number[]): number[] => ends.slice(1).map((end, index) => (ends[index] + end) / 2);
  const [xs, ys] = [middles(edges), middles(rowEdges)];
  const shades = new Array<string | undefined>(xs.length * ys.length).fill(undefined);
  for (const fill of page.fills) {
    if (fill.bottom < proposal.top || fill.top > proposal.bottom || contains(fill, proposal, 1)) continue;
    const first = rankIn(xs, fill.left);
    const end = rankIn(xs, fill.right);
    const shade = fill.colour === WHITE ? undefined : hexColour(fill.colour);
    for (let row = rankIn(ys, fill.top); ys[row] < fill.bottom; row++) {
      shades.fill(shade, row * xs.length + first, row * xs.length + end);
    }
  }
  return shades;
}

/** By the sum of 1 for a rule on top, 2 on the right, 4 at the bottom and 8 on the left. */
const BORDERS = Array.from({ length: 16 }, (_, sides) => [..."trbl"].filter((_, side) => sides & (1 << side)).join(""));

const bordersOf = (above: Wall, right: Wall, below: Wall, left: Wall): string =>
  BORDERS[
    (above === "rule" ? 1 : 0) + (right === "rule" ? 2 : 0) + (below === "rule" ? 4 : 0) + (left === "rule" ? 8 : 0)
  ];

function cellRole(cell: Placement, rowRole: RowRole, hasLabels: boolean): Cell["role"] {
  if (rowRole === "header") return "column-header";
  if (rowRole !== "data") return rowRole;
  return cell.first === 0 && hasLabels ? "row-header" : "data";
}

/** Two columns with no header, whose left one names what the right one holds. */
function isKeyValue({ grid, headerRows }: Structure, labels: Placement[]): boolean {
  return grid.columnCount === 2 && headerRows === 0 && shareOf(labels, (label) => !holdsValue(label)) > 0.7;
}

function cellsOf(structure: Structure, seen: Observed, page: Page, rows: Placement[][], labels: Placement[]): Cell[] {
  const { grid, columns, walls, headerRows, proposal, em, doubts } = structure;
  const roles = rowRoles(rows, headerRows, grid.columnCount);
  const hasLabels = grid.columnCount > 1 && shareOf(labels, ({ chunks }) => chunks[0].shape !== "number") > 0.5;
  const indents = indentLevels(labels, em);
  const shades = shadesOf(structure, page);
  const doubtfulRows = new Set(proposal.source === "decision" ? [] : doubts.map((y) => rankIn(walls.rowEdges, y) - 1));
  const mayDoubt = doubtfulRows.size > 0 || seen.unsureText > 0;
  return structure.cells.map((placed) => {
    const { top, bottom, first, last, chunks } = placed;
    const rect = {
      left: columns.edges[first],
      top: walls.rowEdges[top],
      right: columns.edges[last + 1],
      bottom: walls.rowEdges[bottom + 1],
    };
    const right = walls.before[last + 1][top];
    const below = walls.above[bottom + 1][first];
    const content = contentOf(chunks);
    const place = { page: page.number, box: displayBox(page, rect) };
    const cell: Cell = {
      text: content.text,
      row: top,
      column: first,
      rowSpan: bottom - top + 1,
      columnSpan: last - first + 1,
      role: cellRole(placed, roles[top], hasLabels),
      places: [place],
      right: proposal.columnEdges && right !== "rule" ? "decision" : (right ?? "space"),
      below: below ?? "space",
      borders: bordersOf(walls.above[top][first], right, below, walls.before[first][top]),
    };
    const shade = shades?.[top * grid.columnCount + first];
    if (content.styles) cell.styles = content.styles;
    if (content.parts) cell.parts = content.parts;
    if (shade) cell.shading = shade;
    if (first === 0 && indents.has(placed)) cell.indent = indents.get(placed);
    if (mayDoubt && (chunks.some(isUnsure) || (chunks.length > 0 && doubtfulRows.has(top)))) cell.doubtful = true;
    return cell;
  });
}

/** `bounds` is its area in the frame of the whole page, which differs from `page` for a sideways table. */
export function toPageTable({ structure, sorted, seen }: Candidate, page: Page, bounds: Rect): PageTable {
  const { grid, columns, headerRows, proposal, em } = structure;
  const { byRow: rows, byColumn } = sorted;
  const labels = byColumn[0];
  const table: Table = {
    id: "",
    kind:
      (seen.ruledColumns > 0.5 || grid.columnCount === 1) && (seen.ruledRows > 0.5 || grid.rowCount === 1)
        ? "lattice"
        : "stream",
    purpose: isKeyValue(structure, labels) ? "key-value" : "data",
    rowCount: grid.rowCount,
    columnCount: grid.columnCount,
    headerRows,
    confidence: proposal.source === "decision" ? 1 : rounded(confidenceIn(seen)),
    observations: observationsOf(seen),
    fragments: [{ id: "", page: page.number, box: displayBox(page, proposal), firstRow: 0, rowCount: grid.rowCount }],
    cells: cellsOf(structure, seen, page, rows, labels),
  };
  const doubtfulEdges = concatMap(columns.gutters, ({ left, right, support, crossings }, index) =>
    proposal.source !== "decision" && (crossings > support / 3 || (support < 3 && right - left < em))
      ? [index + 1]
      : [],
  );
  if (doubtfulEdges.length) table.doubtfulEdges = doubtfulEdges;
  addValues(table);
  const { left, top, right, bottom } = bounds;
  const rowMarks = rows.map((row) => markCount(chunksIn(row)));
  return {
    left,
    top,
    right,
    bottom,
    table,
    columnEdges: columns.edges,
    rowEdges: structure.walls.rowEdges,
    columnTexts: byColumn.map((cells) => boundsOf(chunksIn(cells))),
    rowMarks,
    textSize: em,
  };
}
