import { concatMap, runsOf } from "../../geometry/series.ts";
import type { Block } from "../../model/block.ts";
import { oneLine } from "../safe.ts";
import { failureLabel, isItem, type View, visualsIn, withoutBold } from "../view.ts";
import { type Escape, escapeGfm, escapePdfmd, fenceFor } from "./escape.ts";
import { type InlineDialect, inlineMarkdown, paragraphMarkdown, withMarker } from "./inline.ts";
import { listMarkdown } from "./list.ts";
import { directive, placeholder, tableMarkdown, visualMarkdown } from "./objects.ts";

/** Each block by itself, but the items of a list on one page together. */
export const blockGroups = (blocks: readonly Block[]): Block[][] =>
  runsOf(blocks, (a, b) => isItem(a) && a.type === b.type && a.page === b.page);

/** Writes blocks in reading order, and remembers which footnotes were referred to. */
export class BlockWriter implements InlineDialect {
  readonly pdfmd: boolean;
  readonly escape: Escape;
  readonly #view: View;
  readonly #linksNotes: boolean;
  readonly #placedVisuals: Set<string>;
  /** A footnote that came before any mark has no label: renderers drop a definition that nothing refers to. */
  readonly #noteLabels = new Map<string, string | undefined>();
  readonly #markerCounts = new Map<string, number>();

  constructor(view: View, flavour: "pdfmd" | "gfm" | "chunk") {
    this.pdfmd = flavour === "pdfmd";
    this.escape = this.pdfmd ? escapePdfmd : escapeGfm;
    this.#view = view;
    this.#linksNotes = flavour !== "chunk";
    this.#placedVisuals = new Set(concatMap(view.blocks, (block) => (block.type === "visual" ? [block.ref] : [])));
  }

  noteLabel(id: string): string | undefined {
    if (this.#noteLabels.has(id)) return this.#noteLabels.get(id);
    const note = this.#view.textBlock(id);
    if (note?.type !== "footnote" || !this.#linksNotes) return undefined;
    const marker = note.marker.normalize("NFKC");
    const name = /^[a-z\d]+$/.test(marker) ? marker : "note";
    const count = (this.#markerCounts.get(name) ?? 0) + 1;
    const label = count > 1 ? `${name}-${count}` : name;
    this.#markerCounts.set(name, count);
    this.#noteLabels.set(id, label);
    return label;
  }

  write(group: readonly Block[]): string {
    const [block] = group;
    switch (block.type) {
      case "list-item":
      case "contents-entry":
        return listMarkdown(group.filter(isItem), this);
      case "heading":
        return `${"#".repeat(block.level)} ${oneLine(inlineMarkdown(withoutBold(block), this)).replace(/#$/, "\\#")}`;
      case "paragraph":
      case "caption":
        return paragraphMarkdown(block, this);
      case "quote":
        return `> ${paragraphMarkdown(block, this, "> ")}`;
      case "code": {
        const fence = fenceFor(block.text, 3);
        return `${fence}\n${block.text}\n${fence}`;
      }
      case "footnote": {
        const label = this.#noteLabels.get(block.id);
        this.#noteLabels.set(block.id, label);
        if (label) return `[^${label}]: ${paragraphMarkdown(block, this, "    ")}`;
        return paragraphMarkdown(withMarker(block.marker, block), this);
      }
      case "formula":
        return this.#placed(block, {}, paragraphMarkdown(block, this));
      case "furniture":
        return this.#placed(block, { reason: block.reason }, paragraphMarkdown(block, this));
      case "comment":
        if (this.pdfmd) return this.#placed(block, { author: block.author }, paragraphMarkdown(block, this));
        return `> ${paragraphMarkdown(withMarker(`Comment${block.author ? ` by ${block.author}` : ""}:`, block), this, "> ")}`;
      case "failed":
        if (!this.pdfmd) return placeholder(failureLabel(block), this);
        return this.#placed(block, { stage: block.stage }, paragraphMarkdown({ text: block.message }, this));
      case "visual":
        return visualMarkdown(this.#view.visual(block.ref), this);
      case "table":
        return this.#table(block.ref);
    }
  }

  #placed({ type, id, page, box }: Block, values: Record<string, string | undefined>, body: string): string {
    return this.pdfmd ? directive(type, id, { page, box: box.join(" "), ...values }, body) : body;
  }

  /** Nothing in a table may load, so the objects in its cells follow it. */
  #table(id: string): string {
    const table = this.#view.table(id);
    const held = visualsIn(table, this.#view).filter((visual) => !this.#placedVisuals.has(visual.id));
    return [tableMarkdown(table, this.#view, this), ...held.map((visual) => visualMarkdown(visual, this))].join("\n\n");
  }
}
