/** Proposes the tables that a PDF's tags name, where little else lies in their box. */
import { boundsOf } from "../../geometry/rect.ts";
import { chunksIn, type Line } from "../chunks.ts";
import { enclosingTag } from "../tags.ts";
import { linesWithin } from "./lines-within.ts";
import { type Proposal, proposalOf } from "./proposal.ts";

export function proposeTagged(lines: readonly Line[]): Proposal[] {
  if (!lines.some(({ chunks }) => chunks[0].words[0].tag)) return [];
  const tagged = chunksIn(lines);
  return [...Map.groupBy(tagged, (chunk) => enclosingTag(chunk, "Table"))].flatMap(([tag, chunks]): Proposal[] => {
    if (!tag) return [];
    const area = boundsOf(chunks);
    const inside = linesWithin(lines, area);
    const holdsLittleElse = chunksIn(inside).length <= 1.1 * chunks.length;
    return holdsLittleElse && inside.length > 1 ? [proposalOf(area, "tags", inside)] : [];
  });
}
