import { areaOf, type Rect, sharedArea } from "../geometry/rect.ts";
import { maxBy } from "../geometry/series.ts";
import type { Decision } from "../model/decisions.ts";
import { rectOfBox } from "../model/display.ts";
import type { Document } from "../model/document.ts";
import { GridwrightError } from "../model/errors.ts";
import type { Visual } from "../model/visual.ts";

const MIN_DECISION_OVERLAP = 0.3;

/** Intersection over union. */
export function overlapOf(a: Rect, b: Rect): number {
  const shared = sharedArea(a, b);
  return shared && shared / (areaOf(a) + areaOf(b) - shared);
}

/** The object that a decision points at: the one on its page that its box fits best. */
function decidedVisual(decision: Decision, visuals: readonly Visual[]): Visual | undefined {
  const match = ({ page, box }: Visual): number =>
    page === decision.page ? overlapOf(rectOfBox(box), rectOfBox(decision.box)) : 0;
  const best = maxBy(visuals, match);
  return best && match(best) >= MIN_DECISION_OVERLAP ? best : undefined;
}

export function reclassify(visuals: readonly Visual[], decisions: readonly Decision[]): void {
  for (const decision of decisions) {
    if (decision.type !== "reclassify") continue;
    const visual = decidedVisual(decision, visuals);
    if (!visual) continue;
    visual.class = decision.class;
    visual.confidence = 1;
    visual.observations.decision = 1;
  }
}

export function decideSigners(visuals: readonly Visual[], decisions: readonly Decision[]): void {
  const signatures = visuals.filter((visual) => visual.class === "signature");
  for (const decision of decisions) {
    if (decision.type !== "confirm-signer" && decision.type !== "reject-signer") continue;
    const visual = decidedVisual(decision, signatures);
    const name = decision.type === "confirm-signer" ? decision.name : visual?.signer?.name;
    const status = decision.type === "confirm-signer" ? "confirmed" : "rejected";
    if (visual && name) visual.signer = { name, status, basis: "decision" };
  }
}

/** What a person settled must not be dropped in silence. Pages that were left out, or that failed, cannot tell. */
export function refuseStrayDecisions({ pages, visuals, coverage }: Document, decisions: readonly Decision[]): void {
  for (const decision of decisions) {
    const { type, page, box } = decision;
    if (type !== "reclassify" && type !== "confirm-signer" && type !== "reject-signer") continue;
    if (decidedVisual(decision, visuals) || !pages.some(({ number }) => number === page)) continue;
    if (coverage.some((entry) => entry.page === page && entry.state === "failed")) continue;
    throw new GridwrightError("bad-decisions", `there is no object for ${type} at [${box.join(", ")}] on page ${page}`);
  }
}
