/** Single lines that cross a gutter, and would cut its columns in two. */
import { overlapY, widthOf } from "../geometry/rect.ts";
import { concatMap, countOf, runsOf } from "../geometry/series.ts";
import { phraseOf } from "../page/phrase.ts";
import type { Phrase, Word } from "../page/types.ts";
import { isPaintedApart, type Line } from "./lines.ts";

const MIN_GUTTER_IN_EMS = 0.7;
const MIN_COLUMN_WIDTH_IN_EMS = 9;
const MAX_DRIFT_IN_EMS = 0.3;
const MAX_RAG_IN_EMS = 3;
/** How many phrases before and after it are looked at, and how many on each side of the gap must bear it out. */
const REACH = 10;
const MIN_WITNESSES = 3;
const OVERRUN_REACH = 2;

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

/** Parts the lines of two columns that were taken for one. Takes upright phrases in the order of their baselines. */
export function withoutBridges(phrases: Phrase[]): Phrase[] {
  if (!phrases.some(mayBridge)) return phrases;
  return concatMap(phrases, (phrase, index) => {
    if (!mayBridge(phrase)) return [phrase];
    const near = phrases.slice(Math.max(0, index - REACH), index + REACH + 1);
    const parts = runsOf(phrase.words, (before, after) => !isGutter(before, after, phrase, near));
    return parts.length > 1 ? parts.map((words) => phraseOf(words)) : [phrase];
  });
}

const runsInto = (line: Line, other: Line): boolean =>
  other.left > line.left + MIN_COLUMN_WIDTH_IN_EMS * other.size &&
  other.left < line.right + MAX_DRIFT_IN_EMS * other.size &&
  other.right > line.right &&
  other.width > MIN_COLUMN_WIDTH_IN_EMS * other.size &&
  overlapY(line, other) > 0.2 * other.size &&
  !line.object &&
  !other.object &&
  isPaintedApart(line, other);

/** Ends each overfull line before the line of the next column that it runs into. */
export function shortenOverruns(lines: readonly Line[]): void {
  for (let index = 0; index < lines.length; index++) {
    const line = lines[index];
    const end = Math.min(lines.length - 1, index + OVERRUN_REACH);
    for (let near = Math.max(0, index - OVERRUN_REACH); near <= end; near++) {
      if (!runsInto(line, lines[near])) continue;
      line.right = lines[near].left - lines[near].size;
      line.width = line.right - line.left;
    }
  }
}
