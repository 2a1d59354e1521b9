/** What stands between two fragments in reading order. */
import { heightOf, overlapY } from "../../geometry/rect.ts";
import type { Block } from "../../model/block.ts";
import { rectOfBox } from "../../model/display.ts";
import type { Table } from "../../model/table.ts";
import { captionSubject, NOTE_MARKER } from "../../page/patterns.ts";
import { captionNumber, marginForm, saysContinued } from "./wording.ts";

/** Logos and ornaments are lower than this; a picture that parts two tables is taller. */
const MAX_ORNAMENT_HEIGHT_IN_POINTS = 72;
const MAX_CONTINUED_NOTE_LENGTH = 200;

export type Role = "harmless" | "repeated" | "continued" | "heading" | "caption" | "note" | "content";

export interface Surroundings {
  /** The fragment before the break. */
  last: Table;
  /** The wording of the blocks before the first fragment on its page. */
  lead: ReadonlySet<string>;
  /** The number in the table's caption. */
  number: string | undefined;
  /** Whether a block is printed at the same height on the page before or after. */
  recurs(block: Block): boolean;
}

/** The part that a block plays at a break. `isAbove` says that it stands over the later fragment. */
export function roleOf(block: Block, isAbove: boolean, around: Surroundings): Role {
  if (block.type === "furniture" || block.type === "footnote" || block.type === "comment") return "harmless";
  if (block.type === "failed") return "note";
  if (!("text" in block)) {
    const isSmall = block.type === "visual" && heightOf(rectOfBox(block.box)) <= MAX_ORNAMENT_HEIGHT_IN_POINTS;
    return isSmall || around.recurs(block) ? "harmless" : "content";
  }
  const { text, type, id } = block;
  const isCaption = type === "caption" || captionSubject(text) === "table";
  if (text.length <= MAX_CONTINUED_NOTE_LENGTH && saysContinued(text)) {
    const number = isCaption ? captionNumber(text) : undefined;
    return number && around.number && number !== around.number ? "caption" : "continued";
  }
  const wording = marginForm(text);
  if (!wording) return "harmless";
  if (isAbove && around.lead.has(wording)) return "repeated";
  if (isCaption) return isAbove && around.number && captionNumber(text) === around.number ? "harmless" : "caption";
  if (around.recurs(block)) return "harmless";
  if (type === "heading") return "heading";
  if (isAbove) return "content";
  return around.last.notes?.includes(id) || NOTE_MARKER.test(text) ? "harmless" : "note";
}

/** Finds blocks that neighbouring pages both print, such as a letterhead or a box of account details. */
export function recurrence(
  blocks: ReadonlyMap<number, Block[]>,
  wordingOf: (block: Block) => string,
): (block: Block) => boolean {
  const byWording = new Map<number, Map<string, Block>>();
  const on = (page: number): Map<string, Block> => {
    const known = byWording.get(page) ?? new Map(blocks.get(page)?.map((block) => [wordingOf(block), block]));
    byWording.set(page, known);
    return known;
  };
  return (block) => {
    const wording = wordingOf(block);
    return [block.page - 1, block.page + 1].some((page) => {
      const twin = on(page).get(wording);
      return twin !== undefined && overlapY(rectOfBox(twin.box), rectOfBox(block.box)) > 0;
    });
  };
}
