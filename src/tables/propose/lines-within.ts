import { centreX, type Rect } from "../../geometry/rect.ts";
import { firstPassing } from "../../geometry/series.ts";
import { addRemainder, type Line, lineOf } from "../chunks.ts";
import { middleOf } from "../lines.ts";

/** No line's middle is further than this above its baseline. */
const MAX_RISE_IN_POINTS = 30;

export function linesLevelWith(lines: readonly Line[], { top, bottom }: Rect): Line[] {
  const level: Line[] = [];
  for (let i = firstPassing(lines, (line) => line.baseline >= top); i < lines.length; i++) {
    if (lines[i].baseline > bottom + MAX_RISE_IN_POINTS) break;
    const middle = middleOf(lines[i]);
    if (middle >= top && middle <= bottom) level.push(lines[i]);
  }
  return level;
}

/** The parts of some lines that lie in an area. */
export function linesWithin(lines: readonly Line[], area: Rect): Line[] {
  const within: Line[] = [];
  for (const line of linesLevelWith(lines, area)) {
    if (line.left >= area.left && line.right <= area.right) {
      addRemainder(within, line);
      continue;
    }
    const chunks = line.chunks.filter((chunk) => centreX(chunk) >= area.left && centreX(chunk) <= area.right);
    if (chunks.length) addRemainder(within, lineOf(chunks));
  }
  return within;
}
