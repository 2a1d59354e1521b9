import { boundsOf, centreX } from "../../geometry/rect.ts";
import { shareOf } from "../../geometry/series.ts";
import { type Chunk, isValue } from "../chunks.ts";
import type { Columns } from "./fit.ts";
import { cellAt, cellsIn, type Grid, merge, type Placement } from "./grid.ts";
import { isDrawn, type Wall, type Walls } from "./walls.ts";

const isRuled = (walls: Wall[]): boolean => walls.every((wall) => wall === "rule");

/** With a digit it is more likely the name of a model or a sample, which is only a label. */
const isItalicTitle = ({ words, text }: Chunk): boolean => words[0].typeface.italic && !/\d/.test(text);

/** A row that is one text, over several columns or centred on the table, heads a section and spans it all. */
export function mergeSectionRows(
  grid: Grid,
  { edges, extents }: Columns,
  { above, before }: Walls,
  headerRows: number,
): void {
  const last = grid.columnCount - 1;
  let opensOverFigures = false;
  // Where every row is ruled, a rule sets no title apart.
  const hasFewRules = shareOf(above, isRuled) < 0.9;
  let hasItalicTitles = false;
  for (let row = 0; row < grid.rowCount; row++) {
    const start = cellAt(grid, row, 0);
    const end = cellAt(grid, row, last);
    if (start && end && start !== end) continue;
    const cells = cellsIn(grid, { top: row, bottom: row, first: 0, last });
    if (cells.length !== 1) continue;
    const cell = cells[0];
    if (!cell.chunks.length || cell.top !== cell.bottom || before.slice(1, -1).some((wall) => wall[row])) continue;
    const text = boundsOf(cell.chunks);
    const { size } = cell.chunks[0];
    const centred =
      Math.abs(centreX(text) - (edges[0] + edges[last + 1]) / 2) < size && text.left > extents[0].left + size;
    const isInColumn = cell.first === cell.last && Math.abs(text.left - extents[cell.first].left) < 0.1 * size;
    const headsTable = row === 0 && (last > 2 || !above[1].includes(undefined));
    const isTitle =
      centred && (row >= headerRows ? !isValue(cell.chunks[0]) && !(isInColumn && last === 1) : headsTable);
    const overFigures =
      row >= headerRows &&
      last > 1 &&
      !isValue(cell.chunks[0]) &&
      Math.abs(centreX(text) - (extents[1].left + extents[last].right) / 2) < 1.5 * size;
    const isItalic = cell.first === 0 && row < grid.rowCount - 1 && isItalicTitle(cell.chunks[0]);
    hasItalicTitles ||= isItalic && row >= headerRows && hasFewRules && isRuled(above[row]);
    if (isTitle || (cell.first === 0 && (cell.last > 0 || (isItalic && hasItalicTitles)) && row >= headerRows))
      merge(grid, { top: row, bottom: row, first: 0, last });
    else if (overFigures && (cell.first < cell.last || row === headerRows || opensOverFigures)) {
      merge(grid, { top: row, bottom: row, first: 1, last });
      opensOverFigures = true;
    }
  }
}

const UNIT_NOTE = /^\(|millions|thousands|billions|\bended\b/i;

/** The heading of the label column names it at every level of the header. A note on units names nothing. */
export function mergeStubHeading(grid: Grid, { above, before }: Walls, headerRows: number): void {
  const stub = { top: 0, bottom: headerRows - 1, first: 0, last: 0 };
  const [heading, other] = cellsIn(grid, stub);
  if (
    !heading?.chunks.length ||
    other ||
    heading.last > 0 ||
    heading.bottom !== stub.bottom ||
    UNIT_NOTE.test(heading.chunks[0].text)
  )
    return;
  const isAlone = !cellAt(grid, stub.bottom, 1) || cellAt(grid, 0, 1);
  if (isAlone && above.some(isDrawn) && !before.some(isDrawn) && !above.slice(1, headerRows).some(([wall]) => wall))
    merge(grid, stub);
}

/** A bracketed note on units, just under the headings and with no label, is the last row of the header. */
export function countUnitRows(grid: Grid, headerRows: number): number {
  if (!headerRows || headerRows >= grid.rowCount - 1) return 0;
  const cells = cellsIn(grid, { top: headerRows, bottom: headerRows, first: 0, last: grid.columnCount - 1 });
  const isUnit = ({ first, top, bottom, chunks: [chunk] }: Placement): boolean =>
    first > 0 && top === bottom && !!chunk && !isValue(chunk) && chunk.text.startsWith("(");
  return Number(cells.length > 0 && cells.every(isUnit));
}
