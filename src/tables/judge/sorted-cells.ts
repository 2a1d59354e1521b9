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
  const cells: Placement[] = [];
  const body: Placement[] = [];
  const data: Placement[] = [];
  const byRow: Placement[][] = bands.map(() => []);
  const byColumn: Placement[][] = columns.extents.map(() => []);
  all.forEach((cell) => {
    if (!cell.chunks.length) return;
    cells.push(cell);
    byRow[cell.top].push(cell);
    if (cell.top < headerRows) return;
    body.push(cell);
    if (cell.first > 0) data.push(cell);
    if (cell.first === cell.last) byColumn[cell.first].push(cell);
  });
  const head = headerRows ? cells.slice(0, cells.length - body.length) : byColumn[0];
  return { cells, chunks: chunksIn(cells), head, body, data, byRow, byColumn };
}
