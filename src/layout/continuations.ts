/** Paragraphs that go on in the next column or on the next page. */

import { endsSentence, startsLowerCase } from "../page/patterns.ts";
import { isSameSize } from "./styles.ts";
import type { Draft, Style } from "./types.ts";

const FLOATING = new Set<Draft["type"]>(["table", "visual", "caption", "comment"]);
const BREAKABLE = new Set<Draft["type"]>(["paragraph", "list-item", "footnote"]);
const MAX_BLOCKS_BETWEEN = 12;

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

/** For each paragraph that is cut, the drafts that continue it. Floats and notes in between do not part them. */
export function findContinuations(
  drafts: readonly Draft[],
  notes: ReadonlySet<Draft>,
  body: Style,
): Map<Draft, Draft[]> {
  const continuations = new Map<Draft, Draft[]>();
  let head: Draft | undefined;
  let last: Draft | undefined;
  let between = 0;
  for (const draft of drafts) {
    const isSmallPrint =
      head &&
      last &&
      isCut(last) &&
      draft.type === "paragraph" &&
      draft.style.size < 0.92 * Math.min(last.style.size, body.size);
    if (isSmallPrint || FLOATING.has(draft.type) || notes.has(draft) || draft.column < 0) {
      between++;
      continue;
    }
    if (head && last && between <= MAX_BLOCKS_BETWEEN && goesOnIn(last, draft, between === 0)) {
      const tails = continuations.get(head);
      if (tails) tails.push(draft);
      else continuations.set(head, [draft]);
    } else head = BREAKABLE.has(draft.type) ? draft : undefined;
    last = draft;
    between = 0;
  }
  return continuations;
}
