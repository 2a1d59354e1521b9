import { centreX, type Rect } from "../../geometry/rect.ts";
import { type Line, lineOf } from "../chunks.ts";

/** The middle of a line's lower-case letters, which lies between the rules of its row however tight they are. */
export const middleOf = ({ baseline, size }: { baseline: number; size: number }): number => baseline - 0.3 * size;

/** The parts of some lines that lie in an area. */
export function linesWithin(lines: readonly Line[], area: Rect): Line[] {
  const within: Line[] = [];
  for (const line of lines) {
    const middle = middleOf(line);
    if (middle < area.top || middle > area.bottom) continue;
    if (line.left >= area.left && line.right <= area.right) {
      within.push(line);
      continue;
    }
    const chunks = line.chunks.filter((chunk) => centreX(chunk) >= area.left && centreX(chunk) <= area.right);
    if (chunks.length) within.push(lineOf(chunks));
  }
  return within;
}
