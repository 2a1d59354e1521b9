/** The numbers beside the lines of a manuscript, a bill or a pleading. */
import { boundsOf } from "../geometry/rect.ts";
import { clusterBy, concatMap, countOf, firstPassing, median, shareOf } from "../geometry/series.ts";
import { commonSize } from "../page/common-size.ts";
import type { Phrase, Word } from "../page/types.ts";

const MIN_NUMBERS = 10;
const MIN_SPARSE_NUMBERS = 4;
const MAX_SMALL_SIZE_IN_EMS = 0.75;
const MIN_REACH_IN_PAGE_HEIGHTS = 0.4;

const isCount = (word: Word): boolean =>
  !word.script && word.text.length <= 4 && word.text.charCodeAt(0) <= 57 && /^\d+$/.test(word.text);

/** In small type, and well to the left of all text: so stand the few numbers of a page that is mostly figures. */
const standsInMargin = ({ size }: Word, right: number, phrases: readonly Phrase[]): boolean =>
  size < MAX_SMALL_SIZE_IN_EMS * commonSize(phrases) &&
  phrases.every(
    (phrase) => phrase.left > right + 1.5 * size || (phrase.words.length === 1 && isCount(phrase.words[0])),
  );

/** They count up evenly down the margin, and each step is as many lines of text: numbered items are further apart. */
function countsLines(numbers: Word[], phrases: readonly Phrase[], pageHeight: number): boolean {
  if (numbers.length < MIN_SPARSE_NUMBERS) return false;
  const steps = numbers.slice(1).map((word, index) => Number(word.text) - Number(numbers[index].text));
  const step = median(steps);
  if (step !== 1 && step !== 5 && step !== 10) return false;
  if (countOf(steps, (other) => other === step) < 0.9 * steps.length) return false;
  const { left, top, right, bottom } = boundsOf(numbers);
  const isLong = (step > 1 || numbers.length >= MIN_NUMBERS) && bottom - top >= MIN_REACH_IN_PAGE_HEIGHTS * pageHeight;
  if (!isLong && !standsInMargin(numbers[0], right, phrases)) return false;
  const own = new Set(numbers);
  const beside = phrases.filter(
    (phrase) => phrase.bottom > top && phrase.top < bottom && !phrase.words.every((word) => own.has(word)),
  );
  if (beside.some((phrase) => phrase.left < right && phrase.right > left && !own.has(phrase.words[0]))) return false;
  // Prose runs on over its line ends; the entries of a numbered list or a contents page do not.
  const runOn = countOf(beside, (phrase) => /^(?:\d+ )?\p{Ll}/u.test(phrase.text));
  const rowCount = clusterBy(beside, (phrase) => phrase.baseline, 2).length;
  return runOn >= 0.15 * rowCount && (step > 1 || rowCount < 1.4 * numbers.length + 4 || numbers.length >= 24);
}

/** They count the lines of a listing, and are set otherwise than its code. */
function countsCode(numbers: Word[], phrases: readonly Phrase[]): boolean {
  const firstBelow = (y: number): number => firstPassing(phrases, ({ baseline }) => baseline > y);
  const startsCode = (number: Word): boolean => {
    const level = phrases
      .slice(firstBelow(number.baseline - 1), firstBelow(number.baseline + 1))
      .flatMap((phrase) => phrase.words);
    const next = level.find((word) => word.left >= number.right);
    return next?.typeface.monospace === true && (next.size > 1.05 * number.size || next.colour !== number.colour);
  };
  const counts = numbers.every(
    ({ text }, i) => i === 0 || text === "1" || Number(text) === Number(numbers[i - 1].text) + 1,
  );
  return counts && (numbers.length > 2 || numbers[0].text === "1") && shareOf(numbers, startsCode) > 0.6;
}

/** Among upright phrases in the order of their baselines. */
export function lineNumbersOf(phrases: readonly Phrase[], pageHeight: number): Word[] {
  const candidates: Word[] = [];
  for (let i = 0; i < phrases.length; i++) if (isCount(phrases[i].words[0])) candidates.push(phrases[i].words[0]);
  // A lone number is the page's, unless it counts a listing of one line.
  if (!candidates.length || (candidates.length === 1 && candidates[0].text !== "1")) return [];
  return concatMap(
    clusterBy(candidates, (word) => word.right, 0.7 * candidates[0].size),
    (stack) => {
      stack.sort((a, b) => a.baseline - b.baseline);
      return countsLines(stack, phrases, pageHeight) || countsCode(stack, phrases) ? stack : [];
    },
  );
}
