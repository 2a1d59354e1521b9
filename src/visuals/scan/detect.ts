/** From a survey of a scan's ink to marks: rate fragments, group them, rate the groups, keep the best. */
import { areaOf, padded, type Rect, sharedArea } from "../../geometry/rect.ts";
import { overlapOf } from "../decisions.ts";
import {
  type Candidate,
  candidateFeatures,
  candidatesOf,
  INK_CLASSES,
  type InkClass,
  MIN_FRAGMENT_CHANCE,
  type RatedFragment,
} from "./candidates.ts";
import { fragmentFeatures, type Survey } from "./fragments.ts";
import { chanceOf, type Forest, logOdds } from "./trees.ts";

export interface ClassModel<Trees = Forest> {
  fragments: Trees;
  candidates: Trees;
  /** The slope and intercept that turn a candidate's log-odds into those of its being right. */
  calibration: number[];
}

export interface Detection extends Rect {
  class: InkClass;
  confidence: number;
}

export const MIN_CONFIDENCE = 0.4;
export const MIN_HOPEFUL_CONFIDENCE = 0.03;
const MARGIN_IN_PIXELS = 3;
const MAX_SHARED_BY_ONE_CLASS = 0.45;
const MAX_SHARED_BY_PENS = 0.6;
const MAX_OVERLAP_WITH_STAMP = 0.55;

/** The fragments that may be part of a mark. */
export function rateFragments(survey: Survey, forests: readonly Forest[]): RatedFragment[] {
  const rated: RatedFragment[] = [];
  for (const fragment of survey.fragments) {
    const features = fragmentFeatures(fragment, survey);
    const chances = forests.map((forest) => chanceOf(logOdds(forest, features)));
    if (chances.some((chance) => chance >= MIN_FRAGMENT_CHANCE)) rated.push({ ...fragment, chances });
  }
  return rated;
}

/** A margin takes in the faint ends of strokes. */
export const boxOf = (candidate: Candidate): Rect => padded(candidate, MARGIN_IN_PIXELS);

export function confidenceOf(odds: number, [slope, intercept]: readonly number[]): number {
  return chanceOf(slope * odds + intercept);
}

function conflict(a: Detection, b: Detection): boolean {
  const shared = sharedArea(a, b) / Math.min(areaOf(a), areaOf(b));
  if (a.class === b.class) return shared > MAX_SHARED_BY_ONE_CLASS;
  // A stamp may lie over a signature, or hold a written date.
  return a.class === "stamp" || b.class === "stamp"
    ? overlapOf(a, b) > MAX_OVERLAP_WITH_STAMP
    : shared > MAX_SHARED_BY_PENS;
}

/** The surest detection of each mark. */
export function withoutRivals<T extends Detection>(detections: readonly T[]): T[] {
  const kept: T[] = [];
  for (const detection of detections.toSorted((a, b) => b.confidence - a.confidence)) {
    if (!kept.some((other) => conflict(detection, other))) kept.push(detection);
  }
  return kept;
}

/** Every candidate that is not hopeless, by its ink alone. `models` are in the order of `INK_CLASSES`. */
export function rateCandidates(survey: Survey, models: readonly ClassModel[]): (Detection & Candidate)[] {
  const rated = rateFragments(
    survey,
    models.map(({ fragments }) => fragments),
  );
  const detections = models.flatMap(({ candidates, calibration }, kind) =>
    candidatesOf(rated, kind, survey).map((candidate) => {
      const odds = logOdds(candidates, candidateFeatures(candidate, kind, rated, survey));
      return {
        ...candidate,
        ...boxOf(candidate),
        class: INK_CLASSES[kind],
        confidence: confidenceOf(odds, calibration),
      };
    }),
  );
  return detections.filter(({ confidence }) => confidence >= MIN_HOPEFUL_CONFIDENCE);
}
