/** Notes at the foot of a page, and the marks that refer to them. */
import { overlapX } from "../geometry/rect.ts";
import type { RichText } from "../model/common.ts";
import { NOTE_MARKER } from "./patterns.ts";
import type { Draft, Style } from "./types.ts";

const MAX_SIZE_IN_BODY_SIZES = 0.96;

const labelOf = (marker: string): string =>
  marker
    .normalize("NFKC")
    .replace(/[().\s]/g, "")
    .replace("∗", "*");

function markerOf({ text, styles }: RichText): { marker: string; isRaised: boolean } {
  const run = styles?.[0];
  if (run?.start === 0 && run.script === "super" && run.end <= 4)
    return { marker: text.slice(0, run.end), isRaised: true };
  return { marker: NOTE_MARKER.exec(text)?.[0] ?? "", isRaised: false };
}

type Mark = NonNullable<RichText["styles"]>[number];

/** The raised marks of a page's texts by their label. One that opens a text is a note's own. */
function marksIn(texts: readonly RichText[]): Map<string, Mark> {
  const marks = new Map<string, Mark>();
  for (const { text, styles = [] } of texts) {
    for (const run of styles) {
      if (run.script !== "super" || run.start === 0) continue;
      const label = labelOf(text.slice(run.start, run.end));
      // After a lone letter or a unit it is more likely a power.
      const isPower = /(?:^|[^\p{L}])\p{L}{1,2}$/u.test(text.slice(Math.max(0, run.start - 3), run.start));
      if (!isPower && !marks.has(label)) marks.set(label, run);
    }
  }
  return marks;
}

/** Turns the notes among one page's drafts into footnotes, and points each mark at its note. */
export function tieFootnotes(drafts: readonly Draft[], cells: () => RichText[], body: Style): void {
  let marks: Map<string, Mark> | undefined;
  const isSmall = (draft: Draft): boolean => draft.style.size <= MAX_SIZE_IN_BODY_SIZES * body.size;
  for (const draft of drafts) {
    if (draft.type !== "paragraph" && draft.type !== "list-item") continue;
    const { marker, isRaised } = markerOf(draft.content);
    if (!marker || marker.length === draft.content.text.length || !(isRaised || isSmall(draft))) continue;
    marks ??= marksIn([...drafts.map((other) => other.content), ...cells()]);
    const mark = marks.get(labelOf(marker));
    const isAtFoot = (): boolean =>
      !drafts.some((other) => other.top > draft.top && overlapX(other, draft) > 0 && !isSmall(other));
    if (isRaised ? !mark && !(isSmall(draft) && isAtFoot()) : !mark || !isAtFoot()) continue;
    draft.type = "footnote";
    draft.marker = marker;
    if (mark) mark.note ??= draft.id;
  }
}

export const footnoteLabel = labelOf;
