/** Printer drivers paint a gradient or a picture as a stack of strips, each as thin as a line. */
import { heightOf, type Rect, widthOf } from "../geometry/rect.ts";
import type { Graphic } from "../model/marks.ts";

/** Paint thinner than this is a line. */
export const MAX_RULE_THICKNESS_IN_POINTS = 3.1;
const MAX_SEAM_IN_POINTS = 0.1;
const MAX_OVERHANG_IN_POINTS = 0.5;

export const isLine = ({ left, top, right, bottom }: Graphic): boolean =>
  right - left <= MAX_RULE_THICKNESS_IN_POINTS || bottom - top <= MAX_RULE_THICKNESS_IN_POINTS;

function isStrip(graphic: Graphic): boolean {
  if (graphic.hiddenLayer || !isLine(graphic)) return false;
  return graphic.kind === "image" || (graphic.kind === "path" && graphic.subpaths.length === 1);
}

/** Whether `b` is painted next after `a`, and lies side by side with it. */
function liesAlong(a: Graphic, b: Graphic, isLevel: boolean): boolean {
  if (b.id !== a.id + 1 || Math.abs(isLevel ? a.left - b.left : a.top - b.top) > MAX_OVERHANG_IN_POINTS) return false;
  const overhang = Math.abs(isLevel ? a.right - b.right : a.bottom - b.bottom);
  const gap = isLevel ? Math.max(a.top - b.bottom, b.top - a.bottom) : Math.max(a.left - b.right, b.left - a.right);
  return overhang <= MAX_OVERHANG_IN_POINTS && gap <= MAX_SEAM_IN_POINTS && isStrip(a) && isStrip(b);
}

/** Whether a strip reaches from side to side of its stack, as those of a rounded shape do not. */
export const spans = (strip: Rect, stack: Rect): boolean =>
  Math.min(widthOf(stack) - widthOf(strip), heightOf(stack) - heightOf(strip)) <= 2 * MAX_OVERHANG_IN_POINTS;

/** The end of the stack of strips that starts with a level or an upright line. */
export function stackEnd(graphics: readonly Graphic[], start: number, isLevel: boolean): number {
  let end = start + 1;
  while (end < graphics.length && liesAlong(graphics[end - 1], graphics[end], isLevel)) end++;
  return end;
}
