import type { Rect } from "./rect.ts";

/** An affine map in PDF order: x' = a·x + c·y + e, y' = b·x + d·y + f. */
export type Matrix = readonly [a: number, b: number, c: number, d: number, e: number, f: number];

export const IDENTITY: Matrix = [1, 0, 0, 1, 0, 0];

/** The map that applies `first`, then `second`. */
export function compose(first: Matrix, second: Matrix): Matrix {
  return [
    first[0] * second[0] + first[1] * second[2],
    first[0] * second[1] + first[1] * second[3],
    first[2] * second[0] + first[3] * second[2],
    first[2] * second[1] + first[3] * second[3],
    first[4] * second[0] + first[5] * second[2] + second[4],
    first[4] * second[1] + first[5] * second[3] + second[5],
  ];
}

export function invert([a, b, c, d, e, f]: Matrix): Matrix {
  const scale = 1 / (a * d - b * c);
  return [d * scale, -b * scale, -c * scale, a * scale, (c * f - d * e) * scale, (b * e - a * f) * scale];
}

export const mapX = (matrix: Matrix, x: number, y: number): number => matrix[0] * x + matrix[2] * y + matrix[4];
export const mapY = (matrix: Matrix, x: number, y: number): number => matrix[1] * x + matrix[3] * y + matrix[5];
export const mapPoint = (matrix: Matrix, x: number, y: number): [number, number] => [
  mapX(matrix, x, y),
  mapY(matrix, x, y),
];

/** The upright bounds of a rectangle after mapping. */
export function transformRect(matrix: Matrix, rect: Rect): Rect {
  const x = matrix[0] * rect.left + matrix[2] * rect.top + matrix[4];
  const y = matrix[1] * rect.left + matrix[3] * rect.top + matrix[5];
  const width = rect.right - rect.left;
  const height = rect.bottom - rect.top;
  const acrossX = matrix[0] * width;
  const acrossY = matrix[1] * width;
  const downX = matrix[2] * height;
  const downY = matrix[3] * height;
  return {
    left: x + Math.min(0, acrossX) + Math.min(0, downX),
    top: y + Math.min(0, acrossY) + Math.min(0, downY),
    right: x + Math.max(0, acrossX) + Math.max(0, downX),
    bottom: y + Math.max(0, acrossY) + Math.max(0, downY),
  };
}
