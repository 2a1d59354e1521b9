/** Compares detections with the labels. */
import { sumOf } from "../../src/geometry/series.ts";
import { overlapOf } from "../../src/visuals/decisions.ts";
import { INK_CLASSES } from "../../src/visuals/scan/candidates.ts";
import type { Detection } from "../../src/visuals/scan/rivals.ts";
import type { LabelledPage } from "./corpus.ts";

export interface Outcome {
  page: LabelledPage;
  detections: Detection[];
}

/** The detections of one class, each with whether it is the first to match a labelled box. */
export function judged({ page, detections }: Outcome, kind: number): (Detection & { isRight: boolean })[] {
  const unmatched = new Set(page.truth[kind]);
  return detections
    .filter((detection) => detection.class === INK_CLASSES[kind])
    .map((detection) => {
      const match = [...unmatched].find((mark) => overlapOf(mark, detection) >= page.overlap);
      return { ...detection, isRight: match !== undefined && unmatched.delete(match) };
    });
}

export function report(title: string, outcomes: Outcome[]): string {
  const lines = [...Map.groupBy(outcomes, ({ page }) => page.set)].map(([set, ofSet]) => {
    const figures = INK_CLASSES.map((name, kind) => {
      const trials = ofSet.flatMap((outcome) => judged(outcome, kind));
      if (!ofSet[0].page.scored.includes(name)) return `${name} ${trials.length} found`;
      const hits = sumOf(trials, ({ isRight }) => Number(isRight));
      const wanted = sumOf(ofSet, ({ page }) => page.truth[kind].length);
      return `${name} F1 ${((2 * hits) / (trials.length + wanted)).toFixed(3)} (${hits} of ${wanted}, ${trials.length - hits} false)`;
    });
    return `  ${set}, ${ofSet.length} pages: ${figures.join("; ")}`;
  });
  return [title, ...lines].join("\n");
}
