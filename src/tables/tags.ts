/** What a PDF's tags say about tables. They are evidence only: the geometry still has to agree. */
import type { Tag } from "../model/marks.ts";
import { hasWord } from "../page/patterns.ts";
import type { Phrase, Word } from "../page/types.ts";
import { isListMarker } from "./shape.ts";

function enclosing({ tag: own }: Word, passes: (tag: Tag) => boolean): Tag | undefined {
  let tag = own;
  while (tag && !passes(tag)) tag = tag.parent;
  return tag;
}

export const enclosingTag = ({ words }: Phrase, role: "Table" | "TR"): Tag | undefined =>
  enclosing(words[0], (tag) => tag.role === role);

export const taggedSpan = ({ words }: Phrase): Tag["span"] => enclosing(words[0], (tag) => !!tag.span)?.span;

/** Whether words open a cell of their own, however close they stand. Sheets also tag the parts of one figure apart. */
export function areTaggedApart(before: Word, after: Word): boolean {
  if (before.tag === after.tag || after.glued || !hasWord(after.text) || isListMarker(before.text)) return false;
  const [left, right] = [before, after].map((word) => enclosing(word, ({ role }) => role === "TD" || role === "TH"));
  return !!left && !!right && left !== right;
}
