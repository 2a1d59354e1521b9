/** Many boxes are proposed for each mark. One is kept. */
import { areaOf, type Rect, sharedArea } from "../../geometry/rect.ts";
import { sumOf } from "../../geometry/series.ts";
import { overlapOf } from "../decisions.ts";
import type { InkClass } from "./candidates.ts";

export interface Detection extends Rect {
  class: InkClass;
  confidence: number;
}

export const MIN_HOPEFUL_CONFIDENCE = 0.03;
const MIN_CONFIDENCE = 0.45;
const MAX_SHARED_BY_ONE_CLASS = 0.45;
const MAX_SHARED_BY_PENS = 0.6;
const MAX_OVERLAP_WITH_STAMP = 0.55;
const MIN_OVERLAP_TO_VOTE = 0.4;

function conflict(a: Detection, b: Detection): boolean {
  const shared = sharedArea(a, b) / Math.min(areaOf(a), areaOf(b));
  if (a.class === b.class) return shared > MAX_SHARED_BY_ONE_CLASS;
  // A stamp may lie over a signature, or hold a written date.
  return a.class === "stamp" || b.class === "stamp"
    ? overlapOf(a, b) > MAX_OVERLAP_WITH_STAMP
    : shared > MAX_SHARED_BY_PENS;
}

function withoutRivals<T extends Detection>(surestFirst: readonly T[]): T[] {
  const kept: T[] = [];
  for (const detection of surestFirst) if (!kept.some((other) => conflict(detection, other))) kept.push(detection);
  return kept;
}

/** The mean of the boxes that are like it, in which the surer ones weigh much more. */
function votedBox(detection: Detection, all: readonly Detection[]): Rect {
  const voters = all.filter(
    (each) => each.class === detection.class && overlapOf(each, detection) > MIN_OVERLAP_TO_VOTE,
  );
  const meanOf = (edge: keyof Rect): number =>
    sumOf(voters, (each) => each.confidence ** 4 * each[edge]) / sumOf(voters, (each) => each.confidence ** 4);
  return { left: meanOf("left"), top: meanOf("top"), right: meanOf("right"), bottom: meanOf("bottom") };
}

/** The surest detection of each mark that has a sure enough one, with a box that its rivals have voted on. */
export function acceptedAmong<T extends Detection>(detections: readonly T[], minConfidence = MIN_CONFIDENCE): T[] {
  const sure = detections.filter(({ confidence }) => confidence >= minConfidence);
  const voted = withoutRivals(sure.sort((a, b) => b.confidence - a.confidence)).map((detection) => ({
    ...detection,
    ...votedBox(detection, detections),
  }));
  // The vote may have moved two boxes onto one mark.
  return withoutRivals(voted);
}
