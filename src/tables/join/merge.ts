/** Builds one logical table from its fragments. */
import type { Box, Place } from "../../model/common.ts";
import { placesByPage } from "../../model/places.ts";
import type { Cell, CellPart, Fragment, Table } from "../../model/table.ts";
import { joinedText } from "../../page/rich-edit.ts";
import type { Chain, Link } from "./chain.ts";
import type { ColumnRange } from "./columns.ts";

/** Where a fragment's cells went. */
export interface Move {
  to: string;
  rowShift: number;
  columns: readonly ColumnRange[];
}

export function mergeChain(chain: Chain): { table: Table; moves: Map<string, Move> } {
  const { links, headerRows } = chain;
  const head = links[0].print.table;
  const { columnCount } = chain.widest.table;
  const roles = bodyRoles(chain);
  const cells: Cell[] = [];
  const fragments: Fragment[] = [];
  const moves = new Map<string, Move>();
  let bottom: Cell[] = [];
  let rowCount = 0;
  for (const link of links) {
    const { table, rows } = link.print;
    const skipped = link.repeatedRows + Number(link.startsCut);
    const rowShift = rowCount - skipped;
    const own = movedCells(link, rowShift, columnCount);
    for (const cell of own) {
      if (cell.row < headerRows) cell.role = "column-header";
      else if (cell.role === "column-header" || (cell.role === "data" && table.purpose !== head.purpose))
        cell.role = roles[cell.column];
    }
    const reaching: Cell[] = [];
    for (const cell of own) {
      const start = cell.row < rowCount ? bottom.find(({ column }) => column === cell.column) : undefined;
      if (start) completeCell(start, cell);
      else cells.push(cell);
      reaching.push(start ?? cell);
    }
    if (!link.startsCut) for (const cell of bottom) cell.below = "page-break";
    fragments.push({
      ...table.fragments[0],
      firstRow: rowCount,
      rowCount: table.rowCount - skipped,
      ...(link.repeatedRows && {
        repeatedHeader: placesByPage(
          rows
            .slice(0, link.repeatedRows)
            .flat()
            .flatMap(({ places }) => places),
        )[0],
      }),
      ...(link.joinedBy && { joinedBy: link.joinedBy }),
    });
    moves.set(table.id, { to: head.id, rowShift, columns: link.columns });
    rowCount += table.rowCount - skipped;
    if (own.length) bottom = reaching.filter(({ row, rowSpan }) => row + rowSpan === rowCount);
  }
  const tables = links.map(({ print }) => print.table);
  const caption = head.caption ?? tables[tables.length - 1].caption;
  const notes = tables.flatMap((table) => table.notes ?? []);
  const doubtful = new Set(
    links.flatMap(({ print, columns }) => print.table.doubtfulEdges?.map((edge) => columns[edge].first) ?? []),
  );
  const table: Table = {
    ...head,
    rowCount,
    columnCount,
    headerRows,
    purpose: headerRows ? "data" : head.purpose,
    confidence: tables.reduce((lowest, { confidence }) => Math.min(lowest, confidence), 1),
    ...(caption && { caption }),
    ...(notes.length && { notes }),
    ...(doubtful.size && { doubtfulEdges: [...doubtful].sort((a, b) => a - b) }),
    fragments,
    cells,
  };
  return { table, moves };
}

/** The role that each column's cells have in the first fragment's body. */
function bodyRoles({ links: [{ print, columns }], widest }: Chain): Cell["role"][] {
  const roles = new Array<Cell["role"]>(widest.table.columnCount).fill("data");
  for (const { role, column } of print.table.cells) if (role === "row-header") roles[columns[column].first] = role;
  return roles;
}

/** Copies of a fragment's cells in the logical grid, without its repeated header, and with the columns that it lacks. */
function movedCells({ print: { table }, columns, repeatedRows }: Link, rowShift: number, columnCount: number): Cell[] {
  const cells: Cell[] = [];
  for (const cell of table.cells) {
    const row = Math.max(cell.row, repeatedRows);
    const rowSpan = cell.row + cell.rowSpan - row;
    if (rowSpan < 1) continue;
    const column = columns[cell.column].first;
    const columnSpan = columns[cell.column + cell.columnSpan - 1].last - column + 1;
    cells.push({ ...cell, row: row + rowShift, rowSpan, column, columnSpan });
  }
  if (table.columnCount === columnCount && !repeatedRows) return cells;
  const firstRow = repeatedRows + rowShift;
  const taken = new Uint8Array((table.rowCount - repeatedRows) * columnCount);
  for (const { row, rowSpan, column, columnSpan } of cells) {
    for (let at = row - firstRow; at < row - firstRow + rowSpan; at++) {
      taken.fill(1, at * columnCount + column, at * columnCount + column + columnSpan);
    }
  }
  const placeOfRow = new Map(cells.map(({ row, places }) => [row, places]));
  for (let slot = taken.indexOf(0); slot >= 0; slot = taken.indexOf(0, slot + 1)) {
    const row = firstRow + Math.floor(slot / columnCount);
    cells.push(emptyCell(row, slot % columnCount, placeOfRow.get(row)?.[0] ?? table.fragments[0]));
  }
  return cells.sort((a, b) => a.row - b.row || a.column - b.column);
}

/** The page has no such cell, so its box is its row's height and has no width. */
function emptyCell(row: number, column: number, { page, box: [left, top, , bottom] }: Place): Cell {
  const places = [{ page, box: [left, top, left, bottom] satisfies Box }];
  return {
    text: "",
    row,
    column,
    rowSpan: 1,
    columnSpan: 1,
    role: "data",
    places,
    right: "space",
    below: "space",
    borders: "",
  };
}

const partsOf = ({ parts, text, styles }: Cell): CellPart[] =>
  parts ?? (text ? [{ type: "paragraph", text, ...(styles && { styles }) }] : []);

/** Adds to a cell what the next page holds of it. */
function completeCell(start: Cell, rest: Cell): void {
  if (start.parts || rest.parts) {
    const parts = [...partsOf(start)];
    const [next, ...others] = partsOf(rest);
    const last = parts.at(-1);
    if (last && "text" in last && next?.type === "paragraph")
      parts[parts.length - 1] = { ...last, ...joinedText(last, next) };
    else if (next) parts.push(next);
    start.parts = [...parts, ...others];
  }
  if (rest.text)
    Object.assign(
      start,
      start.text ? joinedText(start, rest) : { text: rest.text },
      !start.text && rest.styles && { styles: rest.styles },
    );
  start.rowSpan += rest.rowSpan - 1;
  start.places = [...start.places, ...rest.places];
  start.below = rest.below;
  start.borders = [..."trbl"].filter((side) => (side === "b" ? rest : start).borders.includes(side)).join("");
  if (rest.doubtful) start.doubtful = true;
}
