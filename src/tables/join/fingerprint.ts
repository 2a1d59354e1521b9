/** What a table on one page is compared by. */
import { heightOf, widthOf } from "../../geometry/rect.ts";
import { groupBy, maxBy } from "../../geometry/series.ts";
import { rowsOf } from "../../model/grid.ts";
import type { Frame } from "../../model/marks.ts";
import type { Cell, Table } from "../../model/table.ts";
import { type Shape, shapeOf } from "../shape.ts";
import type { PageTable } from "../types.ts";
import { repeatedForm } from "./wording.ts";

export type ValueType = "empty" | "number" | "date" | "text";

/** Enough rows to know a column by, however long the fragment is. */
const SAMPLE_ROWS = 16;
const MIN_TYPE_SHARE = 0.7;

export interface Fingerprint {
  source: PageTable;
  table: Table;
  frame: Frame;
  /** Its text was read from pixels, so letters and edges are less exact. */
  isScanned: boolean;
  /** It reads across the page's height, so its place says nothing about where it ends. */
  isSideways: boolean;
  rows: Cell[][];
  width: number;
  /** Column edges from 0 to 1. */
  edges: number[];
  /** Each column's prevailing type; nothing where it has none. */
  types: (ValueType | undefined)[];
}

const TYPES: Record<Shape, ValueType> = {
  number: "number",
  year: "number",
  date: "date",
  placeholder: "empty",
  text: "text",
};

export const typeOf = ({ text }: { text: string }): ValueType => (text ? TYPES[shapeOf(text)] : "empty");

function prevailingType(cells: readonly Cell[]): ValueType | undefined {
  const types = cells.map(typeOf).filter((type) => type !== "empty");
  const commonest = maxBy(groupBy(types, (type) => type).values(), (same) => same.length);
  if (!commonest) return "empty";
  return commonest.length >= MIN_TYPE_SHARE * types.length ? commonest[0] : undefined;
}

export function fingerprintOf(source: PageTable, frame: Frame, isScanned: boolean): Fingerprint {
  const { table, columnEdges } = source;
  const rows = rowsOf(table);
  const body = rows.slice(table.headerRows < rows.length ? table.headerRows : 0);
  const step = Math.ceil(body.length / SAMPLE_ROWS);
  const sample = body.filter((_, row) => row % step === 0).flat();
  const columns = groupBy(
    sample.filter(({ columnSpan, role }) => columnSpan === 1 && role !== "section"),
    ({ column }) => column,
  );
  const width = columnEdges[table.columnCount] - columnEdges[0];
  return {
    source,
    table,
    frame,
    isScanned,
    isSideways: Math.abs(width - heightOf(source)) < Math.abs(width - widthOf(source)),
    rows,
    width,
    edges: columnEdges.map((edge) => (edge - columnEdges[0]) / width),
    types: Array.from({ length: table.columnCount }, (_, column) => prevailingType(columns.get(column) ?? [])),
  };
}

/** The wording over each column, group headings left out. */
export function headingsOf({ table, rows }: Fingerprint): string[] {
  const headings = new Array<string>(table.columnCount).fill("");
  for (const { column, columnSpan, text } of rows.slice(0, table.headerRows).flat()) {
    if (columnSpan === 1) headings[column] += repeatedForm(text);
  }
  return headings;
}

export const filledIn = (row: readonly Cell[]): Cell[] => row.filter(({ text }) => text);

/** The words of a row without its figures. */
export const labelOf = (row: readonly Cell[]): string =>
  row
    .filter((cell) => typeOf(cell) === "text")
    .map(({ text }) => text)
    .join(" ");

export const hasFigures = (row: readonly Cell[]): boolean =>
  row.some((cell) => ["number", "date"].includes(typeOf(cell)));

/** A header at the very foot of a page, with all of its rows on the next. */
export const isHeaderAlone = ({ rows, table }: Fingerprint): boolean =>
  rows.length <= Math.max(1, table.headerRows) && !rows.some(hasFigures);
