/** A candidate's text, sorted in the ways that its observations need. */
import { type Chunk, chunksIn } from "../chunks.ts";
import type { Structure } from "../structure/build.ts";
import type { Placement } from "../structure/grid.ts";

export interface SortedCells {
  /** The cells that have text. */
  cells: Placement[];
  chunks: Chunk[];
  /** The header's cells, or the labels where there is no header. */
  head: Placement[];
  body: Placement[];
  /** The body to the right of the first column. */
  data: Placement[];
  byRow: Placement[][];
  /** Of the body, without cells that span columns. */
  byColumn: Placement[][];
}

export function sortCells({ cells: all, bands, columns, headerRows }: Structure): SortedCells {
  const cells = all.filter((cell) => cell.chunks.length);
  const body = cells.filter((cell) => cell.top >= headerRows);
  const chunks = chunksIn(cells);
  const byRow: Placement[][] = bands.map(() => []);
  const byColumn: Placement[][] = columns.extents.map(() => []);
  for (const cell of cells) {
    byRow[cell.top].push(cell);
    if (cell.top >= headerRows && cell.first === cell.last) byColumn[cell.first].push(cell);
  }
  const head = headerRows ? cells.slice(0, cells.length - body.length) : byColumn[0];
  return { cells, chunks, head, body, data: body.filter((cell) => cell.first > 0), byRow, byColumn };
}
