/** Proposes tables from the alignment of text alone. */
import { boundsOf, centreX, overlapX, overlapY, type Rect } from "../../geometry/rect.ts";
import { countOf, rankIn } from "../../geometry/series.ts";
import { type Chunk, type Line, linesOf } from "../chunks.ts";
import { figureCount, fullestOf, isSplit } from "../lines.ts";
import type { Separator } from "../separators.ts";
import { growDown, growUp, inLineWith, isAside, isHeading } from "./grow.ts";
import { type Proposal, proposalOf } from "./proposal.ts";
import { isCaptionOrNote, isLong, isRunningText } from "./prose.ts";
import { splitAtRestarts } from "./restarts.ts";

const MAX_HEADING_LINES = 3;

function runsOfRows(lines: readonly Line[], across: Separator[]): Proposal[] {
  const proposals: Proposal[] = [];
  let limit = 0;
  /** Where the last run starts, if it may be only the upper levels of the next one's header. */
  let headings: number | undefined;
  for (let first = 0; first < lines.length; first++) {
    if (!isSplit(lines[first]) || isCaptionOrNote(lines[first])) continue;
    if (first + 1 === lines.length || isHeading(lines[first], lines[first + 1].size)) continue;
    if (isRunningText(lines[first]) && !inLineWith(lines[first], lines[first + 1])) continue;
    const end = growDown(lines, first, first + 1);
    if (!lines.slice(first + 1, end).some(isSplit)) continue;
    const reference = fullestOf(lines.slice(first, end));
    const hasFigures = lines.slice(first, end).some(figureCount);
    if (hasFigures && headings !== undefined && growUp(lines, first, end, headings, across) === headings) {
      proposals.pop();
      limit = headings;
    }
    const start = growUp(lines, first, end, limit, across);
    const rows = lines.slice(start, end).filter((line) => !isAside(line, reference));
    headings = !hasFigures && rows.length <= MAX_HEADING_LINES ? start : undefined;
    proposals.push(...splitAtRestarts(proposalOf(boundsOf(rows), "alignment", rows)));
    limit = end;
    first = end - 1;
  }
  return proposals;
}

/** Lines in the stretches between the tables that are already found. */
function stretchesBetween(lines: Line[], obstacles: readonly Rect[]): Line[][] {
  if (!obstacles.length) return [lines];
  const stretches: Line[][] = [[]];
  lines.forEach((line, index) => {
    const above = lines[index - 1];
    const gap = above && { left: line.left, right: line.right, top: above.bottom, bottom: line.top };
    if (
      gap &&
      obstacles.some((rect) => overlapX(rect, gap) > 0 && overlapY(rect, gap) > 0.9 * (rect.bottom - rect.top))
    )
      stretches.push([]);
    stretches[stretches.length - 1].push(line);
  });
  return stretches;
}

/** Whether rows really run across a gutter of the page: short texts on both sides that keep step. */
function straddles({ lines }: Proposal, gutter: number): boolean {
  const bothSides = countOf(
    lines,
    (line) => line.left < gutter && line.right > gutter && !line.chunks.slice(1).some(isLong),
  );
  const proseOnLeft = countOf(lines, ({ chunks: [first] }) => isLong(first) && gutter - first.right < 4 * first.size);
  return bothSides >= 0.7 * lines.length && proseOnLeft < 0.4 * lines.length;
}

export function proposeStreams(lines: Line[], gutters: number[], across: Separator[], obstacles: Rect[]): Proposal[] {
  const propose = (lane: Line[]): Proposal[] =>
    stretchesBetween(lane, obstacles).flatMap((stretch) => runsOfRows(stretch, across));
  if (countOf(lines, isSplit) < 2) return [];
  if (!gutters.length) return propose(lines);
  const wide = propose(lines).filter((proposal) => gutters.some((gutter) => straddles(proposal, gutter)));
  const taken = new Set(wide.flatMap((proposal) => proposal.lines));
  const lanes: Chunk[][] = [[], ...gutters.map(() => [])];
  for (const line of lines) {
    if (!taken.has(line)) for (const chunk of line.chunks) lanes[rankIn(gutters, centreX(chunk))].push(chunk);
  }
  return [...wide, ...lanes.flatMap((lane) => propose(linesOf(lane)))];
}
