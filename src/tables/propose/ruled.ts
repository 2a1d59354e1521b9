/** Proposes tables from frames of rules and shading, widened to the rows that go on outside them. */
import {
  areaOf,
  boundsOf,
  centreX,
  contains,
  heightOf,
  holdsCentre,
  overlapX,
  type Rect,
  widthOf,
} from "../../geometry/rect.ts";
import { countOf } from "../../geometry/series.ts";
import type { Drawing } from "../../page/types.ts";
import type { Chunk, Line } from "../chunks.ts";
import { between, coverage, isOpenStroke, type Separators } from "../separators.ts";
import { type Frame, framesOf, hasSide } from "./frames.ts";
import { figureCount, growDown, growUp, isSplit, stepInEms } from "./grow.ts";
import { linesLevelWith, linesWithin, middleOf } from "./lines-within.ts";
import { type Proposal, proposalOf } from "./proposal.ts";
import { isCaptionOrNote, isLong } from "./prose.ts";
import { splitAtRestarts } from "./restarts.ts";

/** For each line in a frame, the nearest chunk on its baseline outside one side, within the same column of the page. */
function besides(
  frame: Rect,
  lines: readonly Line[],
  gutters: number[],
  side: "left" | "right",
): (Chunk | undefined)[] {
  const apart = (from: number, to: number): boolean => gutters.some((gutter) => gutter > from - 2 && gutter < to + 2);
  const framed = linesLevelWith(lines, frame).filter((line) => line.chunks.some((chunk) => holdsCentre(frame, chunk)));
  // A header often has nothing over the labels, so the rows of figures decide where there are some.
  const withFigures = framed.filter((line) =>
    line.chunks.some((chunk) => chunk.shape === "number" && holdsCentre(frame, chunk)),
  );
  return (withFigures.length > 1 ? withFigures : framed).map(({ chunks }) =>
    side === "left"
      ? chunks.findLast(
          (chunk) => chunk.right < frame.left + chunk.size / 2 && !apart(chunk.right, frame.left + chunk.size),
        )
      : chunks.find(
          (chunk) => chunk.left > frame.right - chunk.size / 2 && !apart(frame.right - chunk.size, chunk.left),
        ),
  );
}

/** The frames that hold whole rows. Rules under the figures alone leave the labels outside, and frame nothing. */
function selfContained<Area extends Rect>(
  frames: Area[],
  lines: readonly Line[],
  separators: Separators,
  gutters: number[],
): Area[] {
  const neighbours = new Map(
    frames.map((frame) => [
      frame,
      (["left", "right"] as const).map((side) =>
        hasSide(frame, separators.down, frame[side]) ? [] : besides(frame, lines, gutters, side),
      ),
    ]),
  );
  let kept = frames;
  for (let count = Infinity; kept.length < count; ) {
    count = kept.length;
    const others = kept;
    kept = kept.filter((frame) => {
      const isLoose = (chunk: Chunk | undefined): boolean =>
        !!chunk && !others.some((other) => holdsCentre(other, chunk) && overlapX(other, frame) < 2);
      return !neighbours.get(frame)?.some((side) => side.length && countOf(side, isLoose) >= 0.6 * side.length);
    });
  }
  return kept;
}

/** A title or note inside the frame, with no cells beside it, is not a row. */
function withoutTitleAndNotes(lines: Line[], frame: Rect, { across, down }: Separators): Line[] {
  const first = lines.findIndex((line) => isSplit(line) && !isCaptionOrNote(line));
  const last = lines.findLastIndex((line) => isSplit(line) && !isCaptionOrNote(line));
  const dividers = between(down, frame.left + 5, frame.right - 5).filter(
    ({ from, to }) => from < frame.bottom && to > frame.top,
  );
  const foot = dividers.length ? Math.max(...dividers.map(({ to }) => to)) : Infinity;
  const underDividers = lines.filter((line) => middleOf(line) > foot);
  const areNotes =
    countOf(underDividers, (line) => !isSplit(line) && line.chunks.some(isLong)) >
    Math.max(1, underDividers.length / 2);
  const note = lines.findIndex(
    (line, index) => (index > last && isCaptionOrNote(line)) || (areNotes && line === underDividers[0]),
  );
  const introduces = (line: Line, index: number): boolean =>
    index < first && isLong(line.chunks[0]) && /[:.]$/.test(line.chunks[0].text);
  let start = first > 0 && !figureCount(lines[first]) ? lines.findLastIndex(introduces) + 1 : 0;
  if (lines.slice(0, first).some(isCaptionOrNote)) {
    const ruledAbove = (index: number): boolean =>
      coverage(between(across, lines[index - 1].baseline, middleOf(lines[index])), frame.left, frame.right) > 0.8;
    start = lines.findIndex(isCaptionOrNote) + 1;
    while (start < first && !ruledAbove(start)) start++;
  }
  return lines.slice(start, note < 0 ? undefined : note);
}

function propose(frame: Frame, pageLines: readonly Line[], separators: Separators, others: Frame[]): Proposal {
  const opensWithHeader = (other: Frame): boolean => {
    const opening = linesWithin(pageLines, other).find(isSplit);
    return other.boxed || !opening || !figureCount(opening);
  };
  const inLane = others.filter((other) => other !== frame && overlapX(other, frame) > 0.5 * widthOf(frame));
  const top = Math.max(-Infinity, ...inLane.filter((other) => other.bottom <= frame.top).map((other) => other.bottom));
  const below = inLane.filter((other) => other.top >= frame.bottom).sort((a, b) => a.top - b.top);
  const bottom = below.find(opensWithHeader)?.top ?? Infinity;
  const lane = linesWithin(pageLines, { left: frame.left, top, right: frame.right, bottom });
  const framed = lane.filter((line) => middleOf(line) >= frame.top && middleOf(line) <= frame.bottom);
  const inner = withoutTitleAndNotes(framed, frame, separators);
  const source = frame.gridded ? "grid" : "stack";
  if (!inner.length) return proposalOf(frame, source, inner);
  const first = lane.indexOf(inner[0]);
  const last = first + inner.length;
  const isBoxed = frame.boxed && countOf(inner, isSplit) > 3;
  const grown = isBoxed ? last : growDown(lane, first, last);
  const rowsBelow = lane.slice(last, grown).filter(isSplit);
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

/** A sheet may hold its charts inside the same border as its table, beyond a rule that runs the whole way down. */
function withoutCharts(frame: Frame, drawings: readonly Drawing[], { down }: Separators, em: number): Frame {
  const charts = drawings.filter(
    (drawing) =>
      isOpenStroke(drawing) && contains(frame, drawing) && widthOf(drawing) > 8 * em && heightOf(drawing) > 2 * em,
  );
  if (!charts.length) return frame;
  const walls = between(down, centreX(frame), boundsOf(charts).left).filter(({ at }) => hasSide(frame, down, at));
  const isTall = heightOf(boundsOf(charts)) > 0.5 * heightOf(frame);

  return walls.length && isTall ? { ...frame, right: walls[walls.length - 1].at } : frame;
}

/** Rules round a header alone say less about where its table ends than the alignment of the figures under it. */
function framesHeaderOnly(frame: Frame, lines: readonly Line[], em: number): boolean {
  if (frame.gridded) return false;
  const lane = linesWithin(lines, { ...frame, bottom: frame.bottom + 20 * em });
  const end = lane.findIndex((line) => middleOf(line) > frame.bottom);
  if (end < 1 || lane.slice(0, end).some(figureCount) || stepInEms(lane[end - 1], lane[end]) > 3) return false;
  return lane.slice(end, end + 4).some((line) => figureCount(line) > 2);
}

/** Smaller frames come first, so that a table in a cell is found before the table around it. */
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
