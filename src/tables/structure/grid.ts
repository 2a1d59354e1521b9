/** The grid that cells are placed in. Whatever is merged, its cells stay rectangles that do not overlap. */
import type { Rect } from "../../geometry/rect.ts";
import { type Chunk, isValue } from "../chunks.ts";
import type { Entry } from "./fit.ts";

/** A range of rows and columns, ends included. */
export interface Block {
  top: number;
  bottom: number;
  first: number;
  last: number;
}

export interface Placement extends Block {
  chunks: Chunk[];
}

export interface Rows {
  /** The bounds of each row's text. */
  bands: Rect[];
  placements: Placement[];
  /** The heights of lines that might as well have started a row as not. */
  doubts: number[];
}

export interface Grid {
  rowCount: number;
  columnCount: number;
  /** By row, then column. A cell that spans is the same object in each of its slots. */
  slots: (Placement | undefined)[];
}

export const placementsOf = (entries: readonly Entry[], top: number, bottom: number): Placement[] =>
  entries.map(({ first, last, chunk }) => ({ top, bottom, first, last, chunks: [chunk] }));

export const holdsValue = ({ chunks }: Placement): boolean => isValue(chunks[0]);

export const cellAt = (grid: Grid, row: number, column: number): Placement | undefined =>
  grid.slots[row * grid.columnCount + column];

export function cellsIn({ slots, columnCount }: Grid, { top, bottom, first, last }: Block): Placement[] {
  const cells: Placement[] = [];
  for (let row = top; row <= bottom; row++) {
    for (let column = first; column <= last; column++) {
      const cell = slots[row * columnCount + column];
      if (cell && (row === top || row === cell.top) && (column === first || column === cell.first)) cells.push(cell);
    }
  }
  return cells;
}

/** Puts a cell in the grid. It takes in every cell that it overlaps. */
export function place(grid: Grid, cell: Placement): void {
  const { slots, columnCount } = grid;
  const slot = cell.top * columnCount + cell.first;
  if (cell.top === cell.bottom && cell.first === cell.last && !slots[slot]) {
    slots[slot] = cell;
    return;
  }
  const absorbed: Placement[] = [];
  for (let grew = true; grew;) {
    grew = false;
    for (let row = cell.top; row <= cell.bottom; row++) {
      for (let column = cell.first; column <= cell.last; column++) {
        const other = slots[row * columnCount + column];
        slots[row * columnCount + column] = cell;
        if (!other || other === cell || absorbed.includes(other)) continue;
        absorbed.push(other);
        cell.chunks = other.chunks.concat(cell.chunks);
        cell.top = Math.min(cell.top, other.top);
        cell.bottom = Math.max(cell.bottom, other.bottom);
        cell.first = Math.min(cell.first, other.first);
        cell.last = Math.max(cell.last, other.last);
        grew = true;
      }
    }
  }
}

export const merge = (grid: Grid, { top, bottom, first, last }: Block): void =>
  place(grid, { top, bottom, first, last, chunks: [] });

/** Every cell once, by row and then column, with an empty cell for each free slot. */
export function tiling({ rowCount, columnCount, slots }: Grid): Placement[] {
  const cells: Placement[] = [];
  for (let row = 0; row < rowCount; row++) {
    for (let column = 0; column < columnCount; column++) {
      const cell = slots[row * columnCount + column];
      if (!cell) cells.push({ top: row, bottom: row, first: column, last: column, chunks: [] });
      else if (cell.top === row && cell.first === column) cells.push(cell);
    }
  }
  return cells;
}

/** Whether a cell's text shares a baseline with a cell beside it, as a cell of that one row would. */
export function isLevelWithRow(grid: Grid, { top, first, last, chunks }: Placement): boolean {
  const isLevel = (other: Chunk): boolean =>
    chunks.some((chunk) => Math.abs(other.baseline - chunk.baseline) < 0.15 * chunk.size);
  return cellsIn(grid, { top, bottom: top, first: 0, last: grid.columnCount - 1 }).some(
    (cell) => (cell.first > last || cell.last < first) && cell.chunks.some(isLevel),
  );
}
