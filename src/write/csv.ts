// This build needs no Buffer, so it serves Node and browsers alike.
import { stringify } from "csv-stringify/browser/esm/sync";
import type { Document } from "../model/document.ts";
import { slotsOf } from "../model/grid.ts";
import type { Cell, Table, Value } from "../model/table.ts";
import { sheetText } from "./sheet.ts";
import { type View, viewOf } from "./view.ts";

export interface CsvOptions {
  /** "typed" by default: (1,234.50) is written -1234.50. "printed" keeps every cell as the page has it. */
  csvValues?: "typed" | "printed";
}

export interface CsvTable {
  /** The table's id. */
  id: string;
  csv: string;
}

/** A table's rows, safe to paste into a spreadsheet. A spanning cell stands in its first row and column. */
export function recordsOf(table: Table, view: View, { csvValues = "typed" }: CsvOptions = {}): string[][] {
  const field = (cell: Cell): string =>
    csvValues === "typed" && cell.value && cell.value.type !== "date"
      ? numberField(cell.value)
      : withoutFormula(sheetText(cell, view));
  return slotsOf(table).map((slots, row) =>
    slots.map((cell, column) => (cell.row === row && cell.column === column ? field(cell) : "")),
  );
}

/** One CSV text for each logical table. */
export function toCsv(document: Document, options: CsvOptions = {}): CsvTable[] {
  const view = viewOf(document);
  return document.tables.map((table) => {
    const csv = stringify(recordsOf(table, view, options), { quoted_empty: table.columnCount === 1 });
    // Without a byte order mark, Excel reads anything beyond ASCII in the machine's legacy encoding.
    return { id: table.id, csv: /[\u0080-\uffff]/.test(csv) ? `\ufeff${csv}` : csv };
  });
}

function numberField(value: Exclude<Value, { type: "date" }>): string {
  const digits = value.number.toFixed(value.decimals);
  if (value.type !== "currency") return value.type === "percentage" ? `${digits}%` : digits;
  // Spreadsheets read "-$5" as a number, but "-CHF 5" as a formula.
  if (/^[$€£¥]$/.test(value.currency)) return digits.replace(/\d/, (first) => value.currency + first);
  return `${withoutFormula(value.currency)} ${digits}`;
}

const FORMULA_START = /^\s*[=+\-@＝＋－＠]/;
const SIGNED_NUMBER_OR_DASH = /^(?:[+-][$€£¥]?\d[\d.,]*%?|[+-]+)$/;

/** csv-stringify's own guard would also put its apostrophe before negative numbers. */
const withoutFormula = (text: string): string =>
  FORMULA_START.test(text) && !SIGNED_NUMBER_OR_DASH.test(text) ? `'${text}` : text;
