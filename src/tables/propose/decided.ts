/** The areas that a person has said are tables, or are not. */
import type { Rect } from "../../geometry/rect.ts";
import { shareOf } from "../../geometry/series.ts";
import type { Decision } from "../../model/decisions.ts";
import { frameRect } from "../../model/display.ts";
import type { Frame } from "../../model/marks.ts";
import { chunksIn, cutChunk, type Line, lineOf } from "../chunks.ts";
import { linesWithin } from "./lines-within.ts";
import { type Proposal, proposalOf } from "./proposal.ts";

export const dismissedAreas = (frame: Frame, decisions: readonly Decision[]): Rect[] =>
  decisions
    .filter(({ type, page }) => type === "dismiss-table" && page === frame.number)
    .map(({ box }) => frameRect(frame, box));

/** Column edges are x positions on the displayed page, or y positions where the table lies sideways on it. */
function edgesInFrame(
  frame: Frame,
  edges: number[],
  [left, top, right, bottom]: Decision["box"],
  area: Rect,
): number[] {
  const sideways = Math.abs(frame.toDisplay[0]) < 0.5;
  const [x, y] = [(left + right) / 2, (top + bottom) / 2];
  return [...new Set(edges)]
    .map((edge) => frameRect(frame, sideways ? [x, edge, x, edge] : [edge, y, edge, y]).left)
    .filter((edge) => edge > area.left && edge < area.right)
    .sort((a, b) => a - b);
}

export function proposeDecided(frame: Frame, lines: readonly Line[], decisions: readonly Decision[]): Proposal[] {
  return decisions.flatMap((decision): Proposal[] => {
    if (decision.type !== "table" || decision.page !== frame.number) return [];
    const area = frameRect(frame, decision.box);
    const isInside = ({ left, right }: Rect): boolean => left + right > 2 * area.left && left + right < 2 * area.right;
    const cut = lines.map((line) =>
      lineOf(
        line.chunks.flatMap((chunk) => cutChunk(chunk, (word, previous) => isInside(word) !== isInside(previous))),
      ),
    );
    const columnEdges = decision.columnEdges && edgesInFrame(frame, decision.columnEdges, decision.box, area);
    const inside = linesWithin(cut, area);
    // A sideways table waits for the view in which its text is upright.
    const isUpright = shareOf(chunksIn(inside), (chunk) => !chunk.turn) >= 0.5;
    return isUpright ? [proposalOf(area, "decision", inside, columnEdges)] : [];
  });
}
