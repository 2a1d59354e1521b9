/** Tells a drawn tick or cross by its outline, whether that is stroked or filled. */

import { strokesPoint } from "../geometry/polygon.ts";
import { boundsOf, heightOf, widthOf } from "../geometry/rect.ts";
import { maxBy, sumOf } from "../geometry/series.ts";
import type { Graphic, PathMark, Subpath } from "../model/marks.ts";
import { subpathBounds } from "./shapes.ts";

const MAX_POINTS = 200;
const MAX_ASPECT = 1.7;
/** How far an outline may stray from the lines of its sign. */
const REACH_IN_SIDES = 0.2;

type Point = [x: number, y: number];

const lineThrough = (...points: Point[]): Subpath => ({ points: points.flat(), closed: false, curved: false });

const DIAGONALS = [lineThrough([0, 0], [1, 1]), lineThrough([1, 0], [0, 1])];

/** The outline's points, with its bounds stretched to the unit square. */
function unitPoints({ subpaths }: PathMark): Point[] {
  const box = boundsOf(subpaths.map(subpathBounds));
  const [width, height] = [widthOf(box), heightOf(box)];
  if (!(Math.max(width / height, height / width) <= MAX_ASPECT)) return [];
  const unit: Point[] = [];
  for (const { points } of subpaths) {
    for (let i = 0; i < points.length; i += 2)
      unit.push([(points[i] - box.left) / width, (points[i + 1] - box.top) / height]);
  }
  return unit;
}

const follows = (points: Point[], subpaths: Subpath[]): boolean =>
  points.every(([x, y]) => strokesPoint(subpaths, 2 * REACH_IN_SIDES, x, y));

/** A short arm down to the foot, and a long one up to the right. */
function isTick(points: Point[]): boolean {
  const [start, foot] = [maxBy(points, ([x]) => -x), maxBy(points, ([, y]) => y)];
  if (!start || !foot || start[1] < 0.3 || start[1] > 0.8 || foot[0] < 0.2 || foot[0] > 0.5) return false;
  return follows(points, [lineThrough([0, start[1] - 0.05], [foot[0], 0.9], [1, 0])]);
}

function isCross(points: Point[]): boolean {
  return follows(points, DIAGONALS) && new Set(points.map(([x, y]) => 2 * Math.round(x) + Math.round(y))).size === 4;
}

export function tickOrCross(graphic: Graphic): "✓" | "✗" | undefined {
  if (graphic.kind !== "path") return undefined;
  // A filled or closed outline of so few points is a triangle or a box.
  const isPolygon = ({ points, closed }: Subpath): boolean => points.length < 12 && (closed || !!graphic.fill);
  if (graphic.subpaths.length === 1 && isPolygon(graphic.subpaths[0])) return undefined;
  if (sumOf(graphic.subpaths, ({ points }) => points.length / 2) > MAX_POINTS) return undefined;
  const points = unitPoints(graphic);
  if (isTick(points)) return "✓";
  return isCross(points) ? "✗" : undefined;
}
