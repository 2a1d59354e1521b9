/**
 * Fits the weights behind a table's confidence, and reports how well they hold across folds and on the
 * held-out files.
 *
 *   node scripts/fit-table-confidence.ts SCORER GENERATED SET...
 */
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { isHeldOut, pdfNames } from "../bench/corpus.ts";
import { score } from "../bench/scorer.ts";
import { shareOf } from "../src/geometry/series.ts";
import { convert, toMarkdown } from "../src/index.ts";
import { rounded } from "../src/model/display.ts";
import { difficultiesOf, logistic } from "../src/tables/judge/confidence.ts";
import type { Observed } from "../src/tables/judge/observe.ts";
import { fitLogistic, type Weights } from "./logistic-regression.ts";

interface Sample {
  features: Record<string, number>;
  exact: boolean;
  heldOut: boolean;
  set: string;
  /** The place of its file in its set. */
  file: number;
}

const WEIGHTS = new URL("../src/tables/judge/confidence-weights.json", import.meta.url);
const SURE = 0.9;
const FOLDS = 5;
const RIDGE = 0.5;

/** The scorer judges whole documents, so each table is handed to it as a document of its own. */
async function samplesOf(scorer: string, set: string): Promise<Sample[]> {
  const scratch = mkdtempSync(join(tmpdir(), "gridwright-fit-"));
  const [truths, outputs] = [join(scratch, "truths"), join(scratch, "outputs")];
  for (const folder of [truths, outputs]) mkdirSync(folder);
  writeFileSync(join(truths, "set.json"), JSON.stringify({ metrics: ["tables"] }));
  const samples: Omit<Sample, "exact">[] = [];
  for (const [index, name] of pdfNames(set).entries()) {
    const document = await convert(readFileSync(join(set, name)), { ocr: "off", join: false });
    for (const table of document.tables.filter(({ parent }) => !parent)) {
      for (const ending of [".pdf", ".md", ".alt.md"]) {
        const truth = resolve(set, name.replace(/\.pdf$/, ending));
        if (existsSync(truth)) symlinkSync(truth, join(truths, samples.length + ending));
      }
      const blocks = document.blocks.filter((block) => block.type === "table" && block.ref === table.id);
      writeFileSync(join(outputs, `${samples.length}.md`), toMarkdown({ ...document, blocks }));
      samples.push({
        features: difficultiesOf(table.observations as unknown as Observed),
        heldOut: isHeldOut(index),
        set,
        file: index,
      });
    }
  }
  const { files } = score(scorer, truths, outputs);
  rmSync(scratch, { recursive: true });
  return samples.map((sample, index) => ({ ...sample, exact: files[`${index}.pdf`].exactTables > 0 }));
}

/** Every feature is a difficulty, so none may raise the confidence. */
const fitWeights = (samples: Sample[]): Weights =>
  fitLogistic(
    samples.map(({ features, exact }) => ({ inputs: features, isRight: exact })),
    { ridge: RIDGE, ceiling: 0 },
  );

interface Outcome {
  confidence: number;
  exact: boolean;
}

const outcomesOf = (samples: Sample[], weights: Weights): Outcome[] =>
  samples.map(({ features, exact }) => ({ confidence: rounded(logistic(features, weights)), exact }));

function report(part: string, outcomes: Outcome[]): void {
  const sure = outcomes.filter(({ confidence }) => confidence >= SURE);
  const [share, exact] = [sure.length / outcomes.length, shareOf(sure, (outcome) => outcome.exact)];
  console.log(
    `${part}: of ${outcomes.length} tables, ${share.toFixed(2)} score ${SURE} or more; ${exact.toFixed(2)} of those are exact`,
  );
}

const [scorer, generated, ...sets] = process.argv.slice(2);
if (!sets.length) throw new Error("usage: fit-table-confidence.ts SCORER GENERATED SET...");
const samples: Sample[] = [];
for (const set of [generated, ...sets]) samples.push(...(await samplesOf(scorer, set)));
const tuned = samples.filter((sample) => !sample.heldOut);
const weights = fitWeights(tuned);
writeFileSync(WEIGHTS, `${JSON.stringify(weights, undefined, 2)}\n`);
// Generated tables help to fit the weights, but only real ones say how well they hold.
const real = samples.filter(({ set }) => set !== generated);
const crossValidated = Array.from({ length: FOLDS }, (_, fold) => {
  const isTested = (sample: Sample): boolean => sample.set !== generated && sample.file % FOLDS === fold;
  return outcomesOf(tuned.filter(isTested), fitWeights(tuned.filter((sample) => !isTested(sample))));
});
report("cross-validated", crossValidated.flat());
report(
  "held out",
  outcomesOf(
    real.filter(({ heldOut }) => heldOut),
    weights,
  ),
);
report("all", outcomesOf(real, weights));
