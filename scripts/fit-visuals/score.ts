/** Calibration, and the figures that a fit prints. */
import { groupBy, sumOf } from "../../src/geometry/series.ts";
import { overlapOf } from "../../src/visuals/decisions.ts";
import { INK_CLASSES } from "../../src/visuals/scan/candidates.ts";
import { confidenceOf, type Detection } from "../../src/visuals/scan/detect.ts";
import type { LabelledPage } from "./corpus.ts";

export interface Outcome {
  page: LabelledPage;
  detections: Detection[];
}

/** The detections of one class, each with whether it is the first to match a labelled box. */
export function judged({ page, detections }: Outcome, kind: number): { confidence: number; right: boolean }[] {
  const unmatched = new Set(page.truth[kind]);
  return detections
    .filter((detection) => detection.class === INK_CLASSES[kind])
    .map((detection) => {
      const match = [...unmatched].find((mark) => overlapOf(mark, detection) >= page.overlap);
      return { confidence: detection.confidence, right: match !== undefined && unmatched.delete(match) };
    });
}

/** Platt scaling: the slope and intercept of a logistic curve through the outcomes. */
export function calibrationOf(outcomes: Outcome[], kind: number): number[] {
  const trials = outcomes
    .filter(({ page }) => page.scored.includes(INK_CLASSES[kind]) || !page.scored.length)
    .flatMap((outcome) => judged(outcome, kind));
  const calibration = [1, 0];
  for (let step = 0; step < 2000; step++) {
    const gradient = [0, 0];
    for (const { confidence, right } of trials) {
      const odds = Math.log(confidence / (1 - confidence));
      const error = (confidenceOf(odds, calibration) - Number(right)) / trials.length;
      gradient[0] += error * odds;
      gradient[1] += error;
    }
    calibration[0] -= gradient[0];
    calibration[1] -= gradient[1];
  }
  return calibration.map((value) => Number(value.toFixed(3)));
}

export function report(title: string, outcomes: Outcome[]): string {
  const lines = [...groupBy(outcomes, ({ page }) => page.set)].map(([set, ofSet]) => {
    const figures = INK_CLASSES.map((name, kind) => {
      const trials = ofSet.flatMap((outcome) => judged(outcome, kind));
      if (!ofSet[0].page.scored.includes(name)) return `${name} ${trials.length} found`;
      const hits = sumOf(trials, ({ right }) => Number(right));
      const wanted = sumOf(ofSet, ({ page }) => page.truth[kind].length);
      return `${name} F1 ${((2 * hits) / (trials.length + wanted)).toFixed(3)} (${hits} of ${wanted}, ${trials.length - hits} false)`;
    });
    return `  ${set}, ${ofSet.length} pages: ${figures.join("; ")}`;
  });
  return [title, ...lines].join("\n");
}
