/** What a PDF's tags say about tables. They are evidence only: the geometry still has to agree. */
import { boundsOf } from "../../geometry/rect.ts";
import { countOf, groupBy } from "../../geometry/series.ts";
import type { Tag } from "../../model/marks.ts";
import { type Chunk, chunksIn, type Line } from "../chunks.ts";
import { isSplit } from "./grow.ts";
import { linesWithin } from "./lines-within.ts";
import { type Proposal, proposalOf } from "./proposal.ts";

export function enclosingTag(chunk: Chunk, role: "Table" | "TR"): Tag | undefined {
  let tag = chunk.words[0].tag;
  while (tag && tag.role !== role) tag = tag.parent;
  return tag;
}

export function taggedSpan(chunk: Chunk): Tag["span"] {
  let tag = chunk.words[0].tag;
  while (tag && !tag.span) tag = tag.parent;
  return tag?.span;
}

export function proposeTagged(lines: readonly Line[]): Proposal[] {
  // Reading tags means reading the structure tree, which a page of prose can do without.
  if (countOf(lines, isSplit) < 2 || !lines.some(({ chunks }) => chunks[0].words[0].tag)) return [];
  const tagged = chunksIn(lines);
  return [...groupBy(tagged, (chunk) => enclosingTag(chunk, "Table"))].flatMap(([tag, chunks]): Proposal[] => {
    if (!tag) return [];
    const area = boundsOf(chunks);
    const inside = linesWithin(lines, area);
    const holdsLittleElse = chunksIn(inside).length <= 1.1 * chunks.length;
    return holdsLittleElse && inside.length > 1 ? [proposalOf(area, "tags", inside)] : [];
  });
}
