/** Proposes tables from frames of rules and shading, widened to the rows that go on outside them. */
import { areaOf, boundsOf, contains, overlapX, widthOf } from "../../geometry/rect.ts";
import { countOf } from "../../geometry/series.ts";
import type { Drawing } from "../../page/types.ts";
import type { Line } from "../chunks.ts";
import { figureCount, fullestOf, isSplit, middleOf, stepInEms } from "../lines.ts";
import type { Separators } from "../separators.ts";
import { type Frame, framesOf } from "./frames.ts";
import { growDown, growUp, inLineWith } from "./grow.ts";
import { linesWithin } from "./lines-within.ts";
import { type Proposal, proposalOf } from "./proposal.ts";
import { splitAtRestarts } from "./restarts.ts";
import { withoutTitleAndNotes } from "./trim.ts";
import { framesHeaderOnly, selfContained, withoutCharts } from "./whole-frames.ts";

/** The lines that a frame could grow over: those in its width, as far as the frames above and below it. */
function laneOf(frame: Frame, pageLines: readonly Line[], others: Frame[]): Line[] {
  const opensWithHeader = (other: Frame): boolean => {
    const opening = linesWithin(pageLines, other).find(isSplit);
    return other.boxed || !opening || !figureCount(opening);
  };
  const inLane = others.filter((other) => other !== frame && overlapX(other, frame) > 0.5 * widthOf(frame));
  const top = Math.max(-Infinity, ...inLane.filter((other) => other.bottom <= frame.top).map((other) => other.bottom));
  const below = inLane.filter((other) => other.top >= frame.bottom).sort((a, b) => a.top - b.top);
  const bottom = below.find(opensWithHeader)?.top ?? Infinity;
  return linesWithin(pageLines, { left: frame.left, top, right: frame.right, bottom });
}

function propose(frame: Frame, pageLines: readonly Line[], separators: Separators, others: Frame[]): Proposal {
  const lane = laneOf(frame, pageLines, others);
  const framed = lane.filter((line) => middleOf(line) >= frame.top && middleOf(line) <= frame.bottom);
  const inner = withoutTitleAndNotes(framed, frame, separators);
  const source = frame.gridded ? "grid" : "stack";
  if (!inner.length) return proposalOf(frame, source, inner);
  const first = lane.indexOf(inner[0]);
  const last = first + inner.length;
  const isBoxed = frame.boxed && countOf(inner, isSplit) > 3;
  const grown = isBoxed ? last : growDown(lane, first, last);
  const reference = fullestOf(inner);
  const rowsBelow = lane
    .slice(last, grown)
    .filter((line) => isSplit(line) && (figureCount(line) || inLineWith(line, reference)));
  const end = rowsBelow.length && stepInEms(lane[last - 1], lane[last]) < 3 ? grown : last;
  // A frame that opens with its figures has its header above it; one that opens with its header has a title there.
  const opensWithBody = !isBoxed && (!isSplit(inner[0]) || figureCount(inner[0]) > 0 || !frame.gridded);
  const start = opensWithBody && inner[0] === framed[0] ? growUp(lane, first, end, 0, separators.across) : first;
  const lines = lane.slice(start, end);
  const area = boundsOf([frame, ...lines]);
  if (inner[0] !== framed[0]) area.top = lane[first - 1].bottom;
  if (end < lane.length && framed.includes(lane[end])) area.bottom = lane[end].top;
  return proposalOf(area, source, lines);
}

/** Boxes come first, from the smallest, so that a table in a cell is found before the table around it. */
export function proposeRuled(
  lines: Line[],
  separators: Separators,
  drawings: readonly Drawing[],
  gutters: number[],
  em: number,
): Proposal[] {
  const withCells = framesOf(separators, lines, em)
    .map((frame) => withoutCharts(frame, drawings, separators, em))
    .filter((frame) => frame.boxed || (linesWithin(lines, frame).some(isSplit) && !framesHeaderOnly(frame, lines, em)));
  if (!withCells.length) return [];
  const whole = selfContained(withCells, lines, separators, gutters);
  const frames = whole.filter(
    (frame) =>
      frame.boxed ||
      !whole.some((other) => other !== frame && areaOf(other) > areaOf(frame) && contains(other, frame, em / 2)),
  );
  frames.sort((a, b) => Number(b.boxed) - Number(a.boxed) || (a.boxed ? areaOf(a) - areaOf(b) : a.top - b.top));
  const proposals = frames.map((frame) => propose(frame, lines, separators, frames));
  // The rows that a frame has grown by may be wider than it is.
  return selfContained(proposals, lines, separators, gutters).flatMap((proposal) =>
    proposal.source === "grid" ? [proposal] : splitAtRestarts(proposal),
  );
}
