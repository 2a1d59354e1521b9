/** Observations of a candidate's geometry: its rules, alignment, gutters and spans. */
import { centreX, heightOf } from "../../geometry/rect.ts";
import { countOf, shareOf, sumOf } from "../../geometry/series.ts";
import type { Chunk } from "../chunks.ts";
import type { Structure } from "../structure/build.ts";
import type { Placement } from "../structure/grid.ts";
import { enclosingTag } from "../tags.ts";
import type { SortedCells } from "./sorted-cells.ts";

export interface GridObservations {
  rows: number;
  columns: number;
  headerRows: number;
  /** Rows with text in two cells or more. */
  fullRows: number;
  filled: number;
  /** Rows that fill the same columns as another row does. */
  recurringRows: number;
  /** Its first or last row is one text, which may be a title or a note. */
  loneEndRow: number;
  doubtfulRows: number;
  /** Rules or shading mark out its area. */
  framed: number;
  /** Rows that the PDF tags as rows. Where crossing rules give many rows, its tags are not read. */
  tagged: number;
  /** Of the inner boundaries, those that a rule or a change of shade runs along. */
  ruledRows: number;
  ruledColumns: number;
  /** A rule or a change of shade runs under the whole of a header that names two columns or more. */
  ruledHeader: number;
  /** Text that stands at its column's commonest stop: left, right, centre or decimal point. */
  alignment: number;
  /** Lines whose baseline is shared across columns. */
  sharedBaselines: number;
  narrowestGutterInEms: number;
  /** Lines that run through a gutter. */
  gutterCrossings: number;
  /** The height of the table that is blank, beyond normal leading. */
  looseness: number;
  spans: number;
  wrappedCells: number;
  /** Spanning cells of the body, and headings in several lines, that no rules enclose. */
  openSpans: number;
  wrappedHeadings: number;
  /** Empty slots of the body, other than those beside a section's label. A span may have been missed there. */
  openGaps: number;
}

const ALIGNED_IN_EMS = 0.4;
const NORMAL_LEADING_IN_EMS = 1.8;

const decimalPoint = ({ text, right, size }: Chunk): number =>
  right - (/[.,]\d*\D*$/.exec(text)?.[0].length ?? 0) * 0.5 * size;

const STOPS = [(chunk: Chunk): number => chunk.left, (chunk: Chunk): number => chunk.right, centreX, decimalPoint];

/** How many of a column's cells start with a line that stands at one stop. */
function alignedCount(column: Placement[], em: number): number {
  const positions = new Float64Array(column.length);
  let best = 0;
  for (let stop = 0; stop < STOPS.length && best <= 0.9 * column.length; stop++) {
    for (let index = 0; index < column.length; index++) positions[index] = STOPS[stop](column[index].chunks[0]);
    positions.sort();
    for (let low = 0, high = 0; high < positions.length; high++) {
      while (positions[high] - positions[low] > ALIGNED_IN_EMS * em) low++;
      best = Math.max(best, high - low + 1);
    }
  }
  return best > 1 ? best : 0;
}

const slotCount = ({ top, bottom, first, last }: Placement): number => (bottom - top + 1) * (last - first + 1);

function ruledShares({ cells, walls, grid }: Structure): { ruledRows: number; ruledColumns: number } {
  const upper = cells.filter((cell) => cell.bottom < grid.rowCount - 1);
  const leading = cells.filter((cell) => cell.last < grid.columnCount - 1);
  return {
    ruledRows: shareOf(upper, (cell) => !!walls.above[cell.bottom + 1][cell.first]),
    ruledColumns: shareOf(leading, (cell) => !!walls.before[cell.last + 1][cell.top]),
  };
}

export function observeGrid(
  structure: Structure,
  { cells, head, body, byRow, byColumn }: SortedCells,
): GridObservations {
  const { proposal, headerRows, walls, em } = structure;
  const { rowCount, columnCount } = structure.grid;
  const spaced = structure.columns.gutters.filter((gutter) => !gutter.separators.length);
  const support = sumOf(spaced, (gutter) => gutter.support);
  const stacks = byColumn.filter((column) => column.length > 1);
  const stacked = sumOf(stacks, (column) => column.length);
  const patterns = new Set(byRow.map((row) => row.map((cell) => cell.first).join()));
  const isOpen = ({ top, bottom, first, last }: Placement): boolean =>
    !(walls.above[bottom + 1][first] && walls.before[first][top] && walls.before[last + 1][top]);
  const isOpenGap = (cell: Placement): boolean =>
    !cell.chunks.length &&
    cell.top >= headerRows &&
    (cell.first === 0 || byRow[cell.top].length > 1) &&
    (isOpen(cell) || !walls.above[cell.top][cell.first]);
  const { ruledRows, ruledColumns } = ruledShares(structure);
  return {
    rows: rowCount,
    columns: new Set(cells.map((cell) => cell.first)).size,
    headerRows,
    fullRows: countOf(byRow, (row) => row.length > 1),
    filled: sumOf(cells, slotCount) / (rowCount * columnCount),
    recurringRows: 1 - (patterns.size - 1) / rowCount,
    loneEndRow: Number([byRow[0], byRow[rowCount - 1]].some((row) => row.length === 1 && row[0].first === 0)),
    doubtfulRows: structure.doubts.length,
    framed: Number(proposal.source === "grid" || proposal.source === "stack"),
    tagged:
      proposal.source === "grid" && rowCount > 3
        ? 0
        : shareOf(byRow, (row) => row.length > 0 && !!enclosingTag(row[0].chunks[0], "TR")),
    ruledRows,
    ruledColumns,
    ruledHeader: Number(
      headerRows > 0 && head.length > 1 && headerRows < rowCount && !walls.above[headerRows].includes(undefined),
    ),
    alignment: sumOf(stacks, (column) => alignedCount(column, em)) / (stacked || 1),
    sharedBaselines: shareOf(proposal.lines, (line) => line.chunks.length > 1),
    narrowestGutterInEms: Math.min(9, ...spaced.map(({ left, right }) => (right - left) / em)),
    gutterCrossings: sumOf(spaced, (gutter) => gutter.crossings) / (support || 1),
    looseness: Math.max(0, 1 - (proposal.lines.length * NORMAL_LEADING_IN_EMS * em) / heightOf(proposal)),
    spans: shareOf(cells, (cell) => slotCount(cell) > 1),
    wrappedCells: shareOf(cells, (cell) => cell.chunks.length > 1),
    openSpans: shareOf(body, (cell) => slotCount(cell) > 1 && cell.last - cell.first < columnCount - 1 && isOpen(cell)),
    openGaps: shareOf(structure.cells, isOpenGap),
    wrappedHeadings:
      headerRows && shareOf(head, (cell) => cell.chunks.length > 1 && cell.first === cell.last && isOpen(cell)),
  };
}
