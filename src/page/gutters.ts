/** A line's words to phrases. */
import type { RectIndex } from "../geometry/rect-index.ts";
import { countOf, median } from "../geometry/series.ts";
import { isDigit, isUnspaced, lastCode } from "./characters.ts";
import { phraseOf } from "./phrase.ts";
import type { Phrase, Rule, Word } from "./types.ts";

/** No gap narrower than this is a gutter. Columns of figures can stand just beyond it. */
export const MIN_GUTTER_IN_EMS = 0.42;
/** No line is stretched further than this to justify it. */
const MAX_SPACE_IN_EMS = 2.2;
const USUAL_SPACE_IN_EMS = 0.28;
const TYPEWRITER_SPACE_IN_EMS = 0.6;
/** Recognised words are measured by their ink, which leaves wider and less even gaps. */
const RECOGNISED_SPACE_IN_EMS = 0.55;
/** How much wider than the line's word space a gutter is: between words, and between figures. */
const GUTTER_EXCESS_IN_EMS = 0.42;
const FIGURE_GUTTER_EXCESS_IN_EMS = 0.14;
/** Typists put two spaces after a sentence, and TeX stretches that space three times as fast. */
const MAX_SENTENCE_GAP_IN_SPACES = 3;
const MAX_JUSTIFIED_SPREAD_IN_EMS = 0.06;
const MIN_COLLISION_IN_EMS = 0.5;
/** Words with this many marks painted between them were not set as one line. */
const MIN_PAINT_JUMP_IN_MARKS = 12;

/** The gap before each word of a line in ems, less the letter-spacing on both sides of a space. */
function gapsOf(words: readonly Word[], tracking: ReadonlyMap<Word, number>): number[] {
  const gaps = [Infinity];
  for (let i = 1; i < words.length; i++) {
    const before = words[i - 1];
    const after = words[i];
    const spacing = tracking.size ? 2 * Math.max(tracking.get(before) ?? 0, tracking.get(after) ?? 0) : 0;
    gaps.push((after.left - before.right - spacing) / Math.max(before.size, after.size));
  }
  return gaps;
}

const isPaintedApart = (a: Word, b: Word): boolean =>
  Math.abs(b.marks[0] - a.marks[0]) > Math.max(a.marks.length, b.marks.length) + MIN_PAINT_JUMP_IN_MARKS;

const isFigure = (text: string): boolean => /^[-–−+($€£]*[\d.][\d.,]*[%)*]*$/.test(text);
const isLowerCase = (word: Word): boolean => /^[\p{Ll}\p{Lo}]/u.test(word.text);

/** The space to which words `from` up to `to` are justified, or 0 if they are not evenly spaced prose. */
function justifiedSpace(words: readonly Word[], lineGaps: readonly number[], from: number, to: number): number {
  const gaps: number[] = [];
  for (let i = from + 1; i < to; i++) if (!words[i].glued) gaps.push(lineGaps[i]);
  if (gaps.length < 2) return 0;
  const space = median(gaps);
  const even = countOf(gaps, (gap) => Math.abs(gap - space) <= MAX_JUSTIFIED_SPREAD_IN_EMS);
  const span = words.slice(from, to);
  const isProse =
    space < 0.8
      ? countOf(span, (word) => !isFigure(word.text)) * 2 > span.length
      : countOf(span, isLowerCase) * 3 >= span.length;
  return even >= 2 && even * 2 > gaps.length && isProse ? space : 0;
}

function isGutter(before: Word, after: Word, gap: number, justified: number): boolean {
  let usual = USUAL_SPACE_IN_EMS;
  if (before.typeface.monospace || after.typeface.monospace) usual = TYPEWRITER_SPACE_IN_EMS;
  if (after.confidence < 1 || isUnspaced(lastCode(before.text))) usual = RECOGNISED_SPACE_IN_EMS;
  const space = Math.max(usual, justified);
  if (gap <= space + FIGURE_GUTTER_EXCESS_IN_EMS) return false;
  if (after.confidence === 1 && isFigure(after.text) && isFigure(before.text)) return true;
  if (gap <= space + GUTTER_EXCESS_IN_EMS) return false;
  const endsSentence = /\D[.,:;?!]["'”’)]?$/.test(before.text) && !isDigit(after.text.charCodeAt(0));
  return !endsSentence || gap > space * MAX_SENTENCE_GAP_IN_SPACES;
}

/** In a grid, the nth rule stands in the nth gap, so the search starts there. */
function isRuledOff(words: readonly Word[], index: number, uprights: readonly Rule[]): boolean {
  const before = words[index - 1];
  const after = words[index];
  const middle = after.baseline - 0.3 * after.size;
  const slack = Math.min(0.2 * after.size, (before.right - before.left) / 2, (after.right - after.left) / 2);
  for (let i = 0; i < uprights.length; i++) {
    const rule = uprights[(index - 1 + i) % uprights.length];
    if (rule.right < before.right - slack || rule.left > after.left + slack) continue;
    if (rule.top < middle - 0.3 * after.size && rule.bottom > middle + 0.3 * after.size) return true;
  }
  return false;
}

/** Whatever the spacing of the line, these two are not in one phrase. */
function isBreak(before: Word, after: Word, gap: number): boolean {
  if (gap > MAX_SPACE_IN_EMS || before.leader || after.leader) return true;
  if (after.confidence !== 1) return false;
  if (gap < -MIN_COLLISION_IN_EMS && !after.glued && !before.script) return true;
  return gap > USUAL_SPACE_IN_EMS + GUTTER_EXCESS_IN_EMS && isPaintedApart(before, after);
}

function addPhrase(words: Word[], from: number, to: number, phrases: Phrase[]): void {
  words[from].glued = false;
  phrases.push(phraseOf(to - from === words.length ? words : words.slice(from, to)));
}

/** Cuts words that have some wide gaps among them at those that are gutters. */
function addLoosePhrases(words: Word[], gaps: readonly number[], from: number, to: number, phrases: Phrase[]): void {
  const justified = justifiedSpace(words, gaps, from, to);
  let start = from;
  for (let i = from + 1; i < to; i++) {
    if (!isGutter(words[i - 1], words[i], gaps[i], justified)) continue;
    addPhrase(words, start, i, phrases);
    start = i;
  }
  addPhrase(words, start, to, phrases);
}

function addLine(words: Word[], gaps: readonly number[], uprights: readonly Rule[], phrases: Phrase[]): void {
  for (let from = 0, to = 1; from < words.length; from = to++) {
    let isLoose = false;
    for (; to < words.length; to++) {
      const gap = gaps[to];
      // Nearly every gap is a plain word space.
      if (gap >= 0 && gap <= MIN_GUTTER_IN_EMS && !uprights.length && !words[to].leader && !words[to - 1].leader)
        continue;
      if (isBreak(words[to - 1], words[to], gap) || (uprights.length && isRuledOff(words, to, uprights))) break;
      isLoose ||= gap > MIN_GUTTER_IN_EMS && isGutter(words[to - 1], words[to], gap, 0);
    }
    if (isLoose) addLoosePhrases(words, gaps, from, to, phrases);
    else addPhrase(words, from, to, phrases);
  }
}

/** Cuts lines at their gutters, leaders and upright rules. */
export function phrasesOf(
  lines: readonly Word[][],
  tracking: ReadonlyMap<Word, number>,
  uprights: RectIndex<Rule>,
): Phrase[] {
  const phrases: Phrase[] = [];
  for (const words of lines) {
    if (!words.length) continue;
    const { left, top, bottom } = words[0];
    addLine(
      words,
      gapsOf(words, tracking),
      uprights.meeting({ left, top, right: words[words.length - 1].right, bottom }),
      phrases,
    );
  }
  return phrases;
}
