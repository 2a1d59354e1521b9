/** What a path's outline amounts to: straight upright lines, a rectangle, or neither. */
import { fillsPoint, signedArea, strokesPoint } from "../geometry/polygon.ts";
import { areaOf, boundsOfPoints, heightOf, type Rect, widthOf } from "../geometry/rect.ts";
import type { Graphic, Paint, PathMark, Subpath } from "../model/marks.ts";

/** A line may lean by this much and still be meant as upright. */
const MAX_LEAN_IN_POINTS = 0.3;
const MAX_SLOPE = 0.01;
/** Rounded corners take less than this from a box; a circle takes 0.21. */
const MAX_CORNER_SHARE = 0.1;

export const subpathBounds = ({ points }: Subpath): Rect => boundsOfPoints(points);

/** Whether an outline fills its bounds, but for rounded corners. */
export function isBox(subpath: Subpath, bounds: Rect): boolean {
  const share = Math.abs(signedArea(subpath)) / areaOf(bounds);
  // An outline that winds round more than once can enclose as much as its bounds, or more.
  if (share > 1 + MAX_SLOPE || (!subpath.curved && !uprightSides(subpath))) return false;
  return share >= 1 - (subpath.curved ? MAX_CORNER_SHARE : MAX_SLOPE);
}

/** One rectangle of the page's own, filled with one colour, as most paths are. */
export function isPlainBox(graphic: Graphic): graphic is PathMark & { fill: Paint } {
  if (graphic.kind !== "path" || !graphic.rectangular || graphic.stroke || graphic.annotation) return false;
  return graphic.fill !== undefined && !graphic.fill.pattern;
}

/** The centre lines of a stroked outline, if it has only upright sides and perhaps rounded corners. */
export function uprightSides(subpath: Subpath): Rect[] | undefined {
  const { points, closed, curved } = subpath;
  if (curved) {
    const bounds = subpathBounds(subpath);
    if (Math.min(widthOf(bounds), heightOf(bounds)) <= MAX_LEAN_IN_POINTS) return [bounds];
    return isBox(subpath, bounds) ? sidesOf(bounds) : undefined;
  }
  const sides: Rect[] = [];
  for (let i = 0; i < points.length - (closed && points.length > 4 ? 0 : 2); i += 2) {
    const j = (i + 2) % points.length;
    const width = Math.abs(points[j] - points[i]);
    const height = Math.abs(points[j + 1] - points[i + 1]);
    if (Math.min(width, height) > Math.max(MAX_LEAN_IN_POINTS, MAX_SLOPE * Math.max(width, height))) return undefined;
    const left = Math.min(points[i], points[j]);
    const top = Math.min(points[i + 1], points[j + 1]);
    if (width || height || points.length === 4) sides.push({ left, top, right: left + width, bottom: top + height });
  }
  return sides;
}

/** The four bands between a box and one inside it; by default, the box's own edges. */
export function sidesOf(outer: Rect, inner: Rect = outer): Rect[] {
  const { left, top, right, bottom } = outer;
  return [
    { left, top, right, bottom: inner.top },
    { left, top: inner.bottom, right, bottom },
    { left, top, right: inner.left, bottom },
    { left: inner.right, top, right, bottom },
  ];
}

/** Whether the path paints this point: its fill, or its stroke if it has no fill, with round caps or none. */
export function pathPaints(path: PathMark, x: number, y: number, capped: boolean): boolean {
  const { fill, subpaths, evenOdd, strokeWidth } = path;
  return fill?.opacity ? fillsPoint(subpaths, evenOdd, x, y) : strokesPoint(subpaths, strokeWidth, x, y, capped);
}
