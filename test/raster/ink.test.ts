import { expect, test } from "vitest";
import { inkRegions } from "../../src/raster/scan/ink.ts";

const EM = 10;
const blot = (left: number, top: number) => ({ left, top, right: left + 8, bottom: top + 8, pixels: 40, runs: [] });
const diagonal = (count: number) => Array.from({ length: count }, (_, step) => blot(10 * step, 10 * step));

test("dirt that chains across a page is kept in parts, and a smaller blot whole", () => {
  const parts = inkRegions(diagonal(60), [], EM);
  expect(parts).toHaveLength(5);
  expect(parts.reduce((sum, { pixels }) => sum + pixels, 0)).toBe(60 * 40);
  expect(inkRegions(diagonal(30), [], EM)).toHaveLength(1);
});
