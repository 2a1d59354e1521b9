/** Tables and visual objects on the HTML page. */

import { rowsOf } from "../../model/grid.ts";
import { isSignature, NOT_AUTHENTICATED } from "../../model/signatures.ts";
import type { Cell, Table } from "../../model/table.ts";
import type { Visual } from "../../model/visual.ts";
import { attributes, escapeHtml, safeAsset } from "../safe.ts";
import { isDark, isSpanning, pageRange, type View, visualLabel } from "../view.ts";
import { element, inlineHtml } from "./inline.ts";
import { cellHtml, type TableDialect, tableHtml } from "./table.ts";

const PIXELS_PER_POINT = 96 / 72;

function captionHtml(id: string | undefined, view: View): string {
  const block = view.textBlock(id);
  return block ? inlineHtml(block, true) : "";
}

export function wrappedTable(table: Table, view: View, asList: boolean): string {
  const figures = columnsOfFigures(table);
  const dialect: TableDialect = {
    linkNotes: true,
    fragments: true,
    cellAttributes: (cell) => cellAttributes(cell, figures[cell.column] && cell.columnSpan === 1),
    nestedTable: (id) => wrappedTable(view.table(id), view, asList),
    visual: (id) => visualHtml(view.visual(id), view),
  };
  const earlier = view.mayContinue(table);
  const wrapper = attributes({
    class: `pdf-table-wrap pdf-table--${table.kind === "lattice" ? "lattice" : "borderless"}`,
    id: table.id,
    "data-pages": pageRange(table),
    "data-purpose": table.purpose,
    "data-possible-continuation-of": earlier,
  });
  const note = earlier
    ? `<p class="pdf-continuation">May continue <a${attributes({ href: `#${earlier}` })}>the previous table</a>.</p>\n`
    : "";
  const write = asList && isPairs(table) ? definitionList : tableHtml;
  return `<div${wrapper}>\n${note}${write(table, dialect, captionHtml(table.caption, view))}\n</div>`;
}

/** Only these can be a `dl` and lose nothing. */
const isPairs = ({ purpose, columnCount, headerRows, cells }: Table): boolean =>
  purpose === "key-value" &&
  columnCount % 2 === 0 &&
  headerRows === 0 &&
  cells.every((cell) => !isSpanning(cell) || (cell.rowSpan === 1 && cell.columnSpan === columnCount));

function definitionList(table: Table, dialect: TableDialect, caption: string): string {
  const entries = rowsOf(table).map((row) => {
    const terms = row.map((cell) => element(cell.column % 2 ? "dd" : "dt", cellHtml(cell, dialect))).join("");
    return row.length === 1 ? `${terms}<dd></dd>` : terms;
  });
  return `${caption && `<p class="pdf-caption">${caption}</p>\n`}<dl>\n${entries.join("\n")}\n</dl>`;
}

/** Whether each column is mostly numbers. All of such a column, its header too, is set flush right. */
function columnsOfFigures({ purpose, columnCount, headerRows, cells }: Table): boolean[] {
  const balance = new Array<number>(columnCount).fill(0);
  for (const { row, column, text, value } of cells) {
    if (value && value.type !== "date") balance[column]++;
    else if (row >= headerRows && /\p{L}|\d/u.test(text)) balance[column]--;
  }
  return balance.map((surplus) => purpose === "data" && surplus > 0);
}

function cellAttributes({ shading, indent, doubtful }: Cell, isFigure: boolean): string {
  const styles: string[] = [];
  if (shading) styles.push(`background:${shading}`, `color:${isDark(shading) ? "#fff" : "#000"}`);
  if (indent) styles.push(`padding-inline-start:${indent + 0.5}em`);
  return attributes({
    class: isFigure && "pdf-number",
    style: styles.join(";") || undefined,
    "data-doubtful": doubtful && "",
  });
}

export function visualHtml(visual: Visual, view: View): string {
  const { id, page, box, confidence, signer, text } = visual;
  const src = safeAsset(visual.asset);
  const figure = attributes({
    class: `pdf-visual pdf-${visual.class}`,
    id,
    "data-page": page,
    "data-box": box.join(" "),
    "data-confidence": confidence,
    "data-signer": signer?.name,
    "data-signer-status": signer?.status,
    title: isSignature(visual) && `This signature is ${NOT_AUTHENTICATED}`,
  });
  const width = Math.ceil((box[2] - box[0]) * PIXELS_PER_POINT);
  const picture = src
    ? `<img${attributes({ src, alt: visualLabel(visual), width })}>`
    : `<p class="pdf-placeholder">${escapeHtml(visualLabel(visual))} (page ${page})</p>`;
  const labels = text ? `<p class="pdf-labels">${inlineHtml({ text }, false)}</p>` : "";
  const caption = captionHtml(visual.caption, view);
  return `<figure${figure}>${picture}${labels}${caption && element("figcaption", caption)}</figure>`;
}
