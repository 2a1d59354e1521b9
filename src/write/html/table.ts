/** The `table` element, for the HTML page and for the tables that Markdown cannot write with pipes. */
import { runsOf } from "../../geometry/series.ts";
import { rowsOf } from "../../model/grid.ts";
import type { Cell, CellPart, Table } from "../../model/table.ts";
import { attributes } from "../safe.ts";
import { withoutBold } from "../view.ts";
import { element, inlineHtml } from "./inline.ts";
import { listHtml } from "./list.ts";

/** What differs between the formats. */
export interface TableDialect {
  linkNotes: boolean;
  /** Whether each fragment has a `tbody` of its own. */
  fragments: boolean;
  /** Further attributes, each with a space before it. */
  cellAttributes(cell: Cell): string;
  nestedTable(id: string): string;
  visual(id: string): string;
}

export function tableHtml(table: Table, dialect: TableDialect, caption = ""): string {
  const rows = rowsOf(table);
  const lines = caption ? ["<table>", element("caption", caption)] : ["<table>"];
  const groups = rowGroups(table, rows, dialect.fragments);
  groups.forEach(({ tag, page, firstRow }, i) => {
    lines.push(`<${tag}${attributes({ "data-page": page })}>`);
    for (const row of rows.slice(firstRow, groups[i + 1]?.firstRow)) lines.push(rowHtml(row, dialect));
    lines.push(`</${tag}>`);
  });
  lines.push("</table>");
  return lines.join("\n");
}

interface RowGroup {
  tag: "thead" | "tbody";
  page: number | undefined;
  firstRow: number;
}

/** HTML ends a row span with its group, so a group starts only where no cell reaches down into it. */
function rowGroups(table: Table, rows: readonly Cell[][], byFragment: boolean): RowGroup[] {
  const { headerRows, fragments } = table;
  const hasHead = headerRows > 0 && rows.slice(0, headerRows).every((row) => reachOf(row) <= headerRows);
  const groups: RowGroup[] = hasHead ? [{ tag: "thead", page: undefined, firstRow: 0 }] : [];
  const paged = byFragment && fragments.length > 1;
  let fragment = 0;
  let written = -1;
  let reach = 0;
  for (let row = hasHead ? headerRows : 0; row < rows.length; row++) {
    while (paged && fragments[fragment + 1]?.firstRow <= row) fragment++;
    if (fragment > written && reach <= row) {
      groups.push({ tag: "tbody", page: paged ? fragments[fragment].page : undefined, firstRow: row });
      written = fragment;
    }
    reach = Math.max(reach, reachOf(rows[row]));
  }
  return groups;
}

const reachOf = (row: readonly Cell[]): number => row.reduce((end, cell) => Math.max(end, cell.row + cell.rowSpan), 0);

function rowHtml(row: readonly Cell[], dialect: TableDialect): string {
  const role = row.find((cell) => cell.role === "total" || cell.role === "section")?.role;
  let html = role ? `<tr class="pdf-${role}">` : "<tr>";
  for (const cell of row) {
    const scope = scopeOf(cell);
    html += scope ? `<th scope="${scope}"` : "<td";
    if (cell.rowSpan > 1) html += ` rowspan="${cell.rowSpan}"`;
    if (cell.columnSpan > 1) html += ` colspan="${cell.columnSpan}"`;
    html += `${dialect.cellAttributes(cell)}>${cellHtml(cell, dialect)}${scope ? "</th>" : "</td>"}`;
  }
  return `${html}</tr>`;
}

/** An empty cell heads nothing. */
function scopeOf({ role, text, column, value }: Cell): "col" | "row" | undefined {
  if (!text) return undefined;
  if (role === "column-header") return "col";
  return role === "row-header" || role === "section" || (role === "total" && !column && !value) ? "row" : undefined;
}

export function cellHtml(cell: Cell, dialect: TableDialect): string {
  if (!cell.parts) return inlineHtml(cell.role === "column-header" ? withoutBold(cell) : cell, dialect.linkNotes);
  const runs = runsOf(cell.parts, (a, b) => a.type === "list-item" && b.type === "list-item");
  return runs.map((run) => partsHtml(run, dialect)).join("");
}

/** One part, or the items of one list. */
function partsHtml(parts: readonly CellPart[], dialect: TableDialect): string {
  const [first] = parts;
  switch (first.type) {
    case "paragraph":
      return element("p", inlineHtml(first, dialect.linkNotes));
    case "table":
      return dialect.nestedTable(first.ref);
    case "visual":
      return dialect.visual(first.ref);
    case "list-item": {
      const items = parts.filter((part) => part.type === "list-item");
      return listHtml(
        items.map((item) => ({ level: 1, marker: item.marker, html: inlineHtml(item, dialect.linkNotes) })),
      );
    }
  }
}
