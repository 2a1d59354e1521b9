import { type Item, isBullet, itemNumber } from "../view.ts";
import { type InlineDialect, paragraphMarkdown, withMarker } from "./inline.ts";

interface OpenItem {
  level: number;
  number: number | undefined;
  delimiter: string;
  /** The indent of whatever belongs to the item. */
  inside: string;
}

export function listMarkdown(items: readonly Item[], dialect: InlineDialect): string {
  const open: OpenItem[] = [];
  const lines: string[] = [];
  for (const item of items) {
    let sibling: OpenItem | undefined;
    while (open.length && open[open.length - 1].level >= item.level) sibling = open.pop();
    const marker = item.type === "list-item" ? item.marker : "";
    const number = itemNumber(marker);
    const delimiter = number === undefined ? "-" : delimiterFor(number, marker, sibling);
    // Only a list that starts at 1 can follow a line of text directly.
    if (lines.length && !sibling && number !== undefined && number !== 1) lines.push("");
    const lead = `${open.at(-1)?.inside ?? ""}${number ?? ""}${delimiter} `;
    const inside = " ".repeat(lead.length);
    const content = number === undefined && !isBullet(marker) ? withMarker(marker, item) : item;
    const target = item.type === "contents-entry" && item.target ? ` ${item.target}` : "";
    lines.push(lead + paragraphMarkdown({ text: content.text + target, styles: content.styles }, dialect, inside));
    open.push({ level: item.level, number, delimiter, inside });
  }
  return lines.join("\n");
}

/** Renderers count on from a list's first number. Where the page does not, a change of delimiter starts a new list. */
function delimiterFor(number: number, marker: string, sibling: OpenItem | undefined): string {
  if (sibling?.number === undefined) return marker.slice(-1);
  if (number === sibling.number + 1) return sibling.delimiter;
  return sibling.delimiter === "." ? ")" : ".";
}
