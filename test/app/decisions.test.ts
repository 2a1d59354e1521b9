import { expect, test } from "vitest";
import { openDoubts, withDecision } from "../../app/state/decisions.ts";
import type { Doubt } from "../../app/worker/protocol.ts";
import type { Place } from "../../src/model/common.ts";

const HERE: Place = { page: 1, box: [72, 100, 300, 200] };
const BELOW: Place = { page: 1, box: [72, 400, 300, 500] };

test("a decision replaces only the answer to the same question about the same place", () => {
  const others = [
    { type: "join", ...BELOW },
    { type: "join", ...HERE, page: 2 },
    { type: "table", ...HERE },
  ] as const;
  const split = { type: "split", ...HERE } as const;
  expect(withDecision([{ type: "join", ...HERE }, ...others], split)).toEqual([...others, split]);
});

test("a table that is redrawn elsewhere leaves no decision at its former place", () => {
  const moved = { type: "table", ...BELOW } as const;
  expect(withDecision([{ type: "table", ...HERE }], moved, HERE)).toEqual([moved]);
});

test("a table that looks right leaves the list, but the question of its continuation stays", () => {
  const doubts = [
    { about: "table", finding: HERE },
    { about: "continuation", finding: HERE },
    { about: "table", finding: BELOW },
  ] as Doubt[];
  expect(openDoubts(doubts, [{ type: "accept-table", ...HERE }])).toEqual(doubts.slice(1));
});
