/** A scanner that is set too light breaks the thin strokes of letters, and leaves each in several pieces. */
import { heightOf, widthOf } from "../../geometry/rect.ts";
import { countOf, sumOf } from "../../geometry/series.ts";
import { blankBitmap } from "../image/bitmap.ts";
import { type Component, paintRuns } from "../image/components.ts";
import { dilate } from "../image/morphology.ts";
import { letterLike, longSideOf } from "./letters.ts";
import { type Prepared, withComponents } from "./prepare.ts";

const MAX_PRINT_POINTS = 12;
const MIN_LETTERS = 30;
/** Sound print has its dots and commas, and a speckled page many more scraps but little ink in them. */
const MIN_COMPONENTS_PER_LETTER = 2.4;
const MIN_INK_SHARE_IN_SCRAPS = 0.1;
const USUAL_LETTER_WIDTH_IN_HEIGHTS = 0.7;
const MIN_PIECES_PER_LETTER = 1.25;

/** A quick test, which dotted rules and screens pass too. */
function hasManyScraps({ components, pixelsPerPoint }: Prepared): boolean {
  const small = components.filter((each) => longSideOf(each) < MAX_PRINT_POINTS * pixelsPerPoint);
  const letters = letterLike(small, pixelsPerPoint);
  const inkOf = (some: Component[]): number => sumOf(some, (each) => each.pixels);
  return (
    letters.length >= MIN_LETTERS &&
    small.length >= MIN_COMPONENTS_PER_LETTER * letters.length &&
    inkOf(letters) <= (1 - MIN_INK_SHARE_IN_SCRAPS) * inkOf(small)
  );
}

/** How many of the page's components went into each letter of the thickened page. */
function piecesPerLetter(prepared: Prepared, thick: Prepared): number {
  const letters = thick.components.filter(
    (each) => heightOf(each) > 0.45 * thick.em && heightOf(each) < 1.2 * thick.em,
  );
  const mask = blankBitmap(thick.darkness);
  for (const { runs } of letters) paintRuns(mask, runs, 1);
  const pieces = countOf(prepared.components, ({ runs }) => mask.data[runs[0] * mask.width + runs[1]] === 1);
  return pieces / sumOf(letters, (each) => Math.max(1, widthOf(each) / heightOf(each) / USUAL_LETTER_WIDTH_IN_HEIGHTS));
}

/** The page with its ink a pixel thicker all round, if that puts broken letters together. */
export function withStrokesMended(prepared: Prepared): Prepared {
  if (!hasManyScraps(prepared)) return prepared;
  const thick = withComponents({ ...prepared, darkness: dilate(prepared.darkness, 1) });
  return piecesPerLetter(prepared, thick) >= MIN_PIECES_PER_LETTER ? thick : prepared;
}
