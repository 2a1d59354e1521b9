/**
 * Fits the forests that find signatures, stamps and handwriting on scans, and writes src/visuals/scan/weights.json.
 *
 *   node scripts/fit-visuals.ts CORPUS CACHE
 *
 * Each step's result is kept in the CACHE folder: delete `fragments` and `candidates` there when their features change.
 */
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { INK_CLASSES, SIGNATURE } from "../src/visuals/scan/candidates.ts";
import { type ClassModel, confidenceOf } from "../src/visuals/scan/rating.ts";
import { acceptedAmong, MIN_HOPEFUL_CONFIDENCE } from "../src/visuals/scan/rivals.ts";
import { type Forest, logOdds } from "../src/visuals/scan/trees.ts";
import { type Boosting, type Example, fitForest, meanForest, packForest, seededRandom } from "./fit-visuals/boost.ts";
import { calibrationOf, inContext, shiftsOf } from "./fit-visuals/calibrate.ts";
import { cached, FOLDS, type LabelledPage, readCorpus } from "./fit-visuals/corpus.ts";
import { candidateExamples, fragmentExamples } from "./fit-visuals/examples.ts";
import { type Outcome, report } from "./fit-visuals/score.ts";

const FRAGMENT_BOOSTING: Boosting = { trees: 240, rate: 0.15, featureShare: 0.22, exampleShare: 0.5, damping: 20 };
const CANDIDATE_BOOSTING: Boosting = { trees: 400, rate: 0.06, featureShare: 0.12, exampleShare: 0.6, damping: 8 };
const STRICT_BOOSTING: Boosting = { trees: 700, rate: 0.06, featureShare: 0.1, exampleShare: 0.4, damping: 25 };
const UNCALIBRATED = INK_CLASSES.map(() => [1, 0]);

const [corpus, cache] = process.argv.slice(2);
if (!corpus || !cache) throw new Error("usage: fit-visuals.ts CORPUS CACHE");
const pages = await readCorpus(corpus, cache);

/** Each class's forest without each fold, and then with all of them. No page is ever rated by a forest that saw it. */
function fitFolds(examples: Example[][][], forestFor: (examples: Example[], kind: number) => Forest): Forest[][] {
  return Array.from({ length: FOLDS + 1 }, (_, without) => {
    const seen = examples.filter((_, index) => pages[index].fold !== undefined && pages[index].fold !== without);
    return INK_CLASSES.map((_, kind) =>
      forestFor(
        seen.flatMap((ofPage) => ofPage[kind]),
        kind,
      ),
    );
  });
}

/** Signatures are the hardest to tell, so they get a second opinion, which gives no credit for a poor box. */
function fitCandidates(examples: Example[], kind: number): Forest {
  const forest = fitForest(examples, CANDIDATE_BOOSTING);
  if (kind !== SIGNATURE) return forest;
  const strict = examples.map((each) => ({ ...each, target: Math.max(0, Math.min(1, 1.45 * each.target - 0.33)) }));
  return meanForest(forest, fitForest(strict, STRICT_BOOSTING));
}

const unseenBy = (forests: Forest[][], page: LabelledPage): Forest[] => forests[page.fold ?? FOLDS];

const fragmentForests = await cached(join(cache, "fragments"), () => {
  const random = seededRandom(1);
  return fitFolds(
    pages.map((page) => (page.fold === undefined ? [] : fragmentExamples(page, random))),
    (examples) => fitForest(examples, FRAGMENT_BOOSTING),
  );
});
const candidates = await cached(join(cache, "candidates"), () =>
  pages.map((page) => candidateExamples(page, unseenBy(fragmentForests, page))),
);
const candidateForests = fitFolds(candidates, fitCandidates);

/** Every box that is not hopeless, on each page as it is. */
function outcomesAt(calibrations: number[][]): Outcome[] {
  return pages.flatMap((page, index) => {
    if (page.isCopy) return [];
    const detections = unseenBy(candidateForests, page).flatMap((forest, kind) =>
      candidates[index][kind].map(({ left, top, right, bottom, features }) => {
        const confidence = confidenceOf(logOdds(forest, features), calibrations[kind]);
        return { left, top, right, bottom, class: INK_CLASSES[kind], confidence };
      }),
    );
    return { page, detections: detections.filter(({ confidence }) => confidence >= MIN_HOPEFUL_CONFIDENCE) };
  });
}

function print(title: string, outcomes: Outcome[]): void {
  const accepted = outcomes.map(({ page, detections }) => ({ page, detections: acceptedAmong(detections) }));
  console.log(report(title, accepted));
}

const isFitted = ({ page }: Outcome): boolean => page.fold !== undefined;
const uncalibrated = outcomesAt(UNCALIBRATED).filter(isFitted);
const calibrations = INK_CLASSES.map((_, kind) => calibrationOf(uncalibrated, kind));
const byInk = outcomesAt(calibrations);
print("Split by document, by the ink alone", byInk);

const shifts = await shiftsOf(byInk.filter(isFitted));
const byContext: Outcome[] = [];
for (const outcome of byInk) byContext.push(await inContext(outcome, shifts));
print("With the print round doubtful signatures", byContext);

const classes = calibrations.map(
  (calibration, kind): ClassModel<string> => ({
    fragments: packForest(fragmentForests[FOLDS][kind]),
    candidates: packForest(candidateForests[FOLDS][kind]),
    calibration,
  }),
);
writeFileSync("src/visuals/scan/weights.json", `${JSON.stringify({ shifts, classes }, undefined, 2)}\n`);
