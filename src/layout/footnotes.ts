/** Notes at the foot of a page, and the marks that refer to them. */
import { overlapX } from "../geometry/rect.ts";
import type { RichText } from "../model/common.ts";
import { NOTE_MARKER } from "../page/patterns.ts";
import { setNote } from "../page/rich-edit.ts";
import { isSameSize } from "./styles.ts";
import type { Draft, Style } from "./types.ts";

const MAX_SIZE_IN_BODY_SIZES = 0.96;
const MAX_NOTES_ON_A_PAGE = 80;
/** Symbols, and the raised figures of fonts that have their own, stand on the baseline. */
const UNRAISED_MARK = /(?=[*∗†‡§\d])(?:(?<=\S)[*∗†‡§]+|(?<=\p{Ll}{2}[.,;]?|[)”’][.,]?)\d{1,3}(?= |$))/gu;

/** "3" for a marker that is printed as "³", "3." or "(3)". */
export const footnoteLabel = (marker: string): string =>
  marker
    .normalize("NFKC")
    .replace(/[().\s]/g, "")
    .replaceAll("∗", "*");

function raisedMarkerOf({ text, styles }: RichText): string {
  const run = styles?.[0];
  return run?.start === 0 && run.script === "super" && run.end <= 4 ? text.slice(0, run.end) : "";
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
    const isPower = /(?:^|[\s\d(/=+−-])(?:[A-Za-zα-ω]|[ckm]m|ft|10)$|⁻$/.test(
      content.text.slice(Math.max(0, start - 3), start),
    );
    if (start > 0 && !isPower && !marks.has(label)) marks.set(label, { content, start, end });
  };
  for (const content of texts) {
    for (const run of content.styles ?? []) if (run.script === "super") offer(content, run.start, run.end);
  }
  for (const content of texts) {
    for (const { 0: mark, index } of content.text.matchAll(UNRAISED_MARK)) offer(content, index, index + mark.length);
  }
  return marks;
}

const isSmall = (draft: Draft, body: Style): boolean =>
  !draft.ready && draft.style.size <= MAX_SIZE_IN_BODY_SIZES * body.size;

/** In small type, with only small type below it. */
const standsAtFoot = (draft: Draft, drafts: readonly Draft[], body: Style): boolean =>
  isSmall(draft, body) &&
  !drafts.some(
    (other) => other.top > draft.top && overlapX(other, draft) > 0 && other.type !== "visual" && !isSmall(other, body),
  );

/** Turns the notes among one page's drafts into footnotes, and points each mark at its note. Returns whether there are any. */
export function tieFootnotes(drafts: readonly Draft[], cells: () => RichText[], body: Style): boolean {
  let marks: Map<string, Mark> | undefined;
  let found = false;
  for (const draft of drafts.slice(-MAX_NOTES_ON_A_PAGE)) {
    if (draft.type !== "paragraph" && draft.type !== "list-item") continue;
    const { text } = draft.content;
    const raised = raisedMarkerOf(draft.content);
    const marker = raised || (isSmall(draft, body) && NOTE_MARKER.exec(text)?.[0]);
    if (!marker || marker.length === text.length) continue;
    marks ??= marksIn([...drafts.map((other) => other.content), ...cells()]);
    const mark = marks.get(footnoteLabel(marker));
    const signs = Number(raised !== "") + Number(mark !== undefined) + Number(standsAtFoot(draft, drafts, body));
    if (signs < 2) continue;
    draft.type = "footnote";
    draft.marker = marker;
    if (mark) setNote(mark.content, mark.start, mark.end, draft.id);
    marks.delete(footnoteLabel(marker));
    found = true;
  }
  return found;
}

/** A page's footnotes, with the unmarked paragraphs that belong to them or to a note of the page before. */
export function footOf(drafts: readonly Draft[], body: Style): Draft[] {
  const last = drafts.slice(-MAX_NOTES_ON_A_PAGE);
  const note = last.findLast((draft) => draft.type === "footnote" && standsAtFoot(draft, drafts, body));
  if (!note) return [];
  const isNoteText = ({ type, style }: Draft): boolean =>
    type === "footnote" || ((type === "paragraph" || type === "list-item") && isSameSize(style.size, note.style.size));
  return last.filter(
    (draft) =>
      isNoteText(draft) &&
      standsAtFoot(draft, drafts, body) &&
      drafts.some((other) => other.top < draft.top && overlapX(other, draft) > 0 && !isSmall(other, body)),
  );
}
