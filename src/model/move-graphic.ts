import { invert, type Matrix, mapX, mapY, transformRect } from "../geometry/matrix.ts";
import type { Rect } from "../geometry/rect.ts";
import type { Graphic, Tone } from "./marks.ts";

/** A copy of a graphic in another frame. Its clip may move by a map of its own. */
export function moveGraphic<T extends Graphic>(graphic: T, matrix: Matrix, clipMatrix: Matrix = matrix): T {
  const copy = { ...graphic, ...transformRect(matrix, graphic), clip: transformRect(clipMatrix, graphic.clip) };
  const { isOpaqueOver } = graphic;
  const hasToneOver = graphic.kind === "image" && graphic.hasToneOver;
  const back = invert(matrix);
  if (isOpaqueOver) copy.isOpaqueOver = (area: Rect): boolean => isOpaqueOver(transformRect(back, area));
  if (hasToneOver)
    return { ...copy, hasToneOver: (area: Rect, tone: Tone) => hasToneOver(transformRect(back, area), tone) };
  if (graphic.kind !== "path") return copy;
  const movePoints = (points: number[]): number[] =>
    points.map((value, i) => (i % 2 ? mapY(matrix, points[i - 1], value) : mapX(matrix, value, points[i + 1])));
  return { ...copy, subpaths: graphic.subpaths.map((subpath) => ({ ...subpath, points: movePoints(subpath.points) })) };
}
