/** The line of letters that each component stands in. A stamp's lines are straight but tilted, and a hand's wander. */
import { connectedGroups } from "../../geometry/connect.ts";
import { boundsOf, centreX, heightOf, type Rect, widthOf } from "../../geometry/rect.ts";
import { median, shareOf } from "../../geometry/series.ts";
import { forEachNeighbour } from "../../raster/scan/letters.ts";

export interface TextLine {
  letters: number;
  width: number;
  /** The rise or fall of its baseline for each unit of length. */
  slope: number;
  /** The mean distance of its letters from that baseline, in their own height. */
  wander: number;
  /** The share of its letters whose shapes recur on the page. */
  recurring: number;
}

export const NO_LINE: TextLine = { letters: 0, width: 0, slope: -1, wander: -1, recurring: -1 };

const MIN_LETTERS = 4;
const REACH_IN_HEIGHTS = 1.1;
/** A descender does not count for more than this. */
const MAX_STRAY_IN_HEIGHTS = 0.2;

function lineOf(letters: Rect[], recurring: number): TextLine {
  const sorted = letters.toSorted((a, b) => a.left - b.left);
  const half = Math.ceil(sorted.length / 2);
  const slope = median(
    sorted.slice(half).map((far, i) => (far.bottom - sorted[i].bottom) / (centreX(far) - centreX(sorted[i]) || 1)),
  );
  const levels = sorted.map((letter) => letter.bottom - slope * centreX(letter));
  const [baseline, height] = [median(levels), median(sorted.map(heightOf))];
  const strays = levels.reduce(
    (sum, level) => sum + Math.min(MAX_STRAY_IN_HEIGHTS, Math.abs(level - baseline) / height),
    0,
  );
  return {
    letters: sorted.length,
    width: widthOf(boundsOf(sorted)),
    slope: Math.abs(slope),
    wander: strays / sorted.length,
    recurring,
  };
}

/** One entry for each letter. */
export function textLinesOf(letters: readonly Rect[], recurs: (letter: number) => boolean): TextLine[] {
  const lines = letters.map(() => NO_LINE);
  const groups = connectedGroups([...letters.keys()], (link) =>
    forEachNeighbour(letters, REACH_IN_HEIGHTS, (a, b) => {
      const ratio = heightOf(letters[a]) / heightOf(letters[b]);
      if (ratio > 0.5 && ratio < 2) link(a, b);
    }),
  );
  for (const group of groups.filter(({ length }) => length >= MIN_LETTERS)) {
    const line = lineOf(
      group.map((index) => letters[index]),
      shareOf(group, recurs),
    );
    for (const index of group) lines[index] = line;
  }
  return lines;
}

const MIN_TILT_SLOPE = 0.012;

export const isTilted = ({ slope, letters }: TextLine): boolean => slope >= MIN_TILT_SLOPE && letters >= 6;
