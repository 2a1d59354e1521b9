import * as fc from "fast-check";
import { describe, expect, it } from "vitest";
import type { Bitmap } from "../../src/model/marks.ts";
import { mapLevels } from "../../src/raster/image/bitmap.ts";
import { findRuns, findRunsBelow, paintRuns } from "../../src/raster/image/components.ts";
import { dilate, erode } from "../../src/raster/image/morphology.ts";
import { warp } from "../../src/raster/image/resample.ts";

/** Mostly at one level, as a page is. */
const pages = fc
  .tuple(fc.integer({ min: 1, max: 45 }), fc.integer({ min: 1, max: 9 }), fc.constantFrom(0, 255))
  .chain(([width, height, ground]) =>
    fc
      .array(fc.oneof({ weight: 20, arbitrary: fc.constant(ground) }, { weight: 1, arbitrary: fc.nat(255) }), {
        minLength: width * height,
        maxLength: width * height,
      })
      .map((levels): Bitmap => ({ width, height, channels: 1, data: Uint8Array.from(levels) })),
  );

describe("the quick ways over a page agree with the plain ones", () => {
  it("for runs and levels", () => {
    const holds = fc.property(pages, fc.integer({ min: 1, max: 255 }), (page, level) => {
      const painted = { ...page, data: new Uint8Array(page.data.length) };
      paintRuns(painted, findRuns(page, level), 1);
      paintRuns(painted, findRunsBelow(page, level), 2);
      const expected = page.data.map((each) => (each >= level ? 1 : 2));
      expect(painted.data).toEqual(expected);
      expect(mapLevels(page, (each) => (each >= level ? 1 : 2)).data).toEqual(expected);
    });
    fc.assert(holds, { seed: 1 });
  });

  it("for the highest and lowest level nearby", () => {
    const holds = fc.property(pages, fc.integer({ min: 1, max: 4 }), (page, radius) => {
      const { width, data } = page;
      const around = (at: number) =>
        data.filter(
          (_, other) =>
            Math.abs((other % width) - (at % width)) <= radius &&
            Math.abs(Math.floor(other / width) - Math.floor(at / width)) <= radius,
        );
      expect(dilate(page, radius).data).toEqual(data.map((_, at) => Math.max(...around(at))));
      expect(erode(page, radius).data).toEqual(data.map((_, at) => Math.min(...around(at))));
    });
    fc.assert(holds, { seed: 1, numRuns: 30 });
  });

  it("for a turned page, whose blank paper is passed over", () => {
    const holds = fc.property(pages, fc.double({ min: -0.3, max: 0.3, noNaN: true }), (page, slope) => {
      const turned = (outside: number) => warp(page, [1, slope, -slope, 1, 0, 0], page, outside).data;
      const [plain, other] = [turned(1), turned(2)];
      expect(turned(255)).toEqual(plain.map((level, at) => (level === other[at] ? level : 255)));
    });
    fc.assert(holds, { seed: 1 });
  });
});
