/** Lines of two columns that were taken for one, because the gutter is no wider than a loose space. */
import { widthOf } from "../geometry/rect.ts";
import { concatMap, countOf, runsOf } from "../geometry/series.ts";
import { phraseOf } from "../page/phrase.ts";
import type { Phrase, Word } from "../page/types.ts";

const MIN_GUTTER_IN_EMS = 0.7;
const MIN_COLUMN_WIDTH_IN_EMS = 9;
const MAX_DRIFT_IN_EMS = 0.3;
const MAX_RAG_IN_EMS = 3;
/** How many phrases before and after it are looked at, and how many on each side of the gap must bear it out. */
const REACH = 10;
const MIN_WITNESSES = 3;

const mayBridge = (phrase: Phrase): boolean =>
  phrase.widestGap >= MIN_GUTTER_IN_EMS * phrase.size && widthOf(phrase) > 2 * MIN_COLUMN_WIDTH_IN_EMS * phrase.size;

/** Lines of running text end at the gap and start after it, both above and below. */
function isGutter(before: Word, after: Word, phrase: Phrase, near: readonly Phrase[]): boolean {
  const { size, baseline } = phrase;
  if (after.left - before.right < MIN_GUTTER_IN_EMS * size) return false;
  const prose = near.filter((other) => widthOf(other) > MIN_COLUMN_WIDTH_IN_EMS * size);
  const starting = prose.filter(({ left }) => Math.abs(left - after.left) < MAX_DRIFT_IN_EMS * size);
  const endsHere = ({ right }: Phrase): boolean => right < after.left && right > before.right - MAX_RAG_IN_EMS * size;
  return (
    starting.length >= MIN_WITNESSES &&
    starting[0].baseline < baseline &&
    starting[starting.length - 1].baseline > baseline &&
    countOf(prose, endsHere) >= MIN_WITNESSES
  );
}

/** Takes upright phrases in the order of their baselines. */
export function withoutBridges(phrases: Phrase[]): Phrase[] {
  if (!phrases.some(mayBridge)) return phrases;
  return concatMap(phrases, (phrase, index) => {
    if (!mayBridge(phrase)) return [phrase];
    const near = phrases.slice(Math.max(0, index - REACH), index + REACH + 1);
    const parts = runsOf(phrase.words, (before, after) => !isGutter(before, after, phrase, near));
    return parts.length > 1 ? parts.map((words) => phraseOf(words)) : [phrase];
  });
}
