/** The chance that an accepted table is exactly right, from a logistic model over what makes tables hard. */
import weights from "./confidence-weights.json" with { type: "json" };
import type { Observed } from "./observe.ts";

export function difficultiesOf(seen: Observed): Record<keyof typeof weights, number> {
  return {
    base: 1,
    scripts: Number(seen.scripts > 0),
    symbols: Math.min(1, 10 * seen.symbols),
    deepHeader: Number(seen.headerRows > 2),
    wrappedHeadings: Number(seen.wrappedHeadings > 0),
    openSpans: Number(seen.openSpans > 0),
    openGaps: Number(seen.openGaps > 0),
    misaligned: 1 - seen.alignment,
    doubtfulRows: Number(seen.doubtfulRows > 0),
    loneEndRow: seen.loneEndRow,
    // Upright rules show where a table ends, whatever stands close to it.
    closeText: seen.closeText * (1 - seen.ruledColumns),
    // The fewer rules and figures there are, the more the rows rest on wording alone.
    openWords: (1 - seen.ruledRows * seen.ruledColumns) * (1 - seen.values),
  };
}

export function logistic(features: Record<string, number>, factors: Record<string, number>): number {
  let logOdds = 0;
  for (const name in features) logOdds += features[name] * factors[name];
  return 1 / (1 + Math.exp(-logOdds));
}

export const confidenceIn = (seen: Observed): number => logistic(difficultiesOf(seen), weights) * (1 - seen.unsureText);
