/** What a PDF's tags say about tables. They are evidence only: the geometry still has to agree. */
import { boundsOf } from "../../geometry/rect.ts";
import { groupBy } from "../../geometry/series.ts";
import type { Tag } from "../../model/marks.ts";
import type { Chunk, Line } from "../chunks.ts";
import { linesWithin } from "./lines-within.ts";
import type { Proposal } from "./proposal.ts";

export function enclosingTag(chunk: Chunk, role: "Table" | "TR"): Tag | undefined {
  let tag = chunk.words[0].tag;
  while (tag && tag.role !== role) tag = tag.parent;
  return tag;
}

export function proposeTagged(lines: readonly Line[]): Proposal[] {
  const tagged = lines.flatMap((line) => line.chunks.filter((chunk) => chunk.words[0].tag));
  return [...groupBy(tagged, (chunk) => enclosingTag(chunk, "Table"))].flatMap(([tag, chunks]): Proposal[] => {
    if (!tag) return [];
    const area = boundsOf(chunks);
    const inside = linesWithin(lines, area);
    const holdsLittleElse = inside.flatMap((line) => line.chunks).length <= 1.1 * chunks.length;
    return holdsLittleElse && inside.length > 1 ? [{ ...area, source: "tags", lines: inside }] : [];
  });
}
