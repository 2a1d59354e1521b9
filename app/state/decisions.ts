import type { Place } from "../../src/model/common.ts";
import type { Decision } from "../../src/model/decisions.ts";
import { rectOfBox } from "../../src/model/display.ts";
import { overlapOf } from "../../src/visuals/decisions.ts";
import type { Doubt } from "../worker/protocol.ts";

const MIN_SAME_PLACE_OVERLAP = 0.5;

/** Two answers to one question about one place cannot both stand. */
const QUESTIONS: Record<Decision["type"], string> = {
  join: "continuation",
  split: "continuation",
  table: "table",
  "dismiss-table": "table",
  "accept-table": "table",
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

/** Most doubts leave the result by themselves once they are decided. These two kinds can stay in it. */
export function openDoubts(doubts: Doubt[], decisions: Decision[]): Doubt[] {
  const decided = (wanted: Decision["type"]): Place[] => decisions.filter(({ type }) => type === wanted);
  const answered: Partial<Record<Doubt["about"], Place[]>> = {
    table: [...decided("table"), ...decided("accept-table")],
    unknown: decided("reclassify"),
  };
  return doubts.filter(({ about, finding }) => !answered[about]?.some((place) => samePlace(place, finding)));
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
    case "accept-table":
      return "Table looks right";
    case "reclassify":
      return `Classed as ${decision.class}`;
    case "confirm-signer":
      return `Signer confirmed: ${decision.name}`;
    case "reject-signer":
      return "Signer rejected";
  }
}
