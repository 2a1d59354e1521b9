/** Paragraphs that go on in the next column or on the next page. */

import { endsSentence, startsLowerCase } from "../page/patterns.ts";
import { isSameSize, isSameStyle } from "./styles.ts";
import type { Draft, Style } from "./types.ts";

const FLOATING = new Set<Draft["type"]>(["table", "visual", "caption", "comment"]);
const BREAKABLE = new Set<Draft["type"]>(["paragraph", "list-item", "footnote"]);
const MAX_BLOCKS_BETWEEN = 12;

const MAX_LINE_GAP_IN_EMS = 0.7;
const LETTER_WIDTH_IN_EMS = 0.5;

const isCut = ({ endsFull, content }: Draft): boolean => endsFull && !endsSentence(content.text);

/** Ragged text ends a line as soon as the next word has no room on it. */
function isCutBefore(head: Draft, { content: { text } }: Draft): boolean {
  if (head.endsFull || head.lineCount < 2) return isCut(head);
  const letters = text.indexOf(" ") + 2;
  return head.room < letters * LETTER_WIDTH_IN_EMS * head.style.size && !endsSentence(head.content.text);
}

function goesOnIn(head: Draft, tail: Draft, isAdjacent: boolean): boolean {
  if (tail.type !== "paragraph" || tail.page - head.page > 1) return false;
  // The last columns of a section are cut to one height, and then a paragraph can fill one of them.
  const isBalanced = tail.top < head.bottom && tail.left > head.right && endsSentence(tail.content.text);
  const isBreak = head.page !== tail.page || tail.top < head.top || isBalanced;
  const runsOn = startsLowerCase(tail.content.text);
  const isOpen = isBreak && runsOn && head.lineCount > 1 && !endsSentence(head.content.text);
  if (!isOpen && !isCutBefore(head, tail)) return false;
  if (isAdjacent && head.page === tail.page && head.column === tail.column) return false;
  // The sizes of an OCR layer are estimates.
  const isAboutAsLarge = isOpen && tail.style.size > head.style.size && tail.style.size < 1.15 * head.style.size;
  if (!(isAboutAsLarge || isSameSize(head.style.size, tail.style.size)) || head.style.bold !== tail.style.bold)
    return false;
  if (head.right - head.left < 10 * head.style.size) return false;
  if (runsOn) return true;
  return (
    isBreak &&
    (head.lineCount > 1 || (head.opensIndented && !head.centred && head.indent < 4 * head.style.size)) &&
    !tail.opensIndented &&
    (tail.lineCount > 1 || endsSentence(tail.content.text))
  );
}

/** The paragraph directly over a column's first, where text that ran beside a box takes the whole width again. */
function narrowPartOf(drafts: readonly Draft[], index: number): Draft | undefined {
  const tail = drafts[index];
  if (tail.spaceAbove < Infinity || tail.type !== "paragraph") return undefined;
  const isOver = (head: Draft): boolean =>
    head.page === tail.page &&
    head.spaceBelow === Infinity &&
    Math.abs(tail.top - head.bottom) < MAX_LINE_GAP_IN_EMS * tail.style.size &&
    Math.abs(tail.left - head.left) < 1;
  const head = drafts.slice(Math.max(0, index - MAX_BLOCKS_BETWEEN), index).findLast(isOver);
  return head?.type === "paragraph" &&
    head.lineCount > 1 &&
    isSameStyle(head.style, tail.style) &&
    isCutBefore(head, tail)
    ? head
    : undefined;
}

/** It stands under the text of a list item, or under another paragraph that does. */
const hangsUnder = (item: Draft, above: Draft, draft: Draft): boolean =>
  item.type === "list-item" &&
  draft.type === "paragraph" &&
  draft.page === item.page &&
  draft.column === above.column &&
  Math.abs(draft.left - item.hang) < 1 &&
  isSameSize(draft.style.size, item.style.size);

/** For each draft that continues a paragraph, that paragraph's first part. Floats and notes in between do not part them. */
export function findContinuations(drafts: readonly Draft[], notes: ReadonlySet<Draft>, body: Style): Map<Draft, Draft> {
  const heads = new Map<Draft, Draft>();
  let open: Draft | undefined;
  let between = 0;
  drafts.forEach((draft, index) => {
    const isSmallPrint =
      open &&
      draft.type === "paragraph" &&
      draft.style.size < 0.92 * Math.min(open.style.size, body.size) &&
      isCut(open);
    if (isSmallPrint || FLOATING.has(draft.type) || draft.column < 0 || notes.has(draft)) {
      between++;
      return;
    }
    const isNext = open && between <= MAX_BLOCKS_BETWEEN && goesOnIn(open, draft, between === 0);
    draft.afterBreak =
      !isNext && open !== undefined && between === 0 && hangsUnder(heads.get(open) ?? open, open, draft);
    const part = isNext || draft.afterBreak ? open : narrowPartOf(drafts, index);
    if (part) heads.set(draft, heads.get(part) ?? part);
    open = BREAKABLE.has(draft.type) ? draft : undefined;
    between = 0;
  });
  return heads;
}
