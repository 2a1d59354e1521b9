/** The forests see ink alone. What was read round a mark then tells a signed name from a note in the same hand. */
import { centreY, overlapX, type Rect, touches } from "../../geometry/rect.ts";
import { sumOf } from "../../geometry/series.ts";
import { isSigningCue, type Print, signingContext } from "../ink/context.ts";
import type { Detection } from "./rivals.ts";
import { chanceOf, oddsOf } from "./trees.ts";

const CUE_REACH_IN_EMS = 2;

/** Each is 1 or 0. `mark` is in the page's frame. */
export function cluesRound(mark: Rect, print: Print, isSealed: boolean): Record<string, number> {
  const context = signingContext(mark, print);
  const near = print.phrases.filter(
    (line) => overlapX(line, mark) > 0 && touches(line, mark, CUE_REACH_IN_EMS * line.size),
  );
  return {
    ...context,
    any: 1,
    sealedPage: Number(isSealed),
    cueJustAbove: Number(near.some((line) => centreY(line) < centreY(mark) && isSigningCue(line))),
    cueElsewhere: Number(!context.signingWords && print.phrases.some(isSigningCue)),
    dateLabel: Number(near.some(({ text }) => /^dated?\W*$/i.test(text))),
  };
}

/** Each clue shifts the log-odds of a signature by its fitted amount. */
export function withClues<T extends Detection>(
  signature: T,
  clues: Record<string, number>,
  shifts: Record<string, number>,
): T {
  const shift = sumOf(Object.entries(clues), ([name, value]) => value * shifts[name]);
  return { ...signature, confidence: chanceOf(oddsOf(signature.confidence) + shift) };
}
