/** Measures vector paths as the trace of a pen. */
import { areaOf, heightOf, type Rect, widthOf } from "../../geometry/rect.ts";
import { hexColour, rounded } from "../../model/display.ts";
import type { Colour, PathMark } from "../../model/marks.ts";
import type { Visual } from "../../model/visual.ts";

export interface Strokes {
  /** The length of the line that the pen drew, in widths of the whole mark. */
  travel: number;
  /** Whole turns of direction for each height's worth of width. */
  curliness: number;
  /** The smaller of the shares of movement to the left and to the right. A plotted series never goes back. */
  backtracking: number;
  /** The share of the length that is exactly level or upright, as in type and diagrams. */
  squareness: number;
  strokeWidth: number;
  density: number;
}

export const inkColourOf = ({ stroke, fill }: PathMark): Colour => (stroke ?? fill)?.colour ?? 0;

export function measureStrokes(paths: readonly PathMark[], bounds: Rect): Strokes {
  let [length, turning, leftwards, rightwards, square, inked] = [0, 0, 0, 0, 0, 0];
  for (const path of paths) {
    // A filled outline runs along both sides of the stroke.
    const weight = path.fill ? 0.5 : 1;
    let enclosed = 0;
    for (const { points, closed } of path.subpaths) {
      let heading = Number.NaN;
      const end = closed || path.fill ? points.length : points.length - 2;
      for (let i = 0; i < end; i += 2) {
        const next = (i + 2) % points.length;
        const dx = points[next] - points[i];
        const dy = points[next + 1] - points[i + 1];
        const step = Math.sqrt(dx * dx + dy * dy);
        if (step < 0.01) continue;
        const direction = Math.atan2(dy, dx);
        const turn = Math.abs(direction - heading);
        if (turn > 0) turning += weight * Math.min(turn, 2 * Math.PI - turn);
        heading = direction;
        length += weight * step;
        if (dx < 0) leftwards -= dx;
        else rightwards += dx;
        if (step > 1.5 && Math.min(Math.abs(dx), Math.abs(dy)) < 0.005 * step) square += weight * step;
        if (path.stroke) inked += step * path.strokeWidth;
        enclosed += (points[i] * dy - points[i + 1] * dx) / 2;
      }
    }
    if (path.fill) inked += Math.abs(enclosed);
  }
  return {
    travel: length / widthOf(bounds),
    curliness: ((turning / (2 * Math.PI)) * heightOf(bounds)) / widthOf(bounds),
    backtracking: Math.min(leftwards, rightwards) / (leftwards + rightwards || 1),
    squareness: square / (length || 1),
    strokeWidth: inked / (length || 1),
    density: Math.min(1, inked / areaOf(bounds)),
  };
}

export function inkOf(
  colour: Colour,
  { strokeWidth, density }: Pick<Strokes, "strokeWidth" | "density">,
): Visual["ink"] {
  return { colour: hexColour(colour), strokeWidth: rounded(strokeWidth), density: rounded(density) };
}
