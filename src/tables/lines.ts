/** What the lines of a page show of being rows, before any columns are known. */
import { centreX, overlapX, type Rect } from "../geometry/rect.ts";
import { asOneLine, type Chunk, isValue, type Line } from "./chunks.ts";
import { isListMarker } from "./shape.ts";

/** Lines closer than this overlap. */
export const MIN_LINE_STEP_IN_EMS = 0.82;

/** The middle of a line's lower-case letters, which lies between the rules of its row however tight they are. */
export const middleOf = ({ baseline, size }: { baseline: number; size: number }): number => baseline - 0.3 * size;

/** From baseline to baseline. */
export const stepInEms = (above: Line, below: Line): number =>
  (below.baseline - above.baseline) / Math.min(above.size, below.size);

/** Whether a line has cells, and not only a list marker before its text. */
export const isSplit = ({ chunks }: Line): boolean =>
  chunks.length > 2 || (chunks.length === 2 && !(isListMarker(chunks[0].text) && !isValue(chunks[1])));

/** Cells that are centred on each other, with more lines in one than in the next, share no baseline. */
export const areStaggered = (above: Line, below: Line): boolean =>
  stepInEms(above, below) < 1 &&
  above.chunks.every((chunk) => below.chunks.every((other) => overlapX(chunk, other) < 0));

/** Lines with each staggered pair as one, so that a row shows its cells side by side. A few such pairs are chance. */
export function unstaggered(lines: Line[]): Line[] {
  const joined: Line[] = [];
  for (let index = 0; index < lines.length; index++) {
    const isPair = index + 1 < lines.length && areStaggered(lines[index], lines[index + 1]);
    joined.push(isPair ? asOneLine(lines[index], lines[++index]) : lines[index]);
  }
  return joined.length <= 0.85 * lines.length ? joined : lines;
}

/** The figures beside a line's first text. */
export function figureCount({ chunks }: Line): number {
  let count = 0;
  for (let i = 1; i < chunks.length; i++)
    if (chunks[i].shape === "number" || chunks[i].shape === "placeholder") count++;
  return count;
}

export const fullestOf = (lines: readonly Line[]): Line =>
  lines.reduce((best, line) => (line.chunks.length >= best.chunks.length ? line : best));

export function sharesStop(a: Chunk, b: Rect, slackInEms = 0.3): boolean {
  const slack = slackInEms * a.size;
  return (
    Math.abs(a.left - b.left) < slack ||
    Math.abs(a.right - b.right) < slack ||
    Math.abs(centreX(a) - centreX(b)) < slack
  );
}
