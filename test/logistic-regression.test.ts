import { expect, test } from "vitest";
import { fitLogistic } from "../scripts/logistic-regression.ts";

const trials = (inputs, right, wrong) => [
  { inputs, isRight: true, share: right },
  { inputs, isRight: false, share: wrong },
];
const seen = [...trials({ base: 1 }, 500, 500), ...trials({ base: 1, sign: 1 }, 900, 100)];

test("the weights are the log-odds that the trials show", () => {
  const { base, sign } = fitLogistic(seen, { ridge: 0.001 });
  expect(base).toBeCloseTo(0);
  expect(sign).toBeCloseTo(Math.log(9));
});

test("a weight keeps under its ceiling, and one that no trial shows stays as expected", () => {
  const weights = fitLogistic(seen, { ridge: 1, ceiling: 0, expected: { rare: -2 } });
  expect(weights).toEqual({ rare: -2, base: 0.847, sign: 0 });
});
