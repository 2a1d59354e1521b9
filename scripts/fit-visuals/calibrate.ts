/** Turns the forests' ratings into chances, from how they fared on pages that they were not fitted to. */
import { INK_CLASSES, SIGNATURE, STAMP } from "../../src/visuals/scan/candidates.ts";
import { cluesRound, withClues } from "../../src/visuals/scan/in-context.ts";
import { acceptedAmong, type Detection, MIN_HOPEFUL_CONFIDENCE } from "../../src/visuals/scan/rivals.ts";
import { sealsAmong } from "../../src/visuals/scan/seals.ts";
import { scaled } from "../../src/visuals/scan/sheet.ts";
import { oddsOf } from "../../src/visuals/scan/trees.ts";
import { fitLogistic, type Trial } from "../logistic-regression.ts";
import { judged, type Outcome } from "./score.ts";

type Clues = Record<string, number>;

/** Only pages with a signature of such a confidence are read, as the print round it seldom overturns any other. */
const DOUBT = { from: 0.12, to: 0.85 };
/** Holds the weights of rare inputs near 0. */
const DAMPING = 0.5;

/** The best box of every mark that is not hopeless. A page counts if it was labelled for the class, or has no marks. */
function trialsOn({ page, detections }: Outcome, kind: number): (Detection & { isRight: boolean })[] {
  if (page.scored.length && !page.scored.includes(INK_CLASSES[kind])) return [];
  return judged({ page, detections: acceptedAmong(detections, MIN_HOPEFUL_CONFIDENCE) }, kind);
}

/** Platt scaling: the slope and intercept of a logistic curve through the outcomes. */
export function calibrationOf(outcomes: Outcome[], kind: number): number[] {
  const trials = outcomes.flatMap((outcome) => trialsOn(outcome, kind));
  const { slope, intercept } = fitLogistic(
    trials.map(({ confidence, isRight }) => ({ inputs: { slope: oddsOf(confidence), intercept: 1 }, isRight })),
    { ridge: DAMPING },
  );
  return [slope, intercept];
}

/** Gives the clues round any box on a page, if a signature there is in doubt. */
async function cluesOn(outcome: Outcome): Promise<((box: Detection) => Clues) | undefined> {
  const { page } = outcome;
  const isInDoubt = ({ confidence }: Detection): boolean => confidence > DOUBT.from && confidence < DOUBT.to;
  if (!trialsOn(outcome, SIGNATURE).some(isInDoubt)) return undefined;
  const [sheet, print] = [page.sheet(), await page.print()];
  const isSealed = sealsAmong(page.truth[STAMP], sheet).length > 0;
  return (box) => cluesRound(scaled(box, 1 / sheet.pixelsPerPoint), print, isSealed);
}

/** How far each clue shifts the log-odds of a signature. */
export async function shiftsOf(outcomes: Outcome[]): Promise<Clues> {
  const trials: Trial[] = [];
  for (const outcome of outcomes) {
    const cluesOf = await cluesOn(outcome);
    if (!cluesOf) continue;
    for (const trial of trialsOn(outcome, SIGNATURE))
      trials.push({ offset: oddsOf(trial.confidence), inputs: cluesOf(trial), isRight: trial.isRight });
  }
  return fitLogistic(trials, { ridge: DAMPING });
}

export async function inContext(outcome: Outcome, shifts: Clues): Promise<Outcome> {
  const cluesOf = await cluesOn(outcome);
  const weighed = (box: Detection): Detection =>
    cluesOf && box.class === "signature" ? withClues(box, cluesOf(box), shifts) : box;
  return { ...outcome, detections: outcome.detections.map(weighed) };
}
