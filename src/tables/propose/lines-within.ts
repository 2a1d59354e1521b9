import { centreX, type Rect } from "../../geometry/rect.ts";
import { firstPassing } from "../../geometry/series.ts";
import { addRemainder, type Line, lineOf } from "../chunks.ts";
import { middleOf } from "../lines.ts";

/** No line's middle is further than this above its baseline. */
const MAX_RISE_IN_POINTS = 30;

export function linesLevelWith(lines: readonly Line[], { top, bottom }: Rect): Line[] {
  const level: Line[] = [];
  for (let i = firstPassing(lines, (line) => line.baseline >= top); i < lines.length; i++) {
    const middle = middleOf(lines[i]);
    if (middle >= top && middle <= bottom) level.push(lines[i]);
    else if (lines[i].baseline > bottom + MAX_RISE_IN_POINTS) break;
  }
  return level;
}

/** The parts of some lines that lie in an area. */
export function linesWithin(lines: readonly Line[], area: Rect): Line[] {
  const within: Line[] = [];
  const { left, right } = area;
  const level = linesLevelWith(lines, area);
  for (let i = 0; i < level.length; i++) {
    const line = level[i];
    if (line.left >= left && line.right <= right) {
      addRemainder(within, line);
      continue;
    }
    const chunks = line.chunks.filter((chunk) => centreX(chunk) >= left && centreX(chunk) <= right);
    if (chunks.length) addRemainder(within, lineOf(chunks));
  }
  return within;
}
