/** The strips of text at the top and the bottom of a page that may be its running header and footer. */
import { boundsOf, centreX, widthOf } from "../geometry/rect.ts";
import { countOf } from "../geometry/series.ts";

import { type Band, bandsOf } from "./gutters.ts";
import type { Line } from "./lines.ts";
import { isFolio, marginScore, type Surroundings } from "./margin-evidence.ts";
import { isSameSize } from "./styles.ts";
import type { Margin, Sheet } from "./types.ts";

/** Lines at the rim of the page that stand apart from the rest. */
export interface Strip extends Margin {
  lines: Line[];
  top: number;
  bottom: number;
}

export const marginOf = ({ side, score }: Strip): Margin => ({ side, score });

const MAX_DEPTH_IN_PAGE_HEIGHTS = 0.2;
const MAX_TIGHT_DEPTH_IN_PAGE_HEIGHTS = 0.04;
const MAX_STRIPS = 3;
const MAX_ROWS = 4;
const MIN_BORDER_IN_WIDTHS = 10;
/** A strip that scores less is body text, and so is all that lies further in. */
const MAX_BODY_SCORE = -0.6;
/** Right against a table, only a strip with this many signs is furniture from its own page. */
const MIN_TIGHT_SCORE = 2.5;
const MIN_GAP_IN_EMS = 0.55;
const MIN_CLOSED_WIDTH_IN_EMS = 25;

const gapBetween = (a: Band | undefined, b: Band | undefined): number =>
  a && b ? Math.max(b.top - a.bottom, a.top - b.bottom) : Infinity;

/** Two full lines at the size of the body: nothing from here inwards is furniture. */
const isRunningText = (lines: readonly Line[], { em, bounds }: Surroundings): boolean =>
  countOf(lines, (line) => line.width > 0.85 * (bounds.right - bounds.left) && isSameSize(line.size, em)) > 1;

/** A printed web page has its number centred under its text, wherever that ends. */
function isClosingFolio(band: Band, above: Band | undefined, { em, bounds }: Surroundings): boolean {
  const [line] = band.lines;
  return (
    band.lines.length === 1 &&
    /^\d{1,3}$/.test(line.text) &&
    above !== undefined &&
    gapBetween(band, above) > MIN_GAP_IN_EMS * em &&
    widthOf(bounds) > MIN_CLOSED_WIDTH_IN_EMS * em &&
    Math.abs(centreX(line) - centreX(bounds)) < em
  );
}

function stripsFrom(bands: readonly Band[], side: "top" | "bottom", page: Surroundings): Strip[] {
  const isTop = side === "top";
  const strips: Strip[] = [];
  let lines: Line[] = [];
  let rowCount = 0;
  for (let index = 0; index < bands.length && strips.length < MAX_STRIPS; index++) {
    const band = bands[index];
    const next = bands[index + 1];
    const depth = isTop ? band.bottom : page.height - band.top;
    const isNearRim = depth <= MAX_DEPTH_IN_PAGE_HEIGHTS * page.height;
    if (!(isNearRim || (!isTop && index === 0 && isClosingFolio(band, next, page))) || ++rowCount > MAX_ROWS) break;
    lines = lines.concat(band.lines);
    if (lines.some((line) => line.object)) break;
    const gap = gapBetween(band, next);
    const isLoneFolio = lines.length === 1 && isFolio(lines[0].text);
    const isTight = gap < MIN_GAP_IN_EMS * page.em && !isLoneFolio;
    // A browser prints its header right against the table, and then only repetition tells it from a title.
    const isOverObject = depth < MAX_TIGHT_DEPTH_IN_PAGE_HEIGHTS * page.height && next?.lines[0].object !== undefined;
    if (isTight && !isOverObject) continue;
    if (isRunningText(lines, page)) break;
    const inner = next?.lines ?? [];
    const innerGap = gapBetween(next, bands[index + 2]);
    const score = marginScore({ lines, rowCount, isTop, gap, inner, innerGap, outerCount: strips.length }, page);
    // Furniture lies outside all body text.
    const { top, bottom } = boundsOf(lines);
    const isApart = !isTight || score >= MIN_TIGHT_SCORE;
    strips.push({
      side,
      lines,
      top,
      bottom,
      score: isApart && strips.every((outer) => outer.score >= 1) ? score : Math.min(score, 0.9),
    });
    if (score < MAX_BODY_SCORE) break;
    lines = [];
    rowCount = 0;
  }
  return strips;
}

/** Each side's strips from the edge inwards. A logo, an ornament in a corner, or a border down the side, does not count. */
export function stripsOf(lines: readonly Line[], height: number, { em, rules }: Sheet): Strip[] {
  const reach = MAX_DEPTH_IN_PAGE_HEIGHTS * height;
  const isLogo = (line: Line): boolean =>
    line.object?.type === "visual" &&
    (line.bottom < reach ||
      line.top > height - 0.6 * reach ||
      (line.bottom > height - 0.3 * reach && line.width < reach * 1.5) ||
      line.bottom - line.top > MIN_BORDER_IN_WIDTHS * line.width);
  const bands = bandsOf(lines.filter((line) => !line.object || !isLogo(line)));
  const page = { em, rules, height, lines, bounds: boundsOf(lines) };
  return stripsFrom(bands, "top", page).concat(stripsFrom(bands.toReversed(), "bottom", page));
}
