import type { CellObject, Sheet } from "write-excel-file/universal-single-thread";
import { sumOf } from "../geometry/series.ts";
import type { Document } from "../model/document.ts";
import { GridwrightError } from "../model/errors.ts";
import type { Cell, Table, Value } from "../model/table.ts";
import { sheetText } from "./sheet.ts";
import { isDark, type View, viewOf } from "./view.ts";

const MAX_ROWS = 1_048_576;
const MAX_CELL_CHARACTERS = 32_767;
const MAX_COLUMN_WIDTH_IN_CHARACTERS = 60;
/** Excel has no dates before 1900, and counts a leap day in that year that other programs do not. */
const FIRST_DATE = "1900-03-01";
const DOUBTFUL_COLOUR = "#ffe699";

/** A workbook with one sheet for each logical table, named by the table's id. */
export async function toXlsx(document: Document): Promise<Uint8Array> {
  const [{ default: writeXlsxFile }, { unzipSync, zipSync }] = await Promise.all([
    import("write-excel-file/universal-single-thread"),
    import("fflate"),
  ]);
  const view = viewOf(document);
  const sheets = document.tables.map((table) => sheetOf(table, view));
  if (!sheets.length) sheets.push({ sheet: "No tables", data: [["No table was found in this document."]] });
  const stamped = new Uint8Array(await (await writeXlsxFile(sheets).toBlob()).arrayBuffer());
  // The library stamps its files with the time. Without that, the same document always gives the same bytes.
  return zipSync(unzipSync(stamped), { mtime: new Date(2000, 0, 1), level: 1 });
}

function sheetOf(table: Table, view: View): Sheet<Blob> {
  const { id, rowCount, columnCount, headerRows, cells } = table;
  if (rowCount > MAX_ROWS || cells.some(({ text }) => text.length > MAX_CELL_CHARACTERS)) {
    throw new GridwrightError(
      "limit",
      `table ${id} has more rows or a longer cell than a sheet holds; write CSV instead`,
    );
  }
  const data = Array.from({ length: rowCount }, () => new Array<CellObject | null>(columnCount).fill(null));
  const widths = new Array<number>(columnCount).fill(8);
  for (const cell of cells) {
    data[cell.row][cell.column] = sheetCell(cell, view);
    const length = cell.value?.type === "date" ? 10 : cell.text.length;
    if (cell.columnSpan === 1) widths[cell.column] = Math.max(widths[cell.column], length + 3);
  }
  const columns = widths.map((width) => ({ width: Math.min(width, MAX_COLUMN_WIDTH_IN_CHARACTERS) }));
  return { sheet: id, data, columns, stickyRowsCount: headerRows || undefined };
}

function sheetCell(cell: Cell, view: View): CellObject {
  const { role, rowSpan, columnSpan, indent } = cell;
  const shading = cell.doubtful ? DOUBTFUL_COLOUR : cell.shading;
  const written = (cell.value && typed(cell.value, cell.text)) ?? textual(sheetText(cell, view));
  written.alignVertical = "top";
  if (role !== "data" && role !== "row-header") written.fontWeight = "bold";
  if (isStruck(cell)) written.textDecoration = { strikethrough: true };
  if (rowSpan > 1) written.rowSpan = rowSpan;
  if (columnSpan > 1) written.columnSpan = columnSpan;
  if (role === "column-header" && columnSpan > 1) written.align = "center";
  if (indent) Object.assign(written, { align: "left", indent });
  if (shading) Object.assign(written, { backgroundColor: shading, textColor: isDark(shading) ? "#ffffff" : "#000000" });
  return written;
}

/** A figure that was struck out must not pass for one that stands. Spaces may lie between its runs. */
const isStruck = ({ text, styles }: Cell): boolean =>
  styles !== undefined && sumOf(styles, ({ strike, start, end }) => (strike ? end - start + 1 : 0)) > text.length;

/** The text format keeps a cell text even after someone edits it. */
function textual(value: string): CellObject {
  if (!value) return {};
  const wrap = value.length > MAX_COLUMN_WIDTH_IN_CHARACTERS || value.includes("\n");
  // Excel shows a long cell in the text format as a row of hashes.
  return { type: String, value, wrap, format: value.length > 255 ? undefined : "@" };
}

function typed(value: Value, printed: string): CellObject | undefined {
  if (value.type === "date") {
    return value.date < FIRST_DATE ? undefined : { type: Date, value: new Date(value.date), format: "yyyy-mm-dd" };
  }
  const isGrouped = Math.abs(value.number) >= 1000 && !/\d{4}/.test(printed);
  const digits = `${isGrouped ? "#,##0" : "0"}${value.decimals ? `.${"0".repeat(value.decimals)}` : ""}`;
  if (value.type === "percentage") {
    // Dividing by 100 would give 0.07000000000000001 for 7%.
    return { type: Number, value: Number(`${value.number.toFixed(value.decimals)}e-2`), format: `${digits}%` };
  }
  const unit = value.type === "currency" ? `"${value.currency.replaceAll('"', "").replace(/\p{L}$/u, "$& ")}"` : "";
  return { type: Number, value: value.number, format: unit + digits };
}
