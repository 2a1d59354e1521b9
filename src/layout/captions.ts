/** Captions and notes, tied to their tables and pictures. */
import { overlapX, overlapY } from "../geometry/rect.ts";
import { captionSubject } from "../model/captions.ts";
import type { Relation } from "../model/document.ts";
import type { Table } from "../model/table.ts";
import type { Visual } from "../model/visual.ts";
import { NOTE_MARKER, SOURCE_NOTE } from "../page/patterns.ts";
import type { Draft, Style } from "./types.ts";

const MAX_CAPTION_GAP_IN_EMS = 5;
const MAX_NOTE_GAP_IN_EMS = 2;
/** How many blocks, such as a subtitle or a line of units, may stand between a caption and its object. */
const REACH = 3;

export interface Subjects {
  tables: ReadonlyMap<string, Table>;
  visuals: ReadonlyMap<string, Visual>;
}

export const refOf = ({ ready }: Draft): string => (ready && "ref" in ready ? ready.ref : "");

/** In ems, with a handicap for the unusual: a table's caption is mostly above it, a picture's below. */
function distanceBetween(caption: Draft, object: Draft): number {
  const [across, down] = [-overlapX(caption, object), -overlapY(caption, object)];
  const gap = (Math.max(0, across) + Math.max(0, down)) / (caption.style.size || 1);
  if (gap > MAX_CAPTION_GAP_IN_EMS) return Infinity;
  const subject = captionSubject(caption.content.text) ?? object.type;
  const isUsualSide = (subject === "table") === caption.top < object.top;
  return gap + (isUsualSide ? 0 : 1) + (subject === object.type ? 0 : MAX_CAPTION_GAP_IN_EMS) + (across > 0 ? 2 : 0);
}

/** Sets the caption of each table and visual on one page, nearest pairs first. */
export function tieCaptions(drafts: readonly Draft[], { tables, visuals }: Subjects): Relation[] {
  const pairs: { caption: Draft; ref: string; distance: number }[] = [];
  drafts.forEach((caption, index) => {
    if (caption.type !== "caption") return;
    for (const object of drafts.slice(Math.max(0, index - REACH), index + REACH + 1)) {
      const distance = refOf(object) ? distanceBetween(caption, object) : Infinity;
      if (distance < Infinity) pairs.push({ caption, ref: refOf(object), distance });
    }
  });
  const relations: Relation[] = [];
  const tied = new Set<Draft | string>();
  for (const { caption, ref } of pairs.sort((a, b) => a.distance - b.distance)) {
    const subject = tables.get(ref) ?? visuals.get(ref);
    if (!subject || tied.has(caption) || tied.has(ref)) continue;
    tied.add(caption).add(ref);
    subject.caption = caption.id;
    relations.push({ type: "caption-of", from: caption.id, to: ref });
  }
  return relations;
}

function isNoteUnder(above: Draft, draft: Draft, body: Style): boolean {
  if (draft.type !== "paragraph" && draft.type !== "list-item" && draft.type !== "footnote") return false;
  if (overlapX(above, draft) <= 0 || draft.top < above.top) return false;
  const gap = (draft.top - above.bottom) / body.size;
  if (gap > MAX_NOTE_GAP_IN_EMS) return false;
  const { text } = draft.content;
  if (draft.type === "footnote" || SOURCE_NOTE.test(text)) return true;
  return draft.style.size < 0.93 * body.size && !draft.style.bold && (gap < 1 || NOTE_MARKER.test(text));
}

/** The small print under the tables and pictures of one page. A table's is recorded as its notes. */
export function tieNotes(drafts: readonly Draft[], { tables }: Subjects, body: Style): Draft[] {
  const all: Draft[] = [];
  drafts.forEach((object, index) => {
    if (!refOf(object)) return;
    const notes: Draft[] = [];
    let next = drafts[index + 1]?.type === "caption" ? index + 2 : index + 1;
    for (; next < drafts.length && isNoteUnder(drafts[next - 1], drafts[next], body); next++) notes.push(drafts[next]);
    const table = tables.get(refOf(object));
    if (table && notes.length) table.notes = notes.map((note) => note.id);
    for (const note of notes) all.push(note);
  });
  return all;
}
