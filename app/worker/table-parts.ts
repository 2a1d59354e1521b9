/** A register of hundreds of pages is one table, and laying it out at once would freeze the page. */
import { cellId } from "../../src/inspect/table-findings.ts";
import type { Cell, Table } from "../../src/model/table.ts";

const MAX_CELLS_SHOWN_WHOLE = 2000;

/** What one page of the result shows of a table. */
export interface TablePart {
  /** A table of its own: the whole one, or one fragment's rows under the header. */
  table: Table;
  /** The ids of that table's cells among the findings. */
  cellIds: string[];
  /** The logical table's record, with only the cells that start in this part. */
  record: Table;
}

export const isShownInParts = (table: Table): boolean =>
  table.cells.length > MAX_CELLS_SHOWN_WHOLE && table.fragments.length > 1;

export function pagesShowing(table: Table): number[] {
  return table.fragments.slice(0, isShownInParts(table) ? undefined : 1).map(({ page }) => page);
}

function partOf(table: Table, index: number): TablePart {
  const fragment = table.fragments[index];
  const { firstRow, rowCount } = fragment;
  const end = firstRow + rowCount;
  const headerRows = Math.min(table.headerRows, firstRow);
  const cells: Cell[] = [];
  const cellIds: string[] = [];
  table.cells.forEach((cell, i) => {
    const [top, bottom] = cell.row < headerRows ? [0, headerRows] : [firstRow, end];
    const [from, to] = [Math.max(top, cell.row), Math.min(bottom, cell.row + cell.rowSpan)];
    if (from >= to) return;
    cells.push({ ...cell, row: from < headerRows ? from : from - firstRow + headerRows, rowSpan: to - from });
    cellIds.push(cellId(table.id, i));
  });
  const order = [...cells.keys()].sort((a, b) => cells[a].row - cells[b].row || cells[a].column - cells[b].column);
  const fragments = [fragment];
  return {
    table: {
      ...table,
      id: fragment.id,
      rowCount: headerRows + rowCount,
      fragments,
      cells: order.map((i) => cells[i]),
    },
    cellIds: order.map((i) => cellIds[i]),
    record: { ...table, fragments, cells: table.cells.filter(({ row }) => row >= firstRow && row < end) },
  };
}

export function partsOn(page: number, table: Table): TablePart[] {
  if (isShownInParts(table)) return table.fragments.flatMap((one, i) => (one.page === page ? [partOf(table, i)] : []));
  if (table.fragments[0].page !== page) return [];
  return [{ table, cellIds: table.cells.map((_, i) => cellId(table.id, i)), record: table }];
}
