/** Tables, visual objects and directives in Markdown. */
import { rowsOf } from "../../model/grid.ts";
import type { Cell, Table } from "../../model/table.ts";
import type { Visual } from "../../model/visual.ts";
import { type TableDialect, tableHtml } from "../html/table.ts";
import { type Attributes, attributes, escapeHtml, oneLine, safeAsset } from "../safe.ts";
import { isSpanning, pageRange, type View, visualLabel, withoutBold } from "../view.ts";
import { type InlineDialect, inlineMarkdown, paragraphMarkdown } from "./inline.ts";

/** A container directive. A plain word or number needs no quotes. */
export function directive(name: string, id: string, values: Attributes, body: string): string {
  let written = "";
  for (const [key, value] of Object.entries(values)) {
    if (value === undefined) continue;
    written += key !== "signer" && /^[\w.-]+$/.test(String(value)) ? ` ${key}=${value}` : attributes({ [key]: value });
  }
  return `:::${name}{#${id}${written}}\n${body && `${body}\n`}:::`;
}

/** Stands in plain Markdown for something that it cannot show. */
export const placeholder = (label: string, dialect: InlineDialect): string =>
  `*\\[${dialect.escape(oneLine(label), true)}]*`;

export function tableMarkdown(table: Table, view: View, dialect: InlineDialect): string {
  const { id, kind, purpose, cells } = table;
  const fitsPipes = !cells.some((cell) => isSpanning(cell) || cell.parts);
  if (!dialect.pdfmd) return fitsPipes ? pipeTable(table, dialect) : restrictedHtml(table, view, false);
  const earlier = view.mayContinue(table);
  if (fitsPipes && table.fragments.length === 1 && table.headerRows <= 1 && !cells.some((cell) => cell.shading)) {
    const doubt = earlier ? ` possible-continuation-of=${earlier}` : "";
    return `<!-- table ${id} ${kind}${purpose === "data" ? "" : ` ${purpose}`}${doubt} -->\n${pipeTable(table, dialect)}`;
  }
  const values = {
    kind,
    purpose: purpose === "data" ? undefined : purpose,
    pages: pageRange(table),
    "possible-continuation-of": earlier,
  };
  return directive("table", id, values, `\n${restrictedHtml(table, view, true)}\n`);
}

function pipeTable(table: Table, dialect: InlineDialect): string {
  const line = (texts: readonly string[]): string => `| ${texts.join(" | ")} |`;
  const cellText = (cell: Cell): string =>
    oneLine(inlineMarkdown(cell.row || !table.headerRows ? cell : withoutBold(cell), dialect)).replaceAll("|", "\\|");
  const lines = rowsOf(table).map((row) => line(row.map(cellText)));
  // A pipe table must have a header row, and a row of data must not pass for one.
  if (!table.headerRows) lines.unshift(line(new Array<string>(table.columnCount).fill("")));
  lines.splice(1, 0, line(new Array<string>(table.columnCount).fill("---")));
  return lines.join("\n");
}

function restrictedHtml(table: Table, view: View, pdfmd: boolean): string {
  const dialect: TableDialect = {
    linkNotes: false,
    fragments: pdfmd,
    cellAttributes: ({ shading, indent }) =>
      pdfmd && (shading || indent) ? attributes({ "data-shading": shading, "data-indent": indent }) : "",
    nestedTable: (id) => restrictedHtml(view.table(id), view, pdfmd),
    visual: (id) =>
      pdfmd
        ? `<span${attributes({ "data-visual": id })}></span>`
        : `[${escapeHtml(oneLine(visualLabel(view.visual(id))))}]`,
  };
  return tableHtml(table, dialect);
}

export function visualMarkdown(visual: Visual, dialect: InlineDialect): string {
  const { id, page, box, confidence, signer, text } = visual;
  const asset = safeAsset(visual.asset);
  const label = visualLabel(dialect.pdfmd ? { ...visual, signer: undefined } : visual);
  const parts: string[] = [];
  if (asset) parts.push(`![${dialect.escape(oneLine(label), true).replaceAll("]", "\\]")}](${asset})`);
  else if (!dialect.pdfmd) parts.push(placeholder(`${label} (page ${page})`, dialect));
  if (text) parts.push(paragraphMarkdown({ text }, dialect));
  const body = parts.join("\n\n");
  if (!dialect.pdfmd) return body;
  const values = {
    page,
    box: box.join(" "),
    confidence,
    signer: signer?.name,
    "signer-status": signer?.status,
    alt: asset ? undefined : visual.alt,
  };
  return directive(visual.class, id, values, body);
}
