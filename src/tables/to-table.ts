/** Writes an accepted structure down as a table of the document model. */
import { contains, emptyRect, extend, type Rect } from "../geometry/rect.ts";
import { rankIn, shareOf, sumOf } from "../geometry/series.ts";
import type { Observations } from "../model/common.ts";
import { displayBox, hexColour, rounded } from "../model/display.ts";
import type { Colour } from "../model/marks.ts";
import type { Cell, Table } from "../model/table.ts";
import type { Page } from "../page/types.ts";
import { contentOf } from "./cell-content.ts";
import { chunksIn, isUnsure, isValue, markCount } from "./chunks.ts";
import { confidenceIn } from "./judge/confidence.ts";
import type { Observed } from "./judge/observe.ts";
import type { Structure } from "./structure/build.ts";
import type { Placement } from "./structure/grid.ts";
import { indentLevels, type RowRole, rowRoles } from "./structure/roles.ts";
import type { Wall } from "./structure/walls.ts";
import type { PageTable } from "./types.ts";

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
): (Colour | undefined)[] {
  const middles = (ends: number[]): number[] => ends.slice(1).map((end, index) => (ends[index] + end) / 2);
  const [xs, ys] = [middles(edges), middles(rowEdges)];
  const shades = new Array<Colour | undefined>(xs.length * ys.length).fill(undefined);
  for (const fill of page.fills) {
    if (contains(fill, proposal, 1)) continue;
    const [first, end] = [rankIn(xs, fill.left), rankIn(xs, fill.right)];
    for (let row = rankIn(ys, fill.top); ys[row] < fill.bottom; row++) {
      shades.fill(fill.colour === WHITE ? undefined : fill.colour, row * xs.length + first, row * xs.length + end);
    }
  }
  return shades;
}

const bordersOf = (above: Wall, right: Wall, below: Wall, left: Wall): string =>
  (above === "rule" ? "t" : "") +
  (right === "rule" ? "r" : "") +
  (below === "rule" ? "b" : "") +
  (left === "rule" ? "l" : "");

function cellRole(cell: Placement, rowRole: RowRole, hasLabels: boolean): Cell["role"] {
  if (rowRole === "header") return "column-header";
  if (rowRole !== "data") return rowRole;
  return cell.first === 0 && hasLabels ? "row-header" : "data";
}

/** Two columns with no header, whose left one names what the right one holds. */
function isKeyValue({ grid, headerRows }: Structure, labels: Placement[]): boolean {
  return grid.columnCount === 2 && headerRows === 0 && shareOf(labels, (label) => !isValue(label.chunks[0])) > 0.7;
}

function cellsOf(structure: Structure, page: Page, rows: Placement[][], labels: Placement[]): Cell[] {
  const { grid, columns, walls, headerRows, proposal, em, doubts } = structure;
  const roles = rowRoles(rows, headerRows, grid.columnCount);
  const hasLabels = grid.columnCount > 1 && shareOf(labels, ({ chunks: [{ shape }] }) => shape !== "number") > 0.5;
  const indents = indentLevels(labels, em);
  const shades = shadesOf(structure, page);
  const doubtfulRows = new Set(proposal.source === "decision" ? [] : doubts.map((y) => rankIn(walls.rowEdges, y) - 1));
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
    const cell: Cell = {
      text: content.text,
      row: top,
      column: first,
      rowSpan: bottom - top + 1,
      columnSpan: last - first + 1,
      role: cellRole(placed, roles[top], hasLabels),
      places: [{ page: page.number, box: displayBox(page, rect) }],
      right: proposal.columnEdges && right !== "rule" ? "decision" : (right ?? "space"),
      below: below ?? "space",
      borders: bordersOf(walls.above[top][first], right, below, walls.before[first][top]),
    };
    const shade = shades[top * grid.columnCount + first];
    const isMisread = chunks.some(isUnsure);
    if (content.styles) cell.styles = content.styles;
    if (content.parts) cell.parts = content.parts;
    if (shade !== undefined) cell.shading = hexColour(shade);
    if (first === 0 && indents.has(placed)) cell.indent = indents.get(placed);
    if (isMisread || (chunks.length > 0 && doubtfulRows.has(top))) cell.doubtful = true;
    return cell;
  });
}

function columnTextsOf({ grid, cells, headerRows }: Structure): Rect[] {
  const bounds = Array.from({ length: grid.columnCount }, emptyRect);
  for (const { top, first, last, chunks } of cells) {
    if (first === last && top >= headerRows) for (const chunk of chunks) extend(bounds[first], chunk);
  }
  return bounds;
}

/** `bounds` is its area in the frame of the whole page, which differs from `page` for a sideways table. */
export function toPageTable(structure: Structure, seen: Observed, page: Page, bounds: Rect): PageTable {
  const { grid, columns, headerRows, proposal, em } = structure;
  const rows: Placement[][] = structure.bands.map(() => []);
  for (const cell of structure.cells) if (cell.chunks.length) rows[cell.top].push(cell);
  const labels = rows.slice(headerRows).flatMap(([cell]) => (cell?.last === 0 ? [cell] : []));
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
    cells: cellsOf(structure, page, rows, labels),
  };
  const doubtfulEdges = columns.gutters.flatMap(({ left, right, support, crossings }, index) =>
    proposal.source !== "decision" && (crossings > support / 3 || (support < 3 && right - left < em))
      ? [index + 1]
      : [],
  );
  if (doubtfulEdges.length) table.doubtfulEdges = doubtfulEdges;
  const { left, top, right, bottom } = bounds;
  const rowMarks = rows.map((row) => sumOf(chunksIn(row), markCount));
  return {
    left,
    top,
    right,
    bottom,
    table,
    columnEdges: columns.edges,
    rowEdges: structure.walls.rowEdges,
    columnTexts: columnTextsOf(structure),
    rowMarks,
    textSize: em,
  };
}
