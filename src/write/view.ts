/** The document as every writer reads it. */

import { sumOf } from "../geometry/series.ts";
import type { Block } from "../model/block.ts";
import type { RichText } from "../model/common.ts";
import type { CoverageEntry } from "../model/coverage.ts";
import type { Document } from "../model/document.ts";
import { GridwrightError } from "../model/errors.ts";
import { NOT_AUTHENTICATED } from "../model/signatures.ts";
import type { Cell, Table } from "../model/table.ts";
import type { Visual } from "../model/visual.ts";

export type BlockOf<Type extends Block["type"], Each = Block> = Each extends { type: infer Types }
  ? Type extends Types
    ? Each
    : never
  : never;

export type Item = BlockOf<"list-item" | "contents-entry">;

export const isItem = (block: Block): block is Item => block.type === "list-item" || block.type === "contents-entry";

export type CoverageCounts = Record<CoverageEntry["state"], number>;

export function countCoverage(entries: readonly CoverageEntry[]): CoverageCounts {
  const counts = { represented: 0, suppressed: 0, unknown: 0, failed: 0 };
  for (const { state } of entries) counts[state]++;
  return counts;
}

export interface View {
  blocks: Block[];
  table(id: string): Table;
  visual(id: string): Visual;
  /** The caption or note block with this id. */
  textBlock(id: string | undefined): Extract<Block, { text: string }> | undefined;
  /** The id of the table that this one may continue. */
  mayContinue(table: Table): string | undefined;
}

export function viewOf(document: Document): View {
  const blocks = new Map(document.blocks.map((block) => [block.id, block]));
  const doubts = document.relations.filter(({ type }) => type === "possible-continuation");
  const continued = new Map(doubts.map(({ from, to }) => [from, to]));
  return {
    blocks: document.blocks,
    table: finder(document.tables),
    visual: finder(document.visuals),
    textBlock(id) {
      const block = id === undefined ? undefined : blocks.get(id);
      return block && "text" in block ? block : undefined;
    },
    mayContinue: (table) => continued.get(table.id),
  };
}

function finder<Item extends { id: string }>(items: readonly Item[]): (id: string) => Item {
  const byId = new Map(items.map((item) => [item.id, item]));
  return (id) => {
    const item = byId.get(id);
    if (!item) throw new GridwrightError("bad-document", `the document refers to ${id}, which it does not hold`);
    return item;
  };
}

/** The visual objects in a table's cells, and in those of the tables that it holds. */
export function visualsIn(table: Table, view: View): Visual[] {
  const found: Visual[] = [];
  for (const { parts } of table.cells) {
    for (const part of parts ?? []) {
      if (part.type === "visual") found.push(view.visual(part.ref));
      else if (part.type === "table") found.push(...visualsIn(view.table(part.ref), view));
    }
  }
  return found;
}

export const isSpanning = (cell: Cell): boolean => cell.rowSpan > 1 || cell.columnSpan > 1;

/** Such as "3" or "3-5". */
export function pageRange({ fragments }: Table): string {
  const first = fragments[0].page;
  const last = fragments[fragments.length - 1].page;
  return first === last ? `${first}` : `${first}-${last}`;
}

const VISUAL_NAMES: Record<Visual["class"], string> = {
  signature: "Signature",
  stamp: "Stamp",
  handwriting: "Handwriting",
  figure: "Figure",
  unknown: "Unknown region",
};

/** What stands for an object where it cannot be shown. No signer appears without a status, or passes for verified. */
export function visualLabel({ class: name, alt, signer }: Visual): string {
  const signed = signer && signer.status !== "rejected" ? `, ${signer.status} signer ${signer.name}` : "";
  const caveat = signer?.status === "confirmed" ? `, ${NOT_AUTHENTICATED}` : "";
  return `${VISUAL_NAMES[name]}${signed}${caveat}${alt ? `: ${alt}` : ""}`;
}

export const failureLabel = ({ page, stage, message }: BlockOf<"failed">): string =>
  `Could not read this part of page ${page} (${stage}): ${message}`;

/** A marker that says no more than that this is an item. Numbers, letters and check boxes say more. */
export const isBullet = (marker: string): boolean => marker === "o" || !/[\p{L}\p{N}☐-☒✓-✘]/u.test(marker);

/** The number of an item that Markdown and HTML can count themselves. */
export const itemNumber = (marker: string): number | undefined =>
  /^(0|[1-9]\d{0,8})[.)]$/.test(marker) ? Number.parseInt(marker, 10) : undefined;

const RAISED_OR_LOWERED = /[²³¹⁰-₎]/g;

/** The text for a `sup` or `sub` element; nothing if its characters are raised or lowered already. */
export function scriptText(text: string): string | undefined {
  if (!text.replace(RAISED_OR_LOWERED, "").trim()) return undefined;
  return text.replace(RAISED_OR_LOWERED, (character) => character.normalize("NFKC"));
}

/** Whether text on this shading must be white. */
export function isDark(colour: string): boolean {
  const [red, green, blue] = [1, 3, 5].map((at) => Number.parseInt(colour.slice(at, at + 2), 16));
  return 0.299 * red + 0.587 * green + 0.114 * blue < 128;
}

/** Headings and column headers are bold already, so bold that covers all of one says nothing. */
export function withoutBold(content: RichText): RichText {
  const { text, styles } = content;
  if (!styles?.every(({ bold }) => bold) || sumOf(styles, ({ start, end }) => end - start + 1) < text.length)
    return content;
  const others = styles.map(({ bold: _, ...run }) => run).filter((run) => Object.keys(run).length > 2);
  return others.length ? { text, styles: others } : { text };
}
