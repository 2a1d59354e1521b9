import { expect, test } from "vitest";
import { findSkew } from "../../src/raster/image/skew.ts";

const SIZE = { width: 2000, height: 1600 };
const ANGLE = 0.02;

/** Rows of dashes that slope by `ANGLE`, with a black margin of this width down each side. */
function runsWith(margin: number) {
  const runs: number[] = [];
  for (let y = 0; y < SIZE.height; y++) {
    if (margin) runs.push(y, 0, margin, y, SIZE.width - margin, SIZE.width);
    for (let x = 400; x < 1600; x += 20) if (Math.round(y + 80 - ANGLE * x) % 80 < 6) runs.push(y, x, x + 8);
  }
  return runs;
}

test.each([0, 230])("the slope of the lines is found beside black margins of %i pixels", (margin) => {
  expect(findSkew(runsWith(margin), SIZE)).toBeCloseTo(ANGLE, 2);
});
