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

/** The most positions that lie within some distance of each other. */
function closestCount(positions: number[], distance: number): number {
  if (positions.every((position) => Math.abs(position - positions[0]) <= distance / 2)) return positions.length;
  const sorted = new Float64Array(positions).sort();
  let best = 0;
  for (let low = 0, high = 0; high < sorted.length; high++) {
    while (sorted[high] - sorted[low] > distance) low++;
    if (high - low >= best) best = high - low + 1;
  }
  return best;
}

/** How many of a column's cells start with a line that stands at one stop. */
function alignedCount(column: Placement[], em: number): number {
  const openings = column.map(({ chunks }) => chunks[0]);
  let best = 0;
  for (let stop = 0; stop < STOPS.length && best <= 0.9 * column.length; stop++)
    best = Math.max(best, closestCount(openings.map(STOPS[stop]), ALIGNED_IN_EMS * em));
  return best > 1 ? best : 0;
}

const slotCount = ({ top, bottom, first, last }: Placement): number => (bottom - top + 1) * (last - first + 1);

function ruledShares({ cells, walls: { above, before }, grid }: Structure): {
  ruledRows: number;
  ruledColumns: number;
} {
  let [upper, ruledBelow, leading, ruledAfter] = [0, 0, 0, 0];
  for (let i = 0; i < cells.length; i++) {
    const { top, bottom, first, last } = cells[i];
    if (bottom + 1 < grid.rowCount) {
      upper++;
      if (above[bottom + 1][first]) ruledBelow++;
    }
    if (last + 1 < grid.columnCount) {
      leading++;
      if (before[last + 1][top]) ruledAfter++;
    }
  }
  return { ruledRows: ruledBelow / (upper || 1), ruledColumns: ruledAfter / (leading || 1) };
}

/** The columns that a row's cells start in, as a key. */
function patternOf(row: Placement[]): number {
  let key = 0;
  for (let i = 0; i < row.length; i++) key = (31 * key + row[i].first + 1) & 0xffffff;
  return key;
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
  const patterns = new Set(byRow.map(patternOf));
  const isOpen = ({ top, bottom, first, last }: Placement): boolean =>
    !(walls.above[bottom + 1][first] && walls.before[first][top] && walls.before[last + 1][top]);
  const isOpenGap = (cell: Placement): boolean =>
    !cell.chunks.length &&
    cell.top >= headerRows &&
    (cell.first === 0 || byRow[cell.top].length > 1) &&
    (isOpen(cell) || !walls.above[cell.top][cell.first]);
  const { ruledRows, ruledColumns } = ruledShares(structure);
  const spanning = cells.filter(({ top, bottom, first, last }) => top < bottom || first < last);
  const isOpenSpan = (cell: Placement): boolean =>
    cell.top >= headerRows && cell.last - cell.first < columnCount - 1 && isOpen(cell);
  const startsInColumn = (column: Placement[], index: number): boolean =>
    column.length > 0 || cells.some(({ first }) => first === index);
  return {
    rows: rowCount,
    columns: byColumn.filter(startsInColumn).length,
    headerRows,
    fullRows: countOf(byRow, (row) => row.length > 1),
    filled: (cells.length - spanning.length + sumOf(spanning, slotCount)) / (rowCount * columnCount),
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
    spans: spanning.length / cells.length,
    wrappedCells: shareOf(cells, (cell) => cell.chunks.length > 1),
    openSpans: countOf(spanning, isOpenSpan) / (body.length || 1),
    openGaps: cells.length < structure.cells.length ? shareOf(structure.cells, isOpenGap) : 0,
    wrappedHeadings:
      headerRows && shareOf(head, (cell) => cell.chunks.length > 1 && cell.first === cell.last && isOpen(cell)),
  };
}
