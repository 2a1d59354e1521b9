import * as fc from "fast-check";
import { expect, test } from "vitest";
import { TakenMarks } from "../../src/coverage/taken-marks.ts";
import type { MarkList } from "../../src/model/marks.ts";
import { addMarks, lastMarkOf, markCountOf, markRange } from "../../src/page/mark-list.ts";

const MARKS = 200;
const range = fc.tuple(fc.nat(MARKS / 2), fc.integer({ min: 1, max: MARKS / 2 }));
const idsFrom = (first: number, count: number) => Array.from({ length: count }, (_, index) => first + index);

test("a list of ranges stands for just their marks, and each is taken once", () => {
  fc.assert(
    fc.property(fc.array(range, { minLength: 1 }), (ranges) => {
      const list: MarkList = [];
      for (const [first, count] of ranges) addMarks(list, markRange(first, count));
      const ids = ranges.flatMap(([first, count]) => idsFrom(first, count));
      expect([markCountOf(list), lastMarkOf(list)]).toEqual([ids.length, ids.at(-1)]);
      const taken = new TakenMarks(MARKS);
      taken.add(list);
      expect(taken.count).toBe(new Set(ids).size);
      expect(new Set(idsFrom(0, MARKS).filter((id) => taken.has(id)))).toEqual(new Set(ids));
    }),
  );
});
