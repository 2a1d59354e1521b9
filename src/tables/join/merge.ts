/** Builds one logical table from its fragments. */
import type { Box, Place } from "../../model/common.ts";
import { placesByPage } from "../../model/places.ts";
import type { Cell, Fragment, Table } from "../../model/table.ts";
import { joinedText } from "../../page/rich-edit.ts";
import { partsOf } from "../cell-content.ts";
import { addValues } from "../values/values.ts";
import type { Chain, Link } from "./chain.ts";
import type { ColumnRange } from "./columns.ts";

/** Where a fragment's cells, or a block that ends one, went. */
export interface Move {
  to: string;
  rowShift: number;
  columns: readonly ColumnRange[];
}

export function mergeChain(chain: Chain): { table: Table; moves: Map<string, Move> } {
  const { links, headerRows, widest } = chain;
  const head = links[0].print.table;
  const { columnCount } = widest.table;
  const roles = bodyRoles(chain);
  const cells: Cell[] = [];
  const fragments: Fragment[] = [];
  const moves = new Map<string, Move>();
  /** The cells that reach the last row so far. */
  let bottom: Cell[] = [];
  let rowCount = 0;
  for (const link of links) {
    const { table } = link.print;
    const fragment = fragmentOf(link, rowCount);
    const rowShift = rowCount + fragment.rowCount - table.rowCount;
    for (const { block, column } of link.rests) {
      const at = link.columns[column].first;
      const start = bottom.find((cell) => cell.column <= at && at < cell.column + cell.columnSpan) ?? bottom[0];
      const { text, styles, page, box } = block;
      completed(start, { ...start, text, styles, parts: undefined, rowSpan: 1, places: [{ page, box }] });
      moves.set(block.id, { to: head.id, rowShift, columns: link.columns });
    }
    const placed = movedCells(link, rowShift, columnCount).map((cell) => {
      const start = cell.row < rowCount && bottom.find(({ column }) => column === cell.column);
      if (start) return completed(start, cell);
      if (cell.row < headerRows) cell.role = "column-header";
      else if (cell.role === "column-header") cell.role = roles[cell.column];
      cells.push(cell);
      return cell;
    });
    if (!link.startsCut) for (const cell of bottom) cell.below = "page-break";
    fragments.push(fragment);
    moves.set(table.id, { to: head.id, rowShift, columns: link.columns });
    rowCount += fragment.rowCount;
    if (placed.length) bottom = placed.filter(({ row, rowSpan }) => row + rowSpan === rowCount);
  }
  const table = { ...head, ...pooledFields(chain), rowCount, columnCount, headerRows, fragments, cells };
  // Whole columns may settle what the part on one page could not, or settle it otherwise.
  for (const cell of cells) cell.value &&= undefined;
  addValues(table);
  return { table, moves };
}

function fragmentOf({ print: { table, rows }, repeatedRows, startsCut, joinedBy }: Link, firstRow: number): Fragment {
  const fragment = { ...table.fragments[0], firstRow, rowCount: table.rowCount - repeatedRows - Number(startsCut) };
  const header = rows.slice(0, repeatedRows).flat();
  if (header.length) [fragment.repeatedHeader] = placesByPage(header.flatMap(({ places }) => places));
  if (joinedBy) fragment.joinedBy = joinedBy;
  return fragment;
}

/** What the logical table takes from all of its fragments. Its caption stands over the first or under the last. */
function pooledFields({ links, headerRows }: Chain): Partial<Table> {
  const tables = links.map(({ print }) => print.table);
  const caption = tables[0].caption ?? tables[tables.length - 1].caption;
  const notes = tables.flatMap((table) => table.notes ?? []);
  const edges = links.flatMap(({ print, columns }) => print.table.doubtfulEdges?.map((i) => columns[i].first) ?? []);
  return {
    purpose: headerRows ? "data" : tables[0].purpose,
    confidence: tables.reduce((lowest, { confidence }) => Math.min(lowest, confidence), 1),
    ...(caption && { caption }),
    ...(notes.length && { notes }),
    ...(edges.length && { doubtfulEdges: [...new Set(edges)].sort((a, b) => a - b) }),
  };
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

/** Adds to a cell what the next page holds of it. */
function completed(start: Cell, rest: Cell): Cell {
  if (start.parts || rest.parts) {
    const parts = [...partsOf(start)];
    const [next, ...others] = partsOf(rest);
    const last = parts.at(-1);
    if (last && "text" in last && next?.type === "paragraph")
      parts[parts.length - 1] = { ...last, ...joinedText(last, next) };
    else if (next) parts.push(next);
    start.parts = [...parts, ...others];
  }
  if (rest.text) {
    const { text, styles } = start.text ? joinedText(start, rest) : rest;
    start.text = text;
    if (styles) start.styles = styles;
  }
  start.rowSpan += rest.rowSpan - 1;
  start.places = [...start.places, ...rest.places];
  start.below = rest.below;
  start.borders = [..."trbl"].filter((side) => (side === "b" ? rest : start).borders.includes(side)).join("");
  if (rest.doubtful) start.doubtful = true;
  return start;
}
