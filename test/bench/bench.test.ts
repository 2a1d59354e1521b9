import { expect, test } from "vitest";
import { changesBetween } from "../../bench/changes.ts";
import { readScores } from "../../bench/scorer.ts";

test("the scorer's lines are read without the notes that follow them", () => {
  const output = 'a b.pdf cases=0.000 lacks "x=1"\nc.pdf order=0.981 depth=1.000 \nd.pdf \n{"cases":0.5}\n';
  expect(readScores(output)).toEqual({
    figures: { cases: 0.5 },
    files: { "a b.pdf": { cases: 0 }, "c.pdf": { order: 0.981, depth: 1 }, "d.pdf": {} },
  });
});

test("changes come worst first, for the files that both runs have", () => {
  const saved = { same: { f: 1 }, rose: { f: 0.2 }, lost: { f: 0.5 }, notRun: { f: 1 } };
  expect(changesBetween(saved, { same: { f: 1 }, rose: { f: 0.9 }, lost: {}, added: { f: 1 } })).toEqual([
    { file: "lost", figure: "f", before: 0.5, after: 0 },
    { file: "rose", figure: "f", before: 0.2, after: 0.9 },
  ]);
});
