import { runsOf } from "../../geometry/series.ts";
import type { Block } from "../../model/block.ts";
import type { Document } from "../../model/document.ts";
import { attributes, escapeHtml } from "../safe.ts";
import { failureLabel, type Item, isItem, type View, viewOf, withoutBold } from "../view.ts";
import { element, inlineHtml } from "./inline.ts";
import { type HtmlItem, listHtml } from "./list.ts";
import { visualHtml, wrappedTable } from "./objects.ts";
import { PAGE_STYLE, STYLE_SHEET } from "./style.ts";

export interface HtmlOptions {
  /** The body alone, for a CMS. */
  fragment?: boolean;
  /** How a key-value table is written. "table" by default. */
  keyValues?: "table" | "dl";
}

/** One self-contained page. */
export function toHtml(document: Document, options: HtmlOptions = {}): string {
  const view = viewOf(document);
  const captions = new Set([...document.tables, ...document.visuals].map(({ caption }) => caption));
  const blocks = view.blocks.filter((block) => !captions.has(block.id));
  const body = blocksHtml(blocks, view, options);
  if (options.fragment) return `${body}\n`;
  const { title, name } = document.source;
  return `<!doctype html>
<html>
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${escapeHtml(title ?? name ?? "Document")}</title>
<style>
${PAGE_STYLE}
${STYLE_SHEET}
</style>
</head>
<body>
<main>
${body}
</main>
</body>
</html>
`;
}

export function blocksHtml(blocks: readonly Block[], view: View, options: HtmlOptions): string {
  return runsOf(blocks, (a, b) => isItem(a) && a.type === b.type)
    .map((run) => (isItem(run[0]) ? listHtml(run.filter(isItem).map(itemOf)) : blockHtml(run[0], view, options)))
    .join("\n");
}

function itemOf(block: Item): HtmlItem {
  const html = inlineHtml(block, true);
  if (block.type === "list-item") return { level: block.level, marker: block.marker, html };
  return { level: block.level, marker: "", html: block.target ? `${html} ${escapeHtml(block.target)}` : html };
}

/** Browsers lay text out from the left unless told that it may be otherwise. */
const direction = (text: string): string => (/[\u0590-\u08ff]/.test(text) ? ' dir="auto"' : "");

function blockHtml(block: Exclude<Block, Item>, view: View, options: HtmlOptions): string {
  if ("ref" in block) {
    if (block.type === "visual") return visualHtml(view.visual(block.ref), view);
    return wrappedTable(view.table(block.ref), view, options.keyValues === "dl");
  }
  if (block.type === "failed") {
    const place = attributes({ "data-page": block.page, "data-box": block.box.join(" ") });
    return `<p class="pdf-failed"${place}>${escapeHtml(failureLabel(block))}</p>`;
  }
  const html = inlineHtml(block, true);
  const dir = direction(block.text);
  switch (block.type) {
    case "heading":
      return `<h${block.level}${dir}>${inlineHtml(withoutBold(block), true)}</h${block.level}>`;
    case "paragraph":
      return `<p${dir}>${html}</p>`;
    case "quote":
      return element("blockquote", `<p${dir}>${html}</p>`);
    case "code":
      return element("pre", element("code", escapeHtml(block.text)));
    case "formula":
      return `<pre class="pdf-formula">${html}</pre>`;
    case "footnote":
      return `<p class="pdf-footnote"${attributes({ id: block.id })}${dir}>${element("sup", escapeHtml(block.marker))} ${html}</p>`;
    case "comment":
      return `<aside class="pdf-comment"${dir}>${block.author ? `${escapeHtml(block.author)}: ` : ""}${html}</aside>`;
    case "caption":
    case "furniture":
      return `<p class="pdf-${block.type}"${dir}>${html}</p>`;
  }
}
