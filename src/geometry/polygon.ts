/** Outlines, each a list of x, y pairs. */
import { centreX, centreY, heightOf, type Rect, widthOf } from "./rect.ts";

/** An edge that comes no further than this into an area leaves it on one side. */
const EDGE_SLACK_IN_POINTS = 0.1;

interface Outline {
  points: readonly number[];
  closed: boolean;
}

/** The area enclosed, positive or negative by the direction of the outline. */
export function signedArea({ points }: Outline): number {
  let twice = 0;
  for (let i = 0, j = points.length - 2; i < points.length; j = i, i += 2) {
    twice += points[j] * points[i + 1] - points[i] * points[j + 1];
  }
  return twice / 2;
}

/** Whether there is one outline, of four corners and with upright sides. */
export function isRectangle(outlines: readonly Outline[]): boolean {
  if (outlines.length !== 1 || outlines[0].points.length !== 8) return false;
  const p = outlines[0].points;
  return p[1] === p[3]
    ? p[2] === p[4] && p[5] === p[7] && p[6] === p[0]
    : p[0] === p[2] && p[3] === p[5] && p[4] === p[6] && p[7] === p[1];
}

/** Whether filling the outlines paints a point. */
export function fillsPoint(outlines: readonly Outline[], evenOdd: boolean, x: number, y: number): boolean {
  let winding = 0;
  for (const { points } of outlines) {
    for (let i = 0, j = points.length - 2; i < points.length; j = i, i += 2) {
      if (points[j + 1] <= y === points[i + 1] <= y) continue;
      const crossing = points[j] + ((y - points[j + 1]) * (points[i] - points[j])) / (points[i + 1] - points[j + 1]);
      if (crossing > x) winding += points[i + 1] > y ? 1 : -1;
    }
  }
  return (evenOdd ? winding % 2 : winding) !== 0;
}

function passesThrough({ points }: Outline, area: Rect): boolean {
  const x = centreX(area);
  const y = centreY(area);
  const reachX = Math.max(0, widthOf(area) / 2 - EDGE_SLACK_IN_POINTS);
  const reachY = Math.max(0, heightOf(area) / 2 - EDGE_SLACK_IN_POINTS);
  for (let i = 0, j = points.length - 2; i < points.length; j = i, i += 2) {
    const dx = points[i] - points[j];
    const dy = points[i + 1] - points[j + 1];
    const offsetX = points[j] + dx / 2 - x;
    const offsetY = points[j + 1] + dy / 2 - y;
    if (Math.abs(offsetX) >= reachX + Math.abs(dx) / 2 || Math.abs(offsetY) >= reachY + Math.abs(dy) / 2) continue;
    // The bounds of a slanted edge can meet the area while its line passes by.
    if (Math.abs(offsetX * dy - offsetY * dx) < reachX * Math.abs(dy) + reachY * Math.abs(dx)) return true;
  }
  return false;
}

/** Where an area lies in relation to what filling a shape paints. */
export function sideOfOutline(
  { subpaths, evenOdd }: { subpaths: readonly Outline[]; evenOdd: boolean },
  area: Rect,
): "inside" | "outside" | "across" {
  for (let i = 0; i < subpaths.length; i++) if (passesThrough(subpaths[i], area)) return "across";
  return fillsPoint(subpaths, evenOdd, centreX(area), centreY(area)) ? "inside" : "outside";
}

/** Whether stroking the outlines with a pen of this width paints a point. Only `capped` lines go past their ends. */
export function strokesPoint(
  outlines: readonly Outline[],
  width: number,
  x: number,
  y: number,
  capped = true,
): boolean {
  for (const { points, closed } of outlines) {
    for (let i = closed ? 0 : 2; i < points.length; i += 2) {
      const j = (i || points.length) - 2;
      const [dx, dy] = [points[i] - points[j], points[i + 1] - points[j + 1]];
      const projected = ((x - points[j]) * dx + (y - points[j + 1]) * dy) / (dx * dx + dy * dy || 1);
      const isPastEnd = (i === 2 && projected <= 0) || (i === points.length - 2 && projected > 1);
      if (isPastEnd && !closed && !capped) continue;
      const along = Math.max(0, Math.min(1, projected));
      if (Math.hypot(points[j] + along * dx - x, points[j + 1] + along * dy - y) <= width / 2) return true;
    }
  }
  return false;
}
