/** Logistic regression with a ridge, for every model that the scripts fit. */
import { sumOf } from "../src/geometry/series.ts";

export type Weights = Record<string, number>;

export interface Trial {
  /** By the name of their weights. One that is left out is 0. */
  inputs: Record<string, number>;
  isRight: boolean;
  /** The log-odds before any input is weighed. */
  offset?: number;
  /** How many trials it counts for. */
  share?: number;
}

/** What is expected of the weights. The one named `base` is left free of both the ridge and the ceiling. */
export interface Prior {
  /** How hard each weight is drawn towards its expected value. */
  ridge: number;
  /** 0 for a weight that is left out. */
  expected?: Weights;
  ceiling?: number;
}

const ROUNDS = 300;
const MAX_STEP = 0.5;

/** By Newton steps on one weight at a time. */
export function fitLogistic(trials: readonly Trial[], { ridge, expected = {}, ceiling = Infinity }: Prior): Weights {
  const names = new Set([expected, ...trials.map(({ inputs }) => inputs)].flatMap((named) => Object.keys(named)));
  const rows = trials.map(({ inputs, isRight, offset = 0, share = 1 }) => ({
    inputs,
    answer: Number(isRight),
    share,
    odds: offset + sumOf(Object.keys(inputs), (name) => inputs[name] * (expected[name] ?? 0)),
  }));
  const terms = [...names].map((name) => ({
    name,
    weight: expected[name] ?? 0,
    rows: rows.filter(({ inputs }) => inputs[name]),
  }));
  for (let round = 0; round < ROUNDS; round++) {
    for (const term of terms) {
      const { name, weight } = term;
      const isFree = name === "base";
      let slope = isFree ? 0 : ridge * ((expected[name] ?? 0) - weight);
      let curvature = ridge;
      for (const { inputs, answer, share, odds } of term.rows) {
        const chance = 1 / (1 + Math.exp(-odds));
        slope += share * (answer - chance) * inputs[name];
        curvature += share * chance * (1 - chance) * inputs[name] ** 2;
      }
      const step = Math.max(-MAX_STEP, Math.min(MAX_STEP, slope / curvature));
      term.weight = Math.min(weight + step, isFree ? Infinity : ceiling);
      for (const row of term.rows) row.odds += (term.weight - weight) * row.inputs[name];
    }
  }
  return Object.fromEntries(terms.map(({ name, weight }) => [name, Number(weight.toFixed(3))]));
}
