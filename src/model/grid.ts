/** Ways to walk a table's cells. */
import type { Cell, EdgeEvidence, Table } from "./table.ts";

/** The cells that start in each row. */
export function rowsOf({ rowCount, cells }: Table): Cell[][] {
  const rows = Array.from({ length: rowCount }, (): Cell[] => []);
  for (const cell of cells) rows[cell.row].push(cell);
  return rows;
}

/** The cell that covers each row and column. A spanning cell is in all of its slots. */
export function slotsOf({ rowCount, columnCount, cells }: Table): Cell[][] {
  const slots = Array.from({ length: rowCount }, () => new Array<Cell>(columnCount));
  for (const cell of cells) {
    for (let row = cell.row; row < cell.row + cell.rowSpan; row++) {
      slots[row].fill(cell, cell.column, cell.column + cell.columnSpan);
    }
  }
  return slots;
}

export interface Edge {
  from: Cell;
  to: Cell;
  direction: "right" | "below";
  evidence: EdgeEvidence;
}

/** The table as a graph: an edge from each cell to every cell that borders it on the right or below. */
export function edgesOf(table: Table): Edge[] {
  const slots = slotsOf(table);
  return table.cells.flatMap((from) => {
    const { row, column, rowSpan, columnSpan } = from;
    const neighbours = {
      right: slots.slice(row, row + rowSpan).flatMap((cells) => cells[column + columnSpan] ?? []),
      below: slots[row + rowSpan]?.slice(column, column + columnSpan) ?? [],
    };
    return (["right", "below"] as const).flatMap((direction) =>
      [...new Set(neighbours[direction])].map((to) => ({ from, to, direction, evidence: from[direction] })),
    );
  });
}

/** Whether the cells, in their order, cover every slot of the grid exactly once. */
export function tilesGrid({ rowCount, columnCount, cells }: Table): boolean {
  let area = 0;
  for (const { rowSpan, columnSpan } of cells) area += rowSpan * columnSpan;
  if (area !== rowCount * columnCount) return false;
  const filledTo = new Array<number>(columnCount).fill(0);
  return cells.every(({ row, column, rowSpan, columnSpan }, i) => {
    const isInOrder = i === 0 || (row - cells[i - 1].row || column - cells[i - 1].column) > 0;
    const isInside = row + rowSpan <= rowCount && column + columnSpan <= columnCount;
    const isFree = filledTo.slice(column, column + columnSpan).every((end) => end === row);
    filledTo.fill(row + rowSpan, column, column + columnSpan);
    return isInOrder && isInside && isFree;
  });
}
