/** Clips that are not boxes. Marks carry only a clip's bounds, so paint that such a clip cuts covers only in places. */
import { fillsPoint, signedArea } from "../../geometry/polygon.ts";
import { areaOf, centreX, centreY, padded, type Rect } from "../../geometry/rect.ts";
import type { Subpath } from "../../model/marks.ts";

export interface ClipShape {
  subpaths: Subpath[];
  evenOdd: boolean;
  /** The shape that was in force before, and still is. */
  outer: ClipShape | undefined;
  /** The points of this shape and all outer ones. */
  points: number;
}

/** Cuts everything: it stands for the outlines of text, for a soft mask, and for a shape too long to test. */
export const UNKNOWN_SHAPE: ClipShape = { subpaths: [], evenOdd: false, outer: undefined, points: Infinity };

const MOST_POINTS = 512;
const EDGE_SLACK_IN_POINTS = 0.1;

/** A box with rounded corners does, and a disc, at 0.79, does not. */
const MIN_SHARE_OF_BOUNDS = 0.9;

/** The shape in force once a path with these bounds is added to the clip. */
export function withClipPath(
  outer: ClipShape | undefined,
  subpaths: Subpath[],
  evenOdd: boolean,
  bounds: Rect,
): ClipShape | undefined {
  if (subpaths.length === 1 && Math.abs(signedArea(subpaths[0])) >= MIN_SHARE_OF_BOUNDS * areaOf(bounds)) return outer;
  const points = subpaths.reduce((sum, subpath) => sum + subpath.points.length / 2, outer?.points ?? 0);
  return points > MOST_POINTS ? UNKNOWN_SHAPE : { subpaths, evenOdd, outer, points };
}

/** Whether a point is surely cut away. */
export function cutsAway(shape: ClipShape | undefined, x: number, y: number): boolean {
  if (!shape || shape === UNKNOWN_SHAPE) return false;
  return !fillsPoint(shape.subpaths, shape.evenOdd, x, y) || cutsAway(shape.outer, x, y);
}

/** Whether all of `area` is surely inside: no edge comes into it, and its centre is in. */
export function holdsWhole(shape: ClipShape, area: Rect): boolean {
  const { left, top, right, bottom } = padded(area, -EDGE_SLACK_IN_POINTS);
  for (const { points } of shape.subpaths) {
    for (let at = 0, before = points.length - 2; at < points.length; before = at, at += 2) {
      const [x0, y0, x1, y1] = [points[before], points[before + 1], points[at], points[at + 1]];
      const beside = Math.min(x0, x1) >= right || Math.max(x0, x1) <= left;
      if (!beside && Math.max(y0, y1) > top && Math.min(y0, y1) < bottom) return false;
    }
  }
  const holdsCentre = fillsPoint(shape.subpaths, shape.evenOdd, centreX(area), centreY(area));
  return holdsCentre && (!shape.outer || holdsWhole(shape.outer, area));
}
