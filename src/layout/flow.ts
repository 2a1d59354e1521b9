/** The lines of a page to drafts in reading order. */
import { boundsOf, overlapX, type Rect } from "../geometry/rect.ts";
import type { Frame, Piece } from "../model/marks.ts";
import type { Phrase } from "../page/types.ts";
import { columnsOf } from "./columns.ts";
import { draftOf } from "./drafts.ts";
import { isTypewritten, kindsOf } from "./line-kinds.ts";
import { joinLines, type Line, rowsOf } from "./lines.ts";
import { marginOf, type Strip } from "./margins.ts";
import { leadingOf, type Paragraph, paragraphsOf } from "./paragraphs.ts";
import { splitRunIn } from "./run-in-headings.ts";
import type { Draft, Sheet } from "./types.ts";

/** A draft with the marks that it stands for. */
export interface Owned {
  draft: Draft;
  pieces: (Piece | Phrase)[];
}

/** Past this many pairs, what has no place in the columns simply follows them. */
const MAX_PLACING_STEPS = 1e6;

/** A phrase stands for its words where they are of one size, since the ledger reckons their ink from it. */
function piecesOf(lines: readonly Line[]): Piece[] {
  const pieces: Piece[] = [];
  for (let row = 0; row < lines.length; row++) {
    const { phrases } = lines[row];
    for (let i = 0; i < phrases.length; i++) {
      if (phrases[i].uniform) pieces.push(phrases[i]);
      else for (const word of phrases[i].words) pieces.push(word);
    }
  }
  return pieces;
}

export const ownedOf = (paragraph: Paragraph, column: Rect, frame: Frame): Owned => ({
  draft: draftOf(paragraph, column, frame),
  pieces: piecesOf(paragraph.lines),
});

export function bodyFlow(lines: Line[], frame: Frame, sheet: Sheet): Owned[] {
  const columns = columnsOf(lines, sheet);
  const leading = leadingOf(columns, sheet.em);
  const lineSpace = (Math.min(leading, 1.5) - 1) * sheet.em;
  const typewritten = isTypewritten(lines);
  const flow: Owned[] = [];
  for (let number = 0; number < columns.length; number++) {
    const column = boundsOf(columns[number]);
    const kinds = kindsOf(columns[number], column, typewritten);
    let above: Draft | undefined;
    for (const paragraph of splitRunIn(paragraphsOf(columns[number], kinds, { column, em: sheet.em, leading }))) {
      const owned = ownedOf(paragraph, column, frame);
      const { draft } = owned;
      draft.column = number;
      if (above && !(above.ready && above.bottom > draft.top)) {
        draft.spaceAbove = draft.top - above.bottom - lineSpace;
        above.spaceBelow = draft.spaceAbove;
      }
      flow.push(owned);
      above = draft;
    }
  }
  return flow;
}

/** Each row of a strip is a block, outside the columns. */
export function rimFlow(strip: Strip, frame: Frame): Owned[] {
  return rowsOf(strip.lines).map((row) => {
    const line = joinLines(row);
    const owned = ownedOf({ kind: "text", lines: [line] }, line, frame);
    owned.draft.margin = marginOf(strip);
    return owned;
  });
}

/** Puts what has no place in the columns before the first block that starts below its top. */
export function insertByPosition(flow: Owned[], loose: readonly Owned[]): Owned[] {
  if (!loose.length) return flow;
  if (flow.length * loose.length > MAX_PLACING_STEPS) return flow.concat(loose);
  const before = Map.groupBy(loose, ({ draft }) => {
    const isBelow = (other: Owned): boolean => other.draft.top >= draft.top;
    const under = flow.find((other) => isBelow(other) && overlapX(other.draft, draft) > 0);
    const lastAbove = flow.findLastIndex((other) => !isBelow(other) && overlapX(other.draft, draft) > 0);
    return under ?? (lastAbove < 0 ? flow.find(isBelow) : flow[lastAbove + 1]);
  });
  return [...flow.flatMap((owned) => [...(before.get(owned) ?? []), owned]), ...(before.get(undefined) ?? [])];
}
