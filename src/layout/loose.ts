/** Text that has no place in the columns: turned text, overlays and comments. */
import { boundsOf, overlapX, type Rect } from "../geometry/rect.ts";
import type { Block } from "../model/block.ts";
import { displayBox, frameRect } from "../model/display.ts";
import type { AnnotationMark, Piece } from "../model/marks.ts";
import { commonSize } from "../page/common-size.ts";
import { phraseText } from "../page/rich-text.ts";
import { turnPage } from "../page/turn.ts";
import type { Page, Phrase } from "../page/types.ts";
import { blankDraft, readyDraft } from "./drafts.ts";
import { bodyFlow, type Owned } from "./flow.ts";
import { phraseLine } from "./lines.ts";
import { tiedLines } from "./ties.ts";

const MAX_SIDE_MARGIN_IN_PAGE_WIDTHS = 0.1;

/** Turned text is laid out in its own frame. In the side margins it is a download stamp or a thumb index. */
export function turnedFlow(page: Page, turned: Phrase[], upright: readonly Rect[]): Owned[] {
  const body = boundsOf(upright);
  return [...Map.groupBy(turned, (phrase) => phrase.turn)].flatMap(([turn, phrases]) => {
    const frame = turnPage({ ...page, phrases, rules: [], fills: [], drawings: [], overlays: [], comments: [] }, turn);
    const lines = tiedLines(frame.phrases.map((phrase) => phraseLine(phrase, false)));
    const flow = bodyFlow(lines, frame, { em: commonSize(lines), rules: [] });
    // The turned words are copies that share their marks; the ledger needs the places of the originals.
    const originals = new Map(
      phrases.flatMap(({ words }) => words.map((word): [Piece["marks"], Piece] => [word.marks, word])),
    );
    for (const owned of flow) {
      const { draft } = owned;
      const words = owned.pieces.flatMap((piece) => ("words" in piece ? piece.words : piece));
      owned.pieces = words.map((word) => originals.get(word.marks) ?? word);
      const rect = frameRect(page, draft.box);
      const depth = Math.min(rect.right, page.width - rect.left) / page.width;
      const isOutside = upright.length > 0 && overlapX(rect, body) < 0;
      draft.column = -1;
      if (depth < MAX_SIDE_MARGIN_IN_PAGE_WIDTHS && draft.lineCount <= 2 && draft.type !== "caption") {
        draft.margin = { side: "side", score: isOutside || depth < MAX_SIDE_MARGIN_IN_PAGE_WIDTHS / 2 ? 1.5 : 0.5 };
      }
    }
    return flow;
  });
}

const isPale = (colour: number): boolean => (colour >> 16) + ((colour >> 8) & 255) + (colour & 255) > 3 * 150;

export function overlayOf(page: Page, phrase: Phrase): Owned {
  const [word] = phrase.words;
  const isWatermark = word.artifact !== undefined || isPale(word.colour) || phrase.size > 0.04 * page.width;
  const draft = blankDraft(page, isWatermark ? "watermark" : "paragraph", phrase);
  draft.content = phraseText([[phrase]]);
  return { draft, pieces: phrase.words };
}

export function commentOf(page: Page, mark: AnnotationMark): Owned {
  const { left, top, right, bottom, author, contents = "" } = mark;
  const block: Block = {
    id: "",
    page: page.number,
    box: displayBox(page, mark),
    type: "comment",
    text: contents,
    ...(author && { author }),
  };
  return { draft: readyDraft(page, mark, block), pieces: [{ left, top, right, bottom, marks: [mark.id] }] };
}
