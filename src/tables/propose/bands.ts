/** Whether the band between two rules could be rows of one table, and not the space between two. */
import { boundsOf, heightOf, type Rect, widthOf } from "../../geometry/rect.ts";
import { countOf, shareOf, sumOf } from "../../geometry/series.ts";
import { startsLowerCase } from "../../page/patterns.ts";
import { chunksIn, type Line } from "../chunks.ts";
import { areStaggered, isSplit } from "../lines.ts";
import { linesWithin } from "./lines-within.ts";
import { isCaptionOrNote, isLong } from "./prose.ts";

const MAX_MARGIN_IN_EMS = 2.2;
const MAX_EMPTY_BAND_IN_EMS = 0.8;
const MAX_PAUSE_IN_EMS = 3.5;

const hasCells = (line: Line, index: number, lines: readonly Line[]): boolean =>
  line.chunks.length > 1 || (index > 0 && areStaggered(lines[index - 1], line));

const marginOf = (lines: readonly Line[], band: Rect): number =>
  Math.max(lines[0].top - band.top, band.bottom - lines[lines.length - 1].bottom);

/** Whether lines fill a band as rows do: within its ends, and with no wide margin or pause. */
function fill(lines: readonly Line[], band: Rect, size: number): boolean {
  const last = lines.findLastIndex(isSplit);
  const trailsOff = last >= 0 && lines[last + 1]?.top - lines[last].bottom > 1.5 * size;
  const strays = (line: Line, index: number): boolean =>
    line.left < band.left - size ||
    line.right > band.right + size ||
    (index > 0 && line.top - lines[index - 1].bottom > MAX_PAUSE_IN_EMS * size);
  return !trailsOff && marginOf(lines, band) <= MAX_MARGIN_IN_EMS * size && !lines.some(strays);
}

function areProse(lines: readonly Line[], band: Rect, size: number): boolean {
  const width = widthOf(band);
  const startsAtMargin = (line: Line): boolean => line.left < band.left + 3 * size;
  const flows = (line: Line): boolean =>
    startsAtMargin(line) &&
    (widthOf(line.chunks[0]) > 0.8 * width || (line.chunks.some(isLong) && sumOf(line.chunks, widthOf) > 0.95 * width));
  const isSpacedUnder = (index: number): boolean => lines[index + 1]?.top - lines[index]?.bottom > 0.7 * size;
  const isLastParagraph = (line: Line, index: number): boolean =>
    index === lines.length - 1 && isSpacedUnder(index - 1) && line.chunks[0].text.endsWith(".");
  const interrupts = (line: Line, index: number): boolean =>
    !isSplit(line) &&
    startsAtMargin(line) &&
    line.chunks.some((chunk) => isLong(chunk) && /[.:]$/.test(chunk.text)) &&
    (widthOf(line) > 0.75 * width || isSpacedUnder(index) || isLastParagraph(line, index));
  const endsParagraph = (line: Line, index: number): boolean =>
    index > 0 &&
    flows(lines[index - 1]) &&
    !isSplit(line) &&
    startsAtMargin(line) &&
    /^\p{Ll}.*\.$/u.test(line.chunks[0].text);
  const areInColumns =
    lines.length > 12 &&
    shareOf(chunksIn(lines), isLong) > 0.6 &&
    shareOf(lines, (line) => startsAtMargin(line) && isLong(line.chunks[0])) > 0.2;
  return (
    areInColumns || lines.some(interrupts) || lines.some(endsParagraph) || countOf(lines, flows) > 0.15 * lines.length
  );
}

const isWrappedLabel = (lines: readonly Line[], band: Rect, size: number): boolean =>
  lines.length < 4 &&
  marginOf(lines, band) < size &&
  widthOf(boundsOf(lines)) < 0.6 * widthOf(band) &&
  startsLowerCase(lines[lines.length - 1].chunks[0].text);

/** Beside a closed box, a band can hold no more than a section's label. */
export function holdsRows(band: Rect, pageLines: readonly Line[], em: number, besideBox: boolean): boolean {
  const lines = linesWithin(pageLines, band);
  if (!lines.length) return heightOf(band) < MAX_EMPTY_BAND_IN_EMS * em;
  const size = Math.max(lines[0].size, 0.8 * em);
  if (!fill(lines, band, size) || lines.some(isCaptionOrNote)) return false;
  const isLabel = lines.length === 1 && heightOf(band) < (besideBox ? 2.2 : 3.2) * size && lines[0].size < 1.2 * em;
  if (besideBox) return isLabel;
  return lines.some(hasCells) ? !areProse(lines, band, size) : isLabel || isWrappedLabel(lines, band, size);
}
