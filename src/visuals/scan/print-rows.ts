/** How a box is set among the rows of print. A signature stands between a short closing and a short name, after the prose. */
import { touchingGroups } from "../../geometry/connect.ts";
import { boundsOf, centreX, centreY, heightOf, overlapX, overlapY, type Rect, widthOf } from "../../geometry/rect.ts";
import { countOf, maxBy, median, sumOf } from "../../geometry/series.ts";
import type { Likeness } from "./print.ts";

export interface PrintRow extends Rect {
  letters: number;
  letterHeight: number;
  endsInComma: boolean;
}

type Shape = Likeness & { component: Rect };

const MAX_WORD_GAP_IN_LETTERS = 2.2;
const MIN_LETTERS = 3;
const MIN_PROSE_SHARE_OF_SHEET = 0.42;
const SIDE_REACH_IN_PIXELS = 50;
/** Stands for the distance to a row that there is not. */
const FAR = 4000;

export function printRowsOf(shapes: readonly Shape[], usualHeight: number): PrintRow[] {
  const reach = (MAX_WORD_GAP_IN_LETTERS * usualHeight) / 2;
  const middles = shapes
    .filter(({ baselineMates, twins }) => baselineMates + Math.min(1, twins) >= 2)
    .map(({ component: letter }) => ({
      left: letter.left - reach,
      top: centreY(letter) - heightOf(letter) / 5,
      right: letter.right + reach,
      bottom: centreY(letter) + heightOf(letter) / 5,
      letter,
    }));
  const points = shapes
    .map(({ component }) => component)
    .filter((each) => heightOf(each) >= 3 && heightOf(each) < 0.9 * usualHeight && widthOf(each) <= heightOf(each));
  return touchingGroups(middles, 0)
    .filter((group) => group.length >= MIN_LETTERS)
    .map((group): PrintRow => {
      const letters = group.map(({ letter }) => letter);
      const { left, top, right, bottom } = boundsOf(letters);
      const baseline = median(letters.map((letter) => letter.bottom));
      const endsInComma = points.some(
        (point) =>
          point.top < baseline &&
          point.bottom > baseline + 1 &&
          point.right > right - 2 &&
          point.left < right + 2 * usualHeight,
      );
      const letterHeight = median(letters.map(heightOf));
      return { left, top, right, bottom, letters: letters.length, letterHeight, endsInComma };
    });
}

/** The nearest row above (-1) or below (1) a level, among those that share some of a box's width. */
function nextRow(rows: readonly PrintRow[], box: Rect, level: number, way: number): PrintRow | undefined {
  return maxBy(rows, (row) => {
    const distance = way * (centreY(row) - level);
    const overlap = overlapX(row, box);
    return distance > 0 && overlap > -SIDE_REACH_IN_PIXELS ? Math.min(0, overlap) - distance : -Infinity;
  });
}

/** The distance from a box to a row that stands above or below it. */
const gapTo = (row: Rect | undefined, box: Rect): number => (row ? -overlapY(row, box) : FAR);

/** Appends the two rows next to a box on one side, and returns the nearer. */
function describeStack(rows: readonly PrintRow[], box: Rect, way: number, features: number[]): PrintRow | undefined {
  const first = nextRow(rows, box, centreY(box), way);
  if (!first) {
    features.push(FAR, 0, 0, FAR, FAR, 0, 0, FAR, 0, FAR);
    return undefined;
  }
  const second = nextRow(rows, first, way > 0 ? first.bottom : first.top, way);
  const beside = rows.filter((row) => overlapY(row, first) > heightOf(first) / 2);
  features.push(gapTo(first, box), widthOf(first), first.letterHeight);
  features.push(first.left - box.left, Math.abs(centreX(first) - centreX(box)));
  features.push(Number(first.endsInComma), sumOf(beside, widthOf) - widthOf(first));
  features.push(gapTo(second, first), second ? widthOf(second) : 0, second ? Math.abs(second.left - first.left) : FAR);
  return first;
}

/** Appends how a box is set among the rows of a sheet that is `width` wide. */
export function describeSetting(rows: readonly PrintRow[], box: Rect, width: number, features: number[]): void {
  const above = describeStack(rows, box, -1, features);
  const below = describeStack(rows, box, 1, features);
  if (above && below)
    features.push(Math.abs(above.left - below.left), gapTo(above, below), above.letterHeight / below.letterHeight);
  else features.push(FAR, FAR, 0);
  features.push(
    Math.max(gapTo(above, box), gapTo(below, box), above ? widthOf(above) / 6 : 0, below ? widthOf(below) / 8 : 0),
  );

  const level = rows.filter((row) => overlapY(row, box) > heightOf(row) / 2);
  for (const way of [-1, 1]) {
    const nearest = maxBy(level, (row) => (way * (centreX(row) - centreX(box)) > 0 ? overlapX(row, box) : -Infinity));
    features.push(nearest ? -overlapX(nearest, box) : FAR, nearest ? widthOf(nearest) : 0);
  }

  const prose = rows.filter((row) => widthOf(row) > MIN_PROSE_SHARE_OF_SHEET * width);
  const across = { left: 0, top: box.top, right: width, bottom: box.bottom };
  const isBefore = (row: Rect): boolean => centreY(row) < centreY(box);
  const lettersBefore = sumOf(rows, (row) => (isBefore(row) ? row.letters : 0));
  const lettersAfter = sumOf(rows, (row) => row.letters) - lettersBefore;
  features.push(lettersBefore, lettersAfter, lettersBefore / (lettersBefore + lettersAfter + 1));
  features.push(countOf(prose, isBefore), prose.length - countOf(prose, isBefore));
  for (const way of [-1, 1]) features.push(gapTo(nextRow(prose, across, centreY(box), way), box));
  const margins = prose.length ? prose : rows;
  features.push(
    box.left - median(margins.map(({ left }) => left)),
    median(margins.map(({ right }) => right)) - box.right,
  );
}
