import type { Rect } from "../../geometry/rect.ts";
import type { RichText } from "../../model/common.ts";
import { phraseText } from "../../page/rich-text.ts";
import type { Page, Phrase } from "../../page/types.ts";
import { cellLinesOf, mayHaveCells } from "../cell-lines.ts";
import { type Line, markCount } from "../chunks.ts";

const MAX_DEPTH_IN_PAGE_HEIGHTS = 0.25;
const MAX_LINES = 8;
const MAX_CELL_LINE_LENGTH = 48;

export interface LoosePiece extends Rect {
  content: RichText;
}

export interface LooseLine extends Rect {
  pieces: LoosePiece[];
  size: number;
  marks: number;
}

const isRowLike = ({ chunks }: Line): boolean =>
  chunks.length > 1 && chunks.every(({ text }) => text.length <= MAX_CELL_LINE_LENGTH);

/** The phrases of the first lines of a page. */
function headOf({ phrases, height }: Page): Phrase[] {
  let end = 0;
  for (let lines = 0; end < phrases.length; end++) {
    const { turn, top, baseline, size } = phrases[end];
    if (!end || baseline > phrases[end - 1].baseline + size / 2) lines++;
    if (turn || lines > MAX_LINES || top >= MAX_DEPTH_IN_PAGE_HEIGHTS * height) break;
  }
  return phrases.slice(0, end);
}

/**
 * The lines at the head of a page that could be the last rows of a table. One or two rows with no rules are no table
 * to their own page; only the page before can tell.
 */
export function looseLinesOf(page: Page): LooseLine[] {
  const high = headOf(page);
  if (!mayHaveCells(high, 1)) return [];
  const lines = cellLinesOf(high).slice(0, MAX_LINES);
  const first = lines.findIndex(isRowLike);
  if (first < 0) return [];
  const prose = lines.findIndex(
    ({ chunks }, i) => i > first && chunks.some(({ text }) => text.length > MAX_CELL_LINE_LENGTH),
  );
  return lines.slice(first, prose < 0 ? undefined : prose).map((line) => {
    const { left, top, right, bottom, size, chunks } = line;
    const pieces = chunks.map((chunk) => ({
      left: chunk.left,
      top,
      right: chunk.right,
      bottom,
      content: phraseText([[chunk]]),
    }));
    const marks = markCount(chunks);
    return { left, top, right, bottom, pieces, size, marks };
  });
}
