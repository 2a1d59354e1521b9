/** Tells the frames that hold a whole table from those that hold part of one, or more than one. */
import {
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
import { figureCount, middleOf, stepInEms } from "../lines.ts";
import { between, isOpenStroke, type Separators } from "../separators.ts";
import { type Frame, hasSide } from "./frames.ts";
import { linesLevelWith, linesWithin } from "./lines-within.ts";

/** For each line in a frame, the nearest chunk on its baseline outside one side, within the same column of the page. */
function besides(
  frame: Rect,
  lines: readonly Line[],
  gutters: number[],
  side: "left" | "right",
): (Chunk | undefined)[] {
  const apart = (from: number, to: number): boolean => gutters.some((gutter) => gutter > from - 2 && gutter < to + 2);
  const level = linesLevelWith(lines, frame);
  const reachesOut = (line: Line): boolean => (side === "left" ? line.left < frame.left : line.right > frame.right);
  if (!level.some(reachesOut)) return [];
  const { left, right } = frame;
  const isFramed = (chunk: Chunk): boolean => centreX(chunk) >= left && centreX(chunk) <= right;
  const framed = level.filter((line) => line.chunks.some(isFramed));
  // A header often has nothing over the labels, so the rows of figures decide where there are some.
  const withFigures = framed.filter((line) => line.chunks.some((chunk) => chunk.shape === "number" && isFramed(chunk)));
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
export function selfContained<Area extends Rect>(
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
  for (let count = Infinity; kept.length < count;) {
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

/** A sheet may hold its charts inside the same border as its table, beyond a rule that runs the whole way down. */
export function withoutCharts(frame: Frame, drawings: readonly Drawing[], { down }: Separators, em: number): Frame {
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
export function framesHeaderOnly(frame: Frame, lines: readonly Line[], em: number): boolean {
  if (frame.gridded) return false;
  const { left, top, right, bottom } = frame;
  if (linesWithin(lines, frame).some(figureCount)) return false;
  const lane = linesWithin(lines, { left, top, right, bottom: bottom + 20 * em });
  const end = lane.findIndex((line) => middleOf(line) > frame.bottom);
  if (end < 1 || stepInEms(lane[end - 1], lane[end]) > 3) return false;
  return lane.slice(end, end + 4).some((line) => figureCount(line) > 2);
}
