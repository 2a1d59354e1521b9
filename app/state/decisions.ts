import type { Place } from "../../src/model/common.ts";
import type { Decision } from "../../src/model/decisions.ts";
import { rectOfBox } from "../../src/model/display.ts";
import { overlapOf } from "../../src/visuals/decisions.ts";

const MIN_SAME_PLACE_OVERLAP = 0.5;

/** Two answers to one question about one place cannot both stand. */
const QUESTIONS: Record<Decision["type"], string> = {
  join: "continuation",
  split: "continuation",
  table: "table",
  "dismiss-table": "table",
  reclassify: "class",
  "confirm-signer": "signer",
  "reject-signer": "signer",
};

export const samePlace = (a: Place, b: Place): boolean =>
  a.page === b.page && overlapOf(rectOfBox(a.box), rectOfBox(b.box)) >= MIN_SAME_PLACE_OVERLAP;

/** Adds a decision in place of earlier answers. `formerPlace` is where its table was before it was redrawn. */
export function withDecision(
  decisions: readonly Decision[],
  decision: Decision,
  formerPlace: Place = decision,
): Decision[] {
  const replaced = (earlier: Decision): boolean =>
    QUESTIONS[earlier.type] === QUESTIONS[decision.type] &&
    (samePlace(earlier, decision) || samePlace(earlier, formerPlace));
  return [...decisions.filter((earlier) => !replaced(earlier)), decision];
}

export function describeDecision(decision: Decision): string {
  switch (decision.type) {
    case "join":
      return "Joined to the table before it";
    case "split":
      return "Kept apart from the table before it";
    case "table":
      return decision.columnEdges ? `Table with ${decision.columnEdges.length + 1} columns` : "Table area";
    case "dismiss-table":
      return "Not a table";
    case "reclassify":
      return `Classed as ${decision.class}`;
    case "confirm-signer":
      return `Signer confirmed: ${decision.name}`;
    case "reject-signer":
      return "Signer rejected";
  }
}
