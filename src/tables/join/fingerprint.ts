/** What a table on one page is compared by. */
import { heightOf, widthOf } from "../../geometry/rect.ts";
import { countOf } from "../../geometry/series.ts";
import { rowsOf } from "../../model/grid.ts";
import type { Frame } from "../../model/marks.ts";
import type { Cell, Table } from "../../model/table.ts";
import { type Shape, shapeOf } from "../shape.ts";
import type { PageTable } from "../types.ts";
import { repeatedForm } from "./wording.ts";

export type ValueType = "empty" | "number" | "date" | "text";

/** A column's prevailing type; nothing where it has none. */
type ColumnType = ValueType | undefined;

/** Enough rows to know a column by, however long the fragment is. */
const SAMPLE_ROWS = 16;
const MIN_TYPE_SHARE = 0.7;

const FILLED_TYPES: ValueType[] = ["number", "text", "date"];

const TYPES: Record<Shape, ValueType> = {
  number: "number",
  year: "number",
  date: "date",
  placeholder: "empty",
  text: "text",
};

export const typeOf = ({ text }: { text: string }): ValueType => (text ? TYPES[shapeOf(text)] : "empty");

function prevailingType(types: readonly ValueType[]): ColumnType {
  if (!types.length) return "empty";
  return FILLED_TYPES.find((type) => countOf(types, (other) => other === type) >= MIN_TYPE_SHARE * types.length);
}

function columnTypes({ headerRows, columnCount }: Table, rows: readonly Cell[][]): ColumnType[] {
  const columns = Array.from({ length: columnCount }, (): ValueType[] => []);
  const first = headerRows < rows.length ? headerRows : 0;
  const step = Math.ceil((rows.length - first) / SAMPLE_ROWS);
  for (let row = first; row < rows.length; row += step) {
    for (const cell of rows[row]) {
      const type = cell.columnSpan === 1 && cell.role !== "section" ? typeOf(cell) : "empty";
      if (type !== "empty") columns[cell.column].push(type);
    }
  }
  return columns.map(prevailingType);
}

/** Most tables have no neighbour to be compared with, so their cells are looked at only on demand. */
export class Fingerprint {
  readonly source: PageTable;
  readonly table: Table;
  readonly frame: Frame;
  /** Its text was read from pixels, so letters and edges are less exact. */
  readonly isScanned: boolean;
  /** It reads across the page's height, so its place says nothing about where it ends. */
  readonly isSideways: boolean;
  readonly width: number;
  /** Column edges from 0 to 1. */
  readonly edges: number[];
  private knownRows: Cell[][] | undefined;
  private knownTypes: ColumnType[] | undefined;

  constructor(source: PageTable, frame: Frame, isScanned: boolean) {
    const { table, columnEdges } = source;
    const width = columnEdges[table.columnCount] - columnEdges[0];
    this.source = source;
    this.table = table;
    this.frame = frame;
    this.isScanned = isScanned;
    this.isSideways = Math.abs(width - heightOf(source)) < Math.abs(width - widthOf(source));
    this.width = width;
    this.edges = columnEdges.map((edge) => (edge - columnEdges[0]) / width);
  }

  get rows(): Cell[][] {
    this.knownRows ??= rowsOf(this.table);
    return this.knownRows;
  }

  get types(): ColumnType[] {
    this.knownTypes ??= columnTypes(this.table, this.rows);
    return this.knownTypes;
  }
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
