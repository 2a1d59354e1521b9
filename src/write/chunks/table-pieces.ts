import { sumOf } from "../../geometry/series.ts";
import type { Place } from "../../model/common.ts";
import { rowsOf } from "../../model/grid.ts";
import { placesByPage } from "../../model/places.ts";
import type { Cell, Table } from "../../model/table.ts";

export interface TablePiece {
  text: string;
  places: Place[];
  /** The first and last of the table's rows that it holds under the header. */
  rows: [number, number];
}

/**
 * Cuts a table between rows into pieces that `write` makes at most `size` long. Each has the header, the section
 * that it starts in and at least one row, and a cell that spans a cut is in both pieces.
 */
export function tablePieces(table: Table, size: number, write: (piece: Table) => string): TablePiece[] {
  const rows = rowsOf(table);
  const covering = rows.map((): Cell[] => []);
  for (const cell of table.cells) {
    for (let row = cell.row; row < cell.row + cell.rowSpan; row++) covering[row].push(cell);
  }
  const isSection = (row: number): boolean => rows[row].some(({ role }) => role === "section");
  const headerRows = table.headerRows < table.rowCount ? table.headerRows : 0;
  const pieces: TablePiece[] = [];
  let section: number | undefined;
  let rowsBefore = 1;
  for (let first = headerRows; first < table.rowCount;) {
    const lead = [...range(0, headerRows), ...(section === undefined || isSection(first) ? [] : [section])];
    const texts = new Map<number, string>();
    const written = (end: number): string => {
      const text = texts.get(end) ?? write(excerpt(table, covering, [...lead, ...range(first, end)]));
      texts.set(end, text);
      return text;
    };
    const guess = Math.min(first + rowsBefore, table.rowCount);
    let end = lastFitting(first + 1, guess, table.rowCount, (candidate) => written(candidate).length <= size);
    if (end < table.rowCount && end > first + 1 && isSection(end - 1)) end--;
    const places = rows.slice(pieces.length ? first : 0, end).flatMap((row) => row.flatMap((cell) => cell.places));
    pieces.push({ text: written(end), places: placesByPage(places), rows: [first, end - 1] });
    section = range(first, end).findLast(isSection) ?? section;
    rowsBefore = end - first;
    first = end;
  }
  return pieces;
}

const range = (start: number, end: number): number[] => Array.from({ length: end - start }, (_, i) => start + i);

/** The highest number from `low` to `high` that fits, or `low`. Steps double, so a close guess costs little. */
function lastFitting(low: number, guess: number, high: number, fits: (candidate: number) => boolean): number {
  let best = guess;
  for (let back = 1; best > low && !fits(best); back *= 2) best = Math.max(low, best - back);
  let step = 1;
  for (; best + step <= high && fits(best + step); step *= 2) best += step;
  for (step >>= 1; step; step >>= 1) if (best + step <= high && fits(best + step)) best += step;
  return best;
}

/** A table of the chosen rows alone. */
function excerpt(table: Table, covering: readonly Cell[][], chosen: readonly number[]): Table {
  const copies = new Map<Cell, Cell>();
  chosen.forEach((source, row) => {
    for (const cell of covering[source]) {
      const copy = copies.get(cell);
      if (copy) copy.rowSpan++;
      else copies.set(cell, { ...cell, row, rowSpan: 1 });
    }
  });
  const cells = [...copies.values()].sort((a, b) => a.row - b.row || a.column - b.column);
  const headerRows = sumOf(chosen, (row) => Number(row < table.headerRows));
  return { ...table, rowCount: chosen.length, headerRows, cells };
}
