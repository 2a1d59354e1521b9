/** The chance that an accepted table is exactly right, from a logistic model over what makes tables hard. */
import weights from "./confidence-weights.json" with { type: "json" };
import type { Observed } from "./observe.ts";

export function difficultiesOf(seen: Observed): Record<keyof typeof weights, number> {
  const isOpen = 1 - seen.ruledRows * seen.ruledColumns;
  return {
    base: 1,
    open: isOpen,
    spans: Number(seen.spans > 0),
    openSpans: Number(seen.openSpans > 0),
    wrappedHeadings: Number(seen.wrappedHeadings > 0),
    loneEndRow: seen.loneEndRow,
    symbols: Math.min(1, 10 * seen.symbols),
    gaps: Number(seen.filled < 0.9),
    misaligned: 1 - seen.alignment,
    formula: Math.min(1, 8 * seen.formula),
    doubtfulRows: Number(seen.doubtfulRows > 0),
    words: 1 - seen.values,
    closeText: seen.closeText,
  };
}

export function logistic(features: Record<string, number>, factors: Record<string, number>): number {
  let logOdds = 0;
  for (const name in features) logOdds += features[name] * factors[name];
  return 1 / (1 + Math.exp(-logOdds));
}

export const confidenceIn = (seen: Observed): number => logistic(difficultiesOf(seen), weights) * (1 - seen.unsureText);
