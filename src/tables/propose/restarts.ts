/** Parts tables that follow one another with nothing but a pause between them. */
import { boundsOf } from "../../geometry/rect.ts";
import { countOf, median } from "../../geometry/series.ts";
import { chunksIn, type Line } from "../chunks.ts";
import { figureCount, isSplit, stepInEms } from "../lines.ts";
import { TOTAL_LABEL } from "../shape.ts";
import { type Proposal, proposalOf } from "./proposal.ts";

const MIN_PAUSE_IN_STEPS = 1.4;
const MIN_PAUSE_IN_EMS = 2.1;
const MAX_HEADER_LINES = 8;

const textOf = (line: Line): string => line.chunks.map((chunk) => chunk.text).join(" ");

/** Where a header starts again: after the first table's last row, and after any heading between the two. */
function restartIn(lines: readonly Line[]): { end: number; start: number } | undefined {
  const steps = lines.map((line, index) => (index ? stepInEms(lines[index - 1], line) : 0));
  const pause = Math.max(MIN_PAUSE_IN_STEPS * median(steps), MIN_PAUSE_IN_EMS);
  if (!steps.some((step) => step >= pause)) return undefined;
  const hasFigures = countOf(lines, (line) => figureCount(line) > 0) >= 0.4 * countOf(lines, isSplit);
  const firstRow = hasFigures ? lines.findIndex((line) => figureCount(line) > 0) : 1;
  for (let end = firstRow + 1; end < lines.length - 1; end++) {
    if (steps[end] < pause || (hasFigures && !lines.slice(Math.max(0, end - 2), end).some(figureCount))) continue;
    const isLabel = (line: Line): boolean => !isSplit(line) && line.left < lines[firstRow].chunks[0].right;
    const next = lines.slice(end, end + MAX_HEADER_LINES);
    const skipped = next.findIndex((line) => !isLabel(line));
    const opening = next.slice(skipped).find(isSplit);
    if (skipped < 0 || !opening) continue;
    const repeats = textOf(next[skipped]) === textOf(lines[0]);
    const headsFigures = hasFigures && !figureCount(opening) && next.slice(next.indexOf(opening)).some(figureCount);
    if (repeats || headsFigures) return { end, start: end + skipped };
  }
  return undefined;
}

/** Where headings come again after a total, and after any title between the two, however evenly the lines are spaced. */
function restartAfterTotal(lines: readonly Line[]): { end: number; start: number } | undefined {
  for (let end = 3; end < lines.length - 2; end++) {
    const total = lines[end - 1];
    if (!figureCount(total) || figureCount(lines[end]) || !TOTAL_LABEL.test(total.chunks[0].text)) continue;
    const next = lines.slice(end, end + MAX_HEADER_LINES);
    const headings = next.slice(0, Math.max(0, next.findIndex(figureCount)));
    const earlier = new Set(chunksIn(lines.slice(0, lines.findIndex(figureCount))).map(({ text }) => text));
    const repeats = ({ chunks }: Line): boolean => chunks.length > 1 && chunks.every(({ text }) => earlier.has(text));
    if (headings.some(repeats))
      return {
        end,
        start:
          end +
          Math.max(
            0,
            headings.findIndex((line) => line.right > total.chunks[1].left),
          ),
      };
  }
  return undefined;
}

export function splitAtRestarts(proposal: Proposal): Proposal[] {
  const { lines, source } = proposal;
  const restart = restartIn(lines) ?? (source === "alignment" ? restartAfterTotal(lines) : undefined);
  if (!restart) return [proposal];
  const [upper, lower] = [lines.slice(0, restart.end), lines.slice(restart.start)];
  return [
    proposalOf({ ...proposal, bottom: boundsOf(upper).bottom }, proposal.source, upper),
    ...splitAtRestarts(proposalOf({ ...proposal, top: boundsOf(lower).top }, proposal.source, lower)),
  ];
}
