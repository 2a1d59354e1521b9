/** Turns labelled boxes into examples for the two kinds of forest. */
import { areaOf, heightOf, holdsCentre, padded, type Rect, sharedArea } from "../../src/geometry/rect.ts";
import { countOf } from "../../src/geometry/series.ts";
import { overlapOf } from "../../src/visuals/decisions.ts";
import { candidateFeatures } from "../../src/visuals/scan/candidate-features.ts";
import { candidatesOf, INK_CLASSES, type RatedFragment, SIGNATURE, STAMP } from "../../src/visuals/scan/candidates.ts";
import { fragmentFeatures } from "../../src/visuals/scan/fragment-features.ts";
import { isAligned, isPrinted } from "../../src/visuals/scan/print.ts";
import { boxOf, rateFragments } from "../../src/visuals/scan/rating.ts";
import { sealsAmong } from "../../src/visuals/scan/seals.ts";
import { type Fragment, type Survey, surveyOf } from "../../src/visuals/scan/survey.ts";
import type { Forest } from "../../src/visuals/scan/trees.ts";
import type { Example } from "./boost.ts";
import type { LabelledPage } from "./corpus.ts";

const SAMPLED_SHARE_OF_PRINT = 0.025;
const SAMPLED_SHARE_OF_OTHER_INK = 0.2;
const MAX_SAMPLED_FROM_PAGE = 300;
/** A mark of more fragments than this does not weigh more for it. */
const USUAL_FRAGMENTS_IN_MARK = 40;

/** A box round a signature also holds the printed name and whatever else its corners reach. */
function isPartOf(mark: Rect, kind: number, fragment: Fragment): boolean {
  const { blot } = fragment;
  if (!holdsCentre(mark, fragment)) return false;
  if (kind === STAMP) return true;
  if (heightOf(blot.component) > 30) return true;
  const isType = isPrinted(blot) ? isAligned(blot) : blot.baselineMates >= 5 && blot.heightMates >= 3;
  return !isType && sharedArea(padded(mark, 2), blot.component) > 0.8 * areaOf(blot.component);
}

/** Within a signature's box it could as well be a neat letter of the hand as one of the name, so it teaches nothing. */
const mayBeType = ({ blot }: Fragment): boolean =>
  heightOf(blot.component) <= 26 && blot.heightMates >= 1 && blot.baselineMates + blot.twins >= 3;

/** For each class, what is made of the survey that it is looked for in: pens are looked for with the seals lifted. */
function bySurvey<T>(page: LabelledPage, make: (survey: Survey) => T): T[] {
  const sheet = page.sheet();
  const seals = sealsAmong(page.truth[STAMP], sheet);
  const whole = make(surveyOf(sheet));
  const lifted = seals.length ? make(surveyOf(sheet, seals)) : whole;
  return INK_CLASSES.map((_, kind) => (kind === STAMP ? whole : lifted));
}

/** For each class, the page's marked fragments and a sample of its others. */
export const fragmentExamples = (page: LabelledPage, random: () => number): Example[][] =>
  bySurvey(page, (survey) => sampleOf(survey, page, random)).map((examples, kind) => examples[kind]);

function sampleOf(survey: Survey, page: LabelledPage, random: () => number): Example[][] {
  const { fragments } = survey;
  const sizes = new Map(
    page.truth.flatMap((marks, kind) =>
      marks.map((mark) => [mark, countOf(fragments, (each) => isPartOf(mark, kind, each))]),
    ),
  );
  const isPlain = ({ blot }: Fragment): boolean => isPrinted(blot) || (isAligned(blot) && blot.twins > 0);
  const otherShare = Math.min(
    SAMPLED_SHARE_OF_OTHER_INK,
    MAX_SAMPLED_FROM_PAGE / countOf(fragments, (each) => !isPlain(each)),
  );
  const examples: Example[][] = INK_CLASSES.map(() => []);
  const boxes = page.truth.flat();
  for (const fragment of fragments) {
    const isBoxed = boxes.some((box) => holdsCentre(box, fragment));
    const isLarge = heightOf(fragment.blot.component) > 30;
    const share = isBoxed ? 1 : isPlain(fragment) ? SAMPLED_SHARE_OF_PRINT : otherShare * (isLarge ? 2 : 1);
    if (random() >= share) continue;
    const features = Float32Array.from(fragmentFeatures(fragment, survey));
    page.truth.forEach((marks, kind) => {
      const mark = marks.find((each) => isPartOf(each, kind, fragment));
      if (!mark && page.incomplete[kind] && !isBoxed && !isPlain(fragment)) return;
      if (mark && kind === SIGNATURE && mayBeType(fragment)) return;
      const weight = mark ? Math.min(2, Math.sqrt(USUAL_FRAGMENTS_IN_MARK / (sizes.get(mark) ?? 1))) : share ** -0.5;
      examples[kind].push({ features, target: mark ? 1 : 0, weight: weight * page.weights[kind] });
    });
  }
  return examples;
}

export interface CandidateExample extends Example, Rect {}

/** Targets rise with overlap, so that the best box of a mark wins. A mark that has many boxes weighs little more for it. */
function candidatesIn(page: LabelledPage, kind: number, rated: RatedFragment[], survey: Survey): CandidateExample[] {
  const candidates = candidatesOf(rated, kind, survey);
  return candidates.map((candidate) => {
    const overlap = Math.max(0, ...page.truth[kind].map((mark) => overlapOf(mark, boxOf(candidate))));
    const target = Math.max(0, Math.min(1, (overlap / page.overlap - 0.3) / 1.3));
    const features = Float32Array.from(candidateFeatures(candidate, kind, rated, survey));
    const isInDoubt = page.incomplete[kind] && overlap < page.overlap;
    const alike = countOf(candidates, (other) => overlapOf(other, candidate) > 0.3);
    return {
      ...boxOf(candidate),
      features,
      target,
      weight: isInDoubt ? 0 : (2 * page.weights[kind]) / Math.sqrt(alike),
    };
  });
}

/** For each class, the page's candidates. */
export function candidateExamples(page: LabelledPage, forests: Forest[]): CandidateExample[][] {
  const ratings = bySurvey(page, (survey) => ({ survey, rated: rateFragments(survey, forests) }));
  return ratings.map(({ survey, rated }, kind) => candidatesIn(page, kind, rated, survey));
}
