/** A fraction such as ¾ is read as a per cent sign or as more digits, so its two small digits are read apart. */
import { boundsOf, heightOf, type Rect, widthOf } from "../../geometry/rect.ts";
import { countOf, maxBy, median, shareOf, sumOf } from "../../geometry/series.ts";
import { type Component, connectRuns, type Runs } from "../image/components.ts";
import { spansOf } from "./characters.ts";

/** The ink to the left of a slash, and to its right. */
export type Terms = [Component[], Component[]];

const FRACTIONS = "½⅓⅔¼¾⅛⅜⅝⅞";
const MIN_HEIGHT_IN_PIXELS = 12;
/** How far a slash moves to the right, for each pixel that it rises. */
const LEANS = [0.4, 0.48, 0.56, 0.64, 0.72, 0.8, 0.88];
const MAX_SLASH_STRAY_IN_PIXELS = 1;
const MIN_CLEAR_SHARE_OF_SLASH = 0.55;
const MIN_TERM_SHARE_OF_HEIGHT = 0.4;
const MAX_TERM_SHARE_OF_HEIGHT = 0.72;

export const fractionOf = (numerator: string, denominator: string): string | undefined =>
  [...FRACTIONS].find((each) => each.normalize("NFKC") === `${numerator}⁄${denominator}`);

export const hasFraction = (text: string): boolean => [...text].some((each) => FRACTIONS.includes(each));

/** Where a slash crosses each row. In some faces it stops short of the top and the foot. */
function slashThrough(spans: number[][], box: Rect): ((y: number) => number) | undefined {
  const middle = (box.top + box.bottom - 1) / 2;
  const lines = spans
    .filter(([y]) => Math.abs(y - middle) <= 1)
    .flatMap(([row, start, end]) => LEANS.map((lean) => (y: number) => (start + end) / 2 + (row - y) * lean));
  // Where a digit touches the slash, the middle of their ink is off it. A line through an H meets ink in most rows too.
  const rowsAlong = (xAt: (y: number) => number): number =>
    countOf(spans, ([y, start, end]) => Math.abs(xAt(y) - (start + end) / 2) <= MAX_SLASH_STRAY_IN_PIXELS);
  const best = maxBy(lines, rowsAlong);
  return best && rowsAlong(best) >= MIN_CLEAR_SHARE_OF_SLASH * heightOf(box) ? best : undefined;
}

/** Without the crumbs that are left of the slash. */
function termOf(runs: Runs): Component[] {
  const parts = connectRuns(runs);
  const ink = sumOf(parts, (part) => part.pixels);
  return parts.filter((part) => part.pixels > 0.15 * ink);
}

/** An o has two strokes abreast in the rows about its middle, and no digit that heads a fraction has. */
function isRing(term: Component[]): boolean {
  const box = boundsOf(term);
  const middle = spansOf(term).filter(([y]) => Math.abs(2 * y + 1 - box.top - box.bottom) < 0.4 * heightOf(box));
  return shareOf([...Map.groupBy(middle, ([y]) => y).values()], (row) => row.length > 1) > 0.7;
}

/** If the ink is a slash with a small character above it and one below, and no per cent sign. They may touch it. */
export function termsOf(parts: Component[]): Terms | undefined {
  // In one piece it is far more likely a K or an X.
  if (parts.length < 2) return undefined;
  const box = boundsOf(parts);
  const height = heightOf(box);
  if (height < MIN_HEIGHT_IN_PIXELS || widthOf(box) < 0.75 * height || widthOf(box) > 1.7 * height) return undefined;
  const spans = spansOf(parts).sort(([y, start], [otherY, otherStart]) => y - otherY || start - otherStart);
  const xAt = slashThrough(spans, box);
  if (!xAt) return undefined;
  const isOnSlash = ([y, start, end]: number[]): boolean => xAt(y) >= start - 0.5 && xAt(y) <= end + 0.5;
  const stroke = median(spans.filter(isOnSlash).map(([, start, end]) => end - start));
  const reach = stroke / 2 + 0.5;
  const [before, after]: Runs[] = [[], []];
  for (const [y, start, end] of spans.filter((span) => !isOnSlash(span) || span[2] - span[1] > stroke + 1)) {
    const [left, right] = [Math.min(end, Math.round(xAt(y) - reach)), Math.max(start, Math.round(xAt(y) + reach))];
    if (start < left) before.push(y, start, left);
    if (right < end) after.push(y, right, end);
  }
  const terms: Terms = [termOf(before), termOf(after)];
  const [upper, lower] = terms.map(boundsOf);
  const isSmall = (term: Rect): boolean =>
    heightOf(term) > MIN_TERM_SHARE_OF_HEIGHT * height && heightOf(term) < MAX_TERM_SHARE_OF_HEIGHT * height;
  const isStaggered = upper.top - box.top < 0.15 * height && box.bottom - lower.bottom < 0.15 * height;
  return isSmall(upper) && isSmall(lower) && isStaggered && !isRing(terms[0]) ? terms : undefined;
}
