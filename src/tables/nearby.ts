import { firstPassing } from "../geometry/series.ts";
import type { Page, Phrase } from "../page/types.ts";

/** The upright phrases whose baselines lie between two heights. */
export function phrasesBetween({ phrases }: Page, top: number, bottom: number): Phrase[] {
  return phrases.slice(
    firstPassing(phrases, ({ turn, baseline }) => turn > 0 || baseline >= top),
    firstPassing(phrases, ({ turn, baseline }) => turn > 0 || baseline > bottom),
  );
}
