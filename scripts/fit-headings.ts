/**
 * Fits the weights of the signs of a heading, and reports how they do on documents that were left out of the fit.
 *
 *   node scripts/fit-headings.ts CORPUS
 */
import { writeFileSync } from "node:fs";
import { findHeadings, headingScore } from "../src/layout/headings.ts";
import { type Example, examplesIn } from "./fit-headings/examples.ts";
import expected from "./fit-headings/expected-weights.json" with { type: "json" };

type Weights = Record<string, number>;

const WEIGHTS = new URL("../src/layout/heading-weights.json", import.meta.url);
/** Log odds for each point of score above 1. */
const STEEPNESS = 4;
/** Labels are few, so each weight is drawn towards what a typographer would expect, and a rare sign stays there. */
const RIDGE = 40;
/** A document with more candidates than this counts for less with each of them. */
const USUAL_CANDIDATES = 20;
const ROUNDS = 300;
const FOLDS = 5;

/** Logistic regression, by damped Newton steps on each weight. */
function fitWeights(examples: readonly Example[], start: Weights, ridge: number): Weights {
  const weights = { ...start };
  const rows = examples.flatMap(({ candidates, answers, trust }) =>
    candidates
      .filter(({ draft }) => answers.has(draft))
      .map(({ draft, signs }) => ({
        seen: Object.fromEntries(signs.flatMap((group) => Object.entries(group)).filter(([, value]) => value)),
        answer: Number(answers.get(draft)),
        share: trust * Math.min(1, Math.sqrt(USUAL_CANDIDATES / candidates.length)),
      })),
  );
  for (let round = 0; round < ROUNDS; round++) {
    const slopes: Weights = {};
    const curvatures: Weights = {};
    for (const name in weights) {
      slopes[name] = name === "base" ? 0 : ridge * (start[name] - weights[name]);
      curvatures[name] = ridge;
    }
    for (const { seen, answer, share } of rows) {
      const chance = 1 / (1 + Math.exp(STEEPNESS * (1 - headingScore([seen], weights))));
      for (const name in seen) {
        const value = STEEPNESS * Number(seen[name]);
        slopes[name] += share * (answer - chance) * value;
        curvatures[name] += share * chance * (1 - chance) * value ** 2;
      }
    }
    for (const name in weights) weights[name] += (0.2 * slopes[name]) / curvatures[name];
  }
  return Object.fromEntries(Object.entries(weights).map(([name, weight]) => [name, Number(weight.toFixed(2))]));
}

function report(title: string, examples: readonly Example[], weightsFor: (example: Example) => Weights): void {
  let [right, found, wanted] = [0, 0, 0];
  for (const example of examples) {
    const headings = new Set(findHeadings(example.candidates, example.body, weightsFor(example)));
    for (const [draft, answer] of example.answers) {
      right += Number(answer && headings.has(draft));
      found += Number(headings.has(draft));
      wanted += Number(answer);
    }
  }
  console.log(`${title}: precision ${(right / found).toFixed(3)}, recall ${(right / wanted).toFixed(3)} of ${wanted}`);
}

const corpus = process.argv[2];
if (!corpus) throw new Error("usage: fit-headings.ts CORPUS");
const examples = await examplesIn(corpus);
const sources = [...new Set(examples.map(({ source }) => source))];
const foldOf = ({ source }: Example): number => sources.indexOf(source) % FOLDS;

function crossValidate(title: string, start: Weights, ridge: number): void {
  const folds = Array.from({ length: FOLDS }, (_, fold) =>
    fitWeights(
      examples.filter((example) => foldOf(example) !== fold),
      start,
      ridge,
    ),
  );
  const weightsFor = (example: Example): Weights => folds[foldOf(example)];
  report(title, examples, weightsFor);
  report(
    "  against published truths",
    examples.filter(({ trust }) => trust > 1),
    weightsFor,
  );
}

report("expected weights", examples, () => expected);
crossValidate("cross-validated", expected, RIDGE);
// The expected weights were written with these documents in view, so they flatter the figure above.
const blank = Object.fromEntries(Object.keys(expected).map((name) => [name, name === "base" ? 1 : 0]));
crossValidate("cross-validated, expecting nothing", blank, RIDGE / 8);
writeFileSync(WEIGHTS, `${JSON.stringify(fitWeights(examples, expected, RIDGE), undefined, 2)}\n`);
