/** Whether some ink is closed in by a round or a rectangular frame, and how it is turned. */
import { boundsOf, boundsOfPoints, centreX, centreY, heightOf, widthOf } from "../../geometry/rect.ts";
import { countOf, maxBy, sumOf } from "../../geometry/series.ts";
import type { Fragment } from "./survey.ts";

export interface Outline {
  /** The share of the ellipse in its bounds that has ink on it and none beyond. */
  ring: number;
  /** The share of the sides of its tightest rectangle that has ink on it. */
  rectangle: number;
  /** The clockwise angle of that rectangle in degrees, from -45 to 45. */
  tilt: number;
}

const SECTORS = 32;
const STEPS_ALONG_SIDE = 10;
const TILTS = Array.from({ length: 45 }, (_, step) => 2 * (step % 2 ? -(step + 1) / 2 : step / 2));

function turnedBack(points: readonly number[], tilt: number): number[] {
  const cos = Math.cos((tilt * Math.PI) / 180);
  const sin = Math.sin((tilt * Math.PI) / 180);
  return points.map((value, i) => (i % 2 ? value * cos - points[i - 1] * sin : value * cos + points[i + 1] * sin));
}

/** The leftmost and rightmost point of each band are enough to find its bounds at any angle. */
function extremesOf(points: readonly number[]): number[] {
  const rows = new Map<number, number[]>();
  for (let i = 0; i < points.length; i += 2) {
    const key = Math.round(points[i + 1] / 3);
    const row = rows.get(key);
    if (!row) rows.set(key, [points[i], points[i + 1], points[i], points[i + 1]]);
    else if (points[i] < row[0]) [row[0], row[1]] = [points[i], points[i + 1]];
    else if (points[i] > row[2]) [row[2], row[3]] = [points[i], points[i + 1]];
  }
  return [...rows.values()].flat();
}

/** `points` are x, y pairs. */
export function frameOf(points: readonly number[]): Outline {
  const extremes = extremesOf(points);
  const tilt =
    maxBy(TILTS, (angle) => {
      const bounds = boundsOfPoints(turnedBack(extremes, angle));
      return -widthOf(bounds) * heightOf(bounds);
    }) ?? 0;
  const level = turnedBack(points, tilt);
  const bounds = boundsOfPoints(level);
  const [halfWidth, halfHeight] = [widthOf(bounds) / 2 + 0.01, heightOf(bounds) / 2 + 0.01];
  const slack = 1.5 + 0.08 * Math.min(halfWidth, halfHeight);
  const radii = new Array<number>(SECTORS).fill(0);
  const sides = new Set<number>();
  const stepOf = (position: number): number => Math.floor(((position + 1) / 2) * STEPS_ALONG_SIDE);
  for (let i = 0; i < level.length; i += 2) {
    const x = (level[i] - centreX(bounds)) / halfWidth;
    const y = (level[i + 1] - centreY(bounds)) / halfHeight;
    const sector = Math.floor((Math.atan2(y, x) / (2 * Math.PI) + 0.5) * SECTORS) % SECTORS;
    radii[sector] = Math.max(radii[sector], Math.sqrt(x * x + y * y));
    if ((1 - Math.abs(x)) * halfWidth < slack) sides.add(4 * stepOf(y) + (x < 0 ? 0 : 1));
    if ((1 - Math.abs(y)) * halfHeight < slack) sides.add(4 * stepOf(x) + (y < 0 ? 2 : 3));
  }
  return {
    ring: countOf(radii, (radius) => Math.abs(radius - 1) < 0.07) / SECTORS,
    rectangle: sides.size / (4 * STEPS_ALONG_SIDE),
    tilt,
  };
}

const MAX_POINTS = 700;

/** A sample of the ends of the runs of some fragments' components, as x, y pairs. */
export function inkPoints(members: readonly Fragment[]): number[] {
  const bounds = boundsOf(members);
  const components = [...new Set(members.map(({ blot }) => blot.component))];
  const step = 3 * Math.ceil(sumOf(components, ({ runs }) => runs.length / 3) / MAX_POINTS);
  const points: number[] = [];
  let at = 0;
  for (const { runs } of components) {
    for (; at < runs.length; at += step) {
      if (runs[at] < bounds.top || runs[at] > bounds.bottom) continue;
      for (let x = runs[at + 1]; x < runs[at + 2]; x += 5)
        if (x >= bounds.left && x <= bounds.right) points.push(x, runs[at]);
    }
    at -= runs.length;
  }
  return points;
}
