import { stringify } from "csv-stringify/browser/esm/sync";
import { slotsOf } from "../../src/model/grid.ts";
import type { Table } from "../../src/model/table.ts";
import { recordsOf } from "../../src/write/csv.ts";
import { attributes, escapeHtml } from "../../src/write/safe.ts";
import type { View } from "../../src/write/view.ts";

/** How Excel and LibreOffice are told to leave a pasted cell as text, so that 007 keeps its zeros. */
const AS_TEXT = { style: "mso-number-format:'\\@'", sdnum: "1033;0;@" };

/** A table by media type, for pasting into a spreadsheet. Both forms hold the CSV's fields, which are never formulas. */
export function clipboardOf(table: Table, view: View): Record<string, string> {
  const records = recordsOf(table, view);
  const rows = slotsOf(table).map((slots, row) => {
    const cells = slots.map((cell, column) => {
      if (cell.row !== row || cell.column !== column) return "";
      const shape = attributes({ rowspan: cell.rowSpan, colspan: cell.columnSpan, ...(!cell.value && AS_TEXT) });
      return `<td${shape}>${escapeHtml(records[row][column])}</td>`;
    });
    return `<tr>${cells.join("")}</tr>`;
  });
  return { "text/plain": stringify(records, { delimiter: "\t" }), "text/html": `<table>${rows.join("")}</table>` };
}
