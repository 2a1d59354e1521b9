import { attributes, escapeHtml } from "../safe.ts";
import { isBullet, itemNumber } from "../view.ts";

export interface HtmlItem {
  level: number;
  marker: string;
  html: string;
}

/** Nested lists. A marker that HTML cannot count, such as "(a)", stays in the item's text. */
export function listHtml(items: readonly HtmlItem[]): string {
  const open: { tag: string; level: number }[] = [];
  let html = "";
  for (const { level, marker, html: content } of items) {
    const value = itemNumber(marker);
    const tag = value === undefined ? "ul" : "ol";
    let list = open.at(-1);
    while (list && (list.level > level || (list.level === level && list.tag !== tag))) {
      html += `</li></${list.tag}>`;
      open.pop();
      list = open.at(-1);
    }
    if (list?.level === level) html += "</li>";
    else {
      html += `<${tag}>`;
      open.push({ tag, level });
    }
    const printed = value === undefined && !isBullet(marker);
    html += printed ? `<li class="pdf-marked">${escapeHtml(marker)} ` : `<li${attributes({ value })}>`;
    html += content;
  }
  return open.reduceRight((closed, { tag }) => `${closed}</li></${tag}>`, html);
}
