/** Blocks that neighbouring pages both print, such as a letterhead or a box of account details. */
import type { Block } from "../../model/block.ts";
import type { Table } from "../../model/table.ts";
import { marginForm } from "./wording.ts";

const MAX_LETTERHEAD_ROWS = 8;
const MAX_DRIFT_IN_POINTS = 6;

export type Recurs = (block: Block) => boolean;

/** Whether a block stands at the same height, with the same wording, on the page before or after. */
export function recurrenceIn(blocks: readonly Block[], tableOf: (block: Block) => Table | undefined): Recurs {
  const pages = Map.groupBy(blocks, ({ page }) => page);
  const wordingOf = (block: Block): string => {
    if ("text" in block) return marginForm(block.text);
    const table = tableOf(block);
    if (!table) return `${block.type} ${Math.round(block.box[2] - block.box[0])}`;
    return table.rowCount > MAX_LETTERHEAD_ROWS ? table.id : table.cells.map(({ text }) => marginForm(text)).join();
  };
  const isTwin = (a: Block, b: Block): boolean =>
    Math.abs(a.box[1] - b.box[1]) <= MAX_DRIFT_IN_POINTS &&
    Math.abs(a.box[3] - b.box[3]) <= MAX_DRIFT_IN_POINTS &&
    wordingOf(a) === wordingOf(b);
  return (block) => [-1, 1].some((step) => pages.get(block.page + step)?.some((other) => isTwin(block, other)));
}
