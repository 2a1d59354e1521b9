/** Decides where the header ends, before the columns are known: they are then found from the body. */
import { centreX, type Rect } from "../../geometry/rect.ts";
import { countOf, maxBy, median, shareOf } from "../../geometry/series.ts";
import type { Line } from "../chunks.ts";
import { figureCount, stepInEms } from "../propose/grow.ts";
import { middleOf } from "../propose/lines-within.ts";
import { between, passes, type Separator } from "../separators.ts";

const MAX_HEADER_LINES = 12;

const isBold = (line: Line): boolean => line.chunks.every((chunk) => chunk.bold);

/** A reference such as an invoice's number is a value, though it is no figure. */
const isLabelAndCode = ({ chunks: [, value] }: Line): boolean =>
  value?.shape === "text" && !value.bold && /^\S*\d{3}\S*$/.test(value.text);

/** The first row's text may start above its figures. The header then ends at the widest step after its own last line. */
function withoutFirstRow(lines: readonly Line[], count: number, fullest: Line): number {
  const full = lines
    .slice(0, count)
    .findLastIndex((line) => line.chunks.length >= Math.max(2, fullest.chunks.length - 1));
  if (full < 0 || full === count - 1) return count;
  const stepTo = (index: number): number => stepInEms(lines[index - 1], lines[index]);
  return stepTo(full + 1) > 1.15 * stepTo(count) && stepTo(full + 1) > 1.3 ? full + 1 : count;
}

export function countHeaderLines(lines: readonly Line[], across: Separator[], area: Rect): number {
  const fullest = maxBy(lines.toReversed(), (line) => line.chunks.length);
  // A table that opens with the tail of a sentence is the rest of a row from the page before.
  if (
    !fullest ||
    lines.length < 2 ||
    (lines[0].chunks.length === 1 && /^\p{Ll}{3}/u.test(lines[0].chunks[0].text) && !lines.some(figureCount))
  )
    return 0;
  if (fullest.chunks.length === 2 && isLabelAndCode(lines[0])) return 0;
  const stubEnd = Math.max(fullest.chunks[0].right, area.left);
  const hasStub = (line: Line): boolean => centreX(line.chunks[0]) < stubEnd || line.left < fullest.left + line.size;
  const isStubOnly = (line: Line): boolean => line.chunks.length === 1 && hasStub(line);
  const cellCount = (line: Line): number => line.chunks.length - Number(hasStub(line));
  const usualFigures = median(lines.map(figureCount)) || Infinity;
  const isData = (line: Line): boolean =>
    figureCount(line) > 0 && figureCount(line) >= Math.min(usualFigures, 0.4 * (line.chunks.length - 1));
  const ruledAbove = (index: number): boolean => {
    const rules = between(across, lines[index - 1].baseline, middleOf(lines[index]));
    return rules.length > 0 && shareOf(fullest.chunks.slice(1), (chunk) => passes(rules, centreX(chunk))) > 0.95;
  };

  const limit = Math.min(lines.length - 1, MAX_HEADER_LINES);
  const mostlyStubbed = shareOf(lines.filter(isData), hasStub) > 0.7;
  const firstData = lines.findIndex((line, index) => isData(line) && (hasStub(line) || !mostlyStubbed || index > 3));
  const hasFigures =
    firstData >= 0 && countOf(lines, isData) >= 0.3 * countOf(lines.slice(firstData), (line) => line.chunks.length > 1);

  /** Whether the lines under a rule are a further level of the header. */
  const goesOn = (index: number): boolean => {
    const next = lines.findIndex((line, at) => at >= index && !isStubOnly(line));
    if (next < 0 || next >= limit || next > index + 1 || (hasFigures && next >= firstData)) return false;
    const most = Math.max(...lines.slice(0, index).map(cellCount));
    const below = lines.slice(next, next + 3).filter((_, offset) => !hasFigures || next + offset < firstData);
    const isFiner = below.some((line) => cellCount(line) > most);
    if (hasFigures) return isFiner || (!hasStub(lines[next]) && mostlyStubbed && lines[next].chunks.length > 1);
    return isFiner && most < cellCount(fullest) && (isBold(lines[next]) || !hasStub(lines[next]) || most === 0);
  };

  // Where every row is ruled, the first rule sets nothing apart: a first row like the others is one of them.
  const weights = (line: Line): string => line.chunks.map((chunk) => Number(chunk.bold)).join("");
  const isLikeTheRest =
    lines.length > 2 && ruledAbove(2) && weights(lines[0]) === weights(lines[1]) && hasStub(lines[0]);
  if (
    isLikeTheRest &&
    (weights(lines[0]) === "10" || (isData(lines[0]) && figureCount(lines[0]) === figureCount(lines[1])))
  )
    return 0;

  let count = 0;
  for (let index = 1; index <= limit && !count; index++) {
    // Figures may head columns too, but only on the line just over the header's rule.
    if (hasFigures && index > firstData + 1) break;
    if (ruledAbove(index) && !goesOn(index)) count = index;
  }
  if (count && hasFigures && count > firstData && firstData > 0) {
    const ruledEarlier = lines.slice(0, firstData).some((_, index) => ruledAbove(index + 1));
    const isFiner = cellCount(lines[firstData]) > Math.max(...lines.slice(0, firstData).map(cellCount));
    if (
      !isFiner ||
      (ruledEarlier &&
        hasStub(lines[firstData]) &&
        !isBold(lines[firstData]) &&
        lines.slice(0, firstData).some(hasStub))
    )
      count = 0;
  }
  if (count) return count;

  const isMixedPair = fullest.chunks.length === 2 && shareOf(lines.slice(firstData), isData) < 0.75;
  if (hasFigures && firstData <= limit && !isMixedPair) {
    count = firstData;
    while (count && isStubOnly(lines[count - 1])) count--;
    count = withoutFirstRow(lines, count, fullest);
    const fullRows = countOf(
      lines.slice(0, count),
      (line) => hasStub(line) && line.chunks.length >= fullest.chunks.length,
    );
    const isCompact = lines.slice(1, count).every((line, index) => stepInEms(lines[index], line) < 1.35);
    if (fullRows < 2 || (isCompact && fullest.chunks.length > 2)) return count;
  }
  const plain = lines.findIndex((line) => !isBold(line));
  if (plain > 0 && plain <= limit) return lines.slice(0, plain).findLastIndex((line) => !isStubOnly(line)) + 1;
  return Number(fullest.chunks.length > 2 && !isData(lines[0]));
}
