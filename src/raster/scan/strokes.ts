/** Straight strokes along the rows of a bitmap. Upright ones are found in its transpose. */
import { connectedGroups } from "../../geometry/connect.ts";
import { boundsOf, centreY, type Rect, widthOf } from "../../geometry/rect.ts";
import { quantile } from "../../geometry/series.ts";
import type { Bitmap } from "../../model/marks.ts";
import { type Component, connectRuns, findLongRuns } from "../image/components.ts";

/** A piece of a line, followed column by column, since a scanned line is never quite straight. */
export interface Stroke extends Rect {
  /** The first row of the stroke in each of its columns. */
  tops: Int32Array;
  thickness: number;
  /** Long enough to be more than a dot or a dash. */
  solid: boolean;
}

/** Strokes that lie end to end. */
export interface Chain extends Rect {
  strokes: Stroke[];
}

const MAX_THICKNESS_EMS = 0.26;
const MAX_BAR_THICKNESS_EMS = 0.45;

export const dotStroke = (rect: Rect): Stroke => ({
  left: rect.left,
  top: rect.top,
  right: rect.right,
  bottom: rect.bottom,
  tops: new Int32Array(widthOf(rect)).fill(rect.top),
  thickness: rect.bottom - rect.top,
  solid: false,
});

function trace({ left, right, runs }: Component): Stroke {
  const tops = new Int32Array(right - left).fill(-1);
  const heights = new Array<number>(right - left).fill(0);
  for (let at = 0; at < runs.length; at += 3) {
    for (let x = runs[at + 1] - left; x < runs[at + 2] - left; x++) {
      if (tops[x] < 0) tops[x] = runs[at];
      heights[x] = runs[at] + 1 - tops[x];
    }
  }
  // Where letters lean on the line it looks thicker, and it is taken to carry on as it was.
  const thickness = quantile(heights, 0.4);
  let held = tops[heights.indexOf(thickness)];
  let [top, lowest] = [held, held];
  for (let x = 0; x < tops.length; x++) {
    if (heights[x] === thickness || heights[x] === thickness + 1) held = tops[x];
    tops[x] = held;
    top = Math.min(top, held);
    lowest = Math.max(lowest, held);
  }
  return { left, top, right, bottom: lowest + thickness, tops, thickness, solid: true };
}

/** The shares of a stroke's length that have ink just above and just below, the lesser first. */
function crowding({ width, data }: Bitmap, stroke: Stroke, level: number, distance: number): [number, number] {
  const { left, tops, thickness } = stroke;
  let [above, below] = [0, 0];
  for (let x = 0; x < tops.length; x++) {
    if (data[(tops[x] - distance) * width + left + x] >= level) above++;
    if (data[(tops[x] + thickness - 1 + distance) * width + left + x] >= level) below++;
  }
  return [Math.min(above, below) / tops.length, Math.max(above, below) / tops.length];
}

/**
 * Strokes of an em or more, in full ink and at a faint level. The feet of blurred letters run together into
 * lines too, so the shorter or fainter a stroke is, the clearer it must stand.
 */
export function findStrokes(darkness: Bitmap, inkLevel: number, em: number): Stroke[] {
  const distance = Math.max(2, Math.round(0.08 * em));
  const strokesAt = (level: number, isClear: (ems: number, less: number, more: number) => boolean): Stroke[] =>
    connectRuns(findLongRuns(darkness, level, em))
      .flatMap((component) => {
        const stroke = trace(component);
        // A blurred word is as thick as a heavy rule, but not as full.
        const isBar = level === inkLevel && component.pixels > 0.9 * stroke.thickness * widthOf(stroke);
        return stroke.thickness <= (isBar ? MAX_BAR_THICKNESS_EMS : MAX_THICKNESS_EMS) * em ? [stroke] : [];
      })
      .filter((stroke) => isClear(widthOf(stroke) / em, ...crowding(darkness, stroke, level, distance)));
  return [
    ...strokesAt(
      inkLevel,
      (ems, less, more) => more < 0.3 || (less < 0.2 && ems > 3 && more < 0.5) || (less < 0.4 && ems > 7),
    ),
    ...strokesAt(Math.round(0.3 * inkLevel), (ems, less, more) => more < 0.2 || (less < 0.2 && ems > 12)),
  ];
}

/** The middle row of a stroke at the column nearest to `x`. */
const middleAt = ({ left, tops, thickness }: Stroke, x: number): number =>
  tops[Math.max(0, Math.min(tops.length - 1, x - left))] + thickness / 2;

/** Links strokes that continue one another across a gap of at most `maxGap`. */
export function chainStrokes(strokes: Stroke[], maxGap: (a: Stroke, b: Stroke) => number, reach: number): Chain[] {
  const sorted = strokes.toSorted((a, b) => a.left - b.left);
  const groups = connectedGroups(sorted, (link) => {
    for (const [i, a] of sorted.entries()) {
      for (let j = i + 1; j < sorted.length && sorted[j].left <= a.right + reach; j++) {
        const b = sorted[j];
        if (b.top > a.bottom + 2 || b.bottom < a.top - 2 || b.left - a.right > maxGap(a, b)) continue;
        const step = Math.abs(middleAt(a, b.left) - middleAt(b, b.left));
        if (step <= 1 + Math.max(a.thickness, b.thickness) / 2) link(i, j);
      }
    }
  });
  return groups.map((members) => ({ ...boundsOf(members), strokes: members }));
}

/** One stroke that follows a whole chain, its gaps included. */
export function joinChain(chain: Chain): Stroke {
  const { left, top, right, bottom } = chain;
  const tops = new Int32Array(right - left).fill(-1);
  const thicknesses: number[] = [];
  for (const stroke of chain.strokes) {
    for (let x = 0; x < stroke.tops.length; x++) {
      const column = stroke.left - left + x;
      tops[column] = Math.round(2 * stroke.tops[x] + stroke.thickness);
      thicknesses[column] = Math.min(thicknesses[column] ?? Infinity, stroke.thickness);
    }
  }
  const thickness = quantile(thicknesses.filter(Boolean), 0.6);
  for (let x = 0, middle = 2 * centreY(chain); x < tops.length; x++) {
    if (tops[x] >= 0) middle = tops[x];
    tops[x] = Math.round((middle - thickness) / 2);
  }
  return { left, top, right, bottom, tops, thickness, solid: chain.strokes.some((stroke) => stroke.solid) };
}
