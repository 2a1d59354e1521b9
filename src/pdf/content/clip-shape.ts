/** Clips that are not boxes. Marks carry only a clip's bounds, so paint that such a clip cuts covers only in places. */
import { sideOfOutline, signedArea } from "../../geometry/polygon.ts";
import { areaOf, type Rect } from "../../geometry/rect.ts";
import type { Subpath } from "../../model/marks.ts";

export interface ClipShape {
  subpaths: Subpath[];
  evenOdd: boolean;
  /** The shape that was in force before, and still is. */
  outer: ClipShape | undefined;
  /** The points of this shape and all outer ones. */
  points: number;
}

/** Cuts everything: it stands for the outlines of text, and for a shape too long to test. */
export const UNKNOWN_SHAPE: ClipShape = { subpaths: [], evenOdd: false, outer: undefined, points: Infinity };

export const MOST_TESTED_POINTS = 512;

/** A box with rounded corners does, and a disc, at 0.79, does not. */
const MIN_SHARE_OF_BOUNDS = 0.9;
/** Four corners, and the first again. A box with a notch has more. */
const MOST_BOX_POINTS = 5;

/** The shape in force once a path with these bounds is added to the clip. */
export function withClipPath(
  outer: ClipShape | undefined,
  subpaths: Subpath[],
  evenOdd: boolean,
  bounds: Rect,
): ClipShape | undefined {
  const [first] = subpaths;
  const mayBeBox = subpaths.length === 1 && (first.curved || first.points.length <= 2 * MOST_BOX_POINTS);
  if (mayBeBox && Math.abs(signedArea(first)) >= MIN_SHARE_OF_BOUNDS * areaOf(bounds)) return outer;
  const points = subpaths.reduce((sum, subpath) => sum + subpath.points.length / 2, outer?.points ?? 0);
  return points > MOST_TESTED_POINTS ? UNKNOWN_SHAPE : { subpaths, evenOdd, outer, points };
}

/** The work of testing an area against a shape. */
export const stepsToTest = (shape: ClipShape | undefined): number =>
  shape && shape !== UNKNOWN_SHAPE ? 2 * shape.points : 0;

/** Whether all of `area` is surely cut away. */
export function cutsAway(shape: ClipShape | undefined, area: Rect): boolean {
  if (!shape || shape === UNKNOWN_SHAPE) return false;
  return sideOfOutline(shape, area) === "outside" || cutsAway(shape.outer, area);
}

/** Whether all of `area` is surely inside. */
export function holdsWhole(shape: ClipShape | undefined, area: Rect): boolean {
  return !shape || (sideOfOutline(shape, area) === "inside" && holdsWhole(shape.outer, area));
}
