import type { Rect } from "../../geometry/rect.ts";
import type { Line } from "../chunks.ts";

/** An area that may be a table, with the text in it. */
export interface Proposal extends Rect {
  /** What suggested it: crossing rules, a stack of rules, the PDF's tags, alignment alone, or a person. */
  source: "grid" | "stack" | "tags" | "alignment" | "decision";
  lines: Line[];
  /** Column edges that a person gave. */
  columnEdges?: number[];
}

export const proposalOf = (
  { left, top, right, bottom }: Rect,
  source: Proposal["source"],
  lines: Line[],
  columnEdges?: number[],
): Proposal => ({ left, top, right, bottom, source, lines, columnEdges });
