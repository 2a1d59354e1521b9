/** From a scan's ink to rated boxes: rate fragments, group them, and rate the groups. */
import { padded, type Rect } from "../../geometry/rect.ts";
import type { Bitmap } from "../../model/marks.ts";
import { candidateFeatures } from "./candidate-features.ts";
import {
  type Candidate,
  candidatesOf,
  INK_CLASSES,
  MIN_FRAGMENT_CHANCE,
  type RatedFragment,
  STAMP,
} from "./candidates.ts";
import { fragmentFeatures } from "./fragment-features.ts";
import { acceptedAmong, type Detection, MIN_HOPEFUL_CONFIDENCE } from "./rivals.ts";
import { type Circle, sealsAmong } from "./seals.ts";
import { type Fragment, type Survey, surveyOf } from "./survey.ts";
import { chanceOf, type Forest, logOdds } from "./trees.ts";

export interface ClassModel<Trees = Forest> {
  fragments: Trees;
  candidates: Trees;
  /** The slope and intercept that turn a candidate's log-odds into those of its being right. */
  calibration: number[];
}

/** A box with the fragments that it was made of, out of those of its survey. */
export interface InkDetection extends Detection {
  members: Fragment[];
  survey: Survey;
}

/** Nearly all of a page is print, which the first few trees put below this. */
const HOPELESS_ODDS = -5.5;
const MARGIN_IN_PIXELS = 3;

/** The fragments that may be part of a mark. */
export function rateFragments(survey: Survey, forests: readonly Forest[]): RatedFragment[] {
  const rated: RatedFragment[] = [];
  for (const fragment of survey.fragments) {
    const features = fragmentFeatures(fragment, survey);
    const chances = forests.map((forest) => chanceOf(logOdds(forest, features, HOPELESS_ODDS)));
    if (Math.max(...chances) < MIN_FRAGMENT_CHANCE) continue;
    const { left, top, right, bottom, pixels, blot } = fragment;
    rated.push({ left, top, right, bottom, pixels, blot, chances });
  }
  return rated;
}

/** A margin takes in the faint ends of strokes. */
export const boxOf = (candidate: Candidate): Rect => padded(candidate, MARGIN_IN_PIXELS);

export const confidenceOf = (odds: number, [slope, intercept]: readonly number[]): number =>
  chanceOf(slope * odds + intercept);

/** Rates a survey's fragments once, and then gives the boxes of any class that are not hopeless. */
function finderFor(survey: Survey, models: readonly ClassModel[]): (kind: number) => InkDetection[] {
  const forests = models.map(({ fragments }) => fragments);
  const rated = rateFragments(survey, forests);
  return (kind) =>
    candidatesOf(rated, kind, survey).flatMap((candidate) => {
      const { candidates, calibration } = models[kind];
      const confidence = confidenceOf(
        logOdds(candidates, candidateFeatures(candidate, kind, rated, survey)),
        calibration,
      );
      if (confidence < MIN_HOPEFUL_CONFIDENCE) return [];
      return { ...boxOf(candidate), class: INK_CLASSES[kind], confidence, members: candidate.members, survey };
    });
}

/** By the ink alone: stamps first, then pens with the seals lifted. `models` are in the order of `INK_CLASSES`. */
export function rateBoxes(sheet: Bitmap, models: readonly ClassModel[]): { boxes: InkDetection[]; seals: Circle[] } {
  const onWhole = finderFor(surveyOf(sheet), models);
  const stamps = onWhole(STAMP);
  const seals = sealsAmong(acceptedAmong(stamps), sheet);
  const underSeals = seals.length ? finderFor(surveyOf(sheet, seals), models) : onWhole;
  return { boxes: INK_CLASSES.flatMap((_, kind) => (kind === STAMP ? stamps : underSeals(kind))), seals };
}
