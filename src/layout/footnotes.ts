/** Notes at the foot of a page, and the marks that refer to them. */
import { overlapX } from "../geometry/rect.ts";
import type { RichText } from "../model/common.ts";
import { NOTE_MARKER } from "../page/patterns.ts";
import { setNote } from "../page/rich-edit.ts";
import type { Draft, Style } from "./types.ts";

const MAX_SIZE_IN_BODY_SIZES = 0.96;
const MAX_NOTES_ON_A_PAGE = 80;
const SYMBOL_MARK = /(?<=\S)[*∗†‡§]+/g;

/** "3" for a marker that is printed as "³", "3." or "(3)". */
export const footnoteLabel = (marker: string): string =>
  marker
    .normalize("NFKC")
    .replace(/[().\s]/g, "")
    .replaceAll("∗", "*");

function markerOf({ text, styles }: RichText): { marker: string; isRaised: boolean } {
  const run = styles?.[0];
  if (run?.start === 0 && run.script === "super" && run.end <= 4)
    return { marker: text.slice(0, run.end), isRaised: true };
  return { marker: NOTE_MARKER.exec(text)?.[0] ?? "", isRaised: false };
}

interface Mark {
  content: RichText;
  start: number;
  end: number;
}

/** The first raised mark with each label. One that opens a text is a note's own, and one after a symbol is a power. */
function marksIn(texts: readonly RichText[]): Map<string, Mark> {
  const marks = new Map<string, Mark>();
  const offer = (content: RichText, start: number, end: number): void => {
    const label = footnoteLabel(content.text.slice(start, end));
    const isPower = /(?:^|[^\p{L}])(?:\p{L}|[ck]m|ft|10)$|⁻$/u.test(content.text.slice(Math.max(0, start - 3), start));
    if (start > 0 && !isPower && !marks.has(label)) marks.set(label, { content, start, end });
  };
  for (const content of texts) {
    for (const { 0: mark, index } of content.text.matchAll(SYMBOL_MARK)) offer(content, index, index + mark.length);
    for (const run of content.styles ?? []) if (run.script === "super") offer(content, run.start, run.end);
  }
  return marks;
}

/** Turns the notes among one page's drafts into footnotes, and points each mark at its note. */
export function tieFootnotes(drafts: readonly Draft[], cells: () => RichText[], body: Style): void {
  let marks: Map<string, Mark> | undefined;
  const isSmall = (draft: Draft): boolean => draft.style.size <= MAX_SIZE_IN_BODY_SIZES * body.size;
  const isAtFoot = (draft: Draft): boolean =>
    !drafts.some((other) => other.top > draft.top && overlapX(other, draft) > 0 && !isSmall(other));
  for (const draft of drafts.slice(-MAX_NOTES_ON_A_PAGE)) {
    if (draft.type !== "paragraph" && draft.type !== "list-item") continue;
    const { marker, isRaised } = markerOf(draft.content);
    if (!marker || marker.length === draft.content.text.length || !(isRaised || isSmall(draft))) continue;
    marks ??= marksIn([...drafts.map((other) => other.content), ...cells()]);
    const mark = marks.get(footnoteLabel(marker));
    const signs = Number(isRaised) + Number(mark !== undefined) + Number(isSmall(draft) && isAtFoot(draft));
    if (signs < 2) continue;
    draft.type = "footnote";
    draft.marker = marker;
    if (mark) setNote(mark.content, mark.start, mark.end, draft.id);
    marks.delete(footnoteLabel(marker));
  }
}
