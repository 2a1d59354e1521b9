/** A line's words to phrases. */
import type { RectIndex } from "../geometry/rect-index.ts";
import { countOf, median } from "../geometry/series.ts";
import { isDigit, isUnspaced, lastCode } from "./characters.ts";
import { markCountOf } from "./mark-list.ts";
import { phraseOf } from "./phrase.ts";
import type { Phrase, Rule, Word } from "./types.ts";
import type { WordLine } from "./words.ts";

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

type Tracking = ReadonlyMap<Word, number>;

/** The gap between two words in ems, less the letter-spacing on both sides of a space. */
function gapBetween(before: Word, after: Word, tracking: Tracking): number {
  const spacing = tracking.size ? 2 * Math.max(tracking.get(before) ?? 0, tracking.get(after) ?? 0) : 0;
  return (after.left - before.right - spacing) / Math.max(before.size, after.size);
}

const isPaintedApart = (a: Word, b: Word): boolean =>
  Math.abs(b.marks[0] - a.marks[0]) > Math.max(markCountOf(a.marks), markCountOf(b.marks)) + MIN_PAINT_JUMP_IN_MARKS;

const isFigure = (text: string): boolean => /^[-–−+($€£]*[\d.][\d.,]*[%)*]*$/.test(text);
const isLowerCase = (word: Word): boolean => /^[\p{Ll}\p{Lo}]/u.test(word.text);

/** The space to which words are justified, or 0 if they are not evenly spaced prose. */
function justifiedSpace(words: readonly Word[], tracking: Tracking): number {
  const gaps: number[] = [];
  for (let i = 1; i < words.length; i++) if (!words[i].glued) gaps.push(gapBetween(words[i - 1], words[i], tracking));
  if (gaps.length < 2) return 0;
  const space = median(gaps);
  const even = countOf(gaps, (gap) => Math.abs(gap - space) <= MAX_JUSTIFIED_SPREAD_IN_EMS);
  if (even < 2 || even * 2 <= gaps.length) return 0;
  const isProse =
    space < 0.8
      ? countOf(words, (word) => !isFigure(word.text)) * 2 > words.length
      : countOf(words, isLowerCase) * 3 >= words.length;
  return isProse ? space : 0;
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

function addPhrase({ words, plain }: WordLine, from: number, to: number, phrases: Phrase[]): void {
  words[from].glued = false;
  phrases.push(to - from === words.length ? phraseOf(words, plain) : phraseOf(words.slice(from, to), undefined));
}

/** Cuts words that have some wide gaps among them at those that are gutters. */
function addLoosePhrases(line: WordLine, tracking: Tracking, from: number, to: number, phrases: Phrase[]): void {
  const { words } = line;
  const justified = justifiedSpace(words.slice(from, to), tracking);
  let start = from;
  for (let i = from + 1; i < to; i++) {
    if (!isGutter(words[i - 1], words[i], gapBetween(words[i - 1], words[i], tracking), justified)) continue;
    addPhrase(line, start, i, phrases);
    start = i;
  }
  addPhrase(line, start, to, phrases);
}

/** The first word from `from` on that may follow more than a plain word space, as nearly all words do. */
function afterPlainSpaces(words: readonly Word[], from: number): number {
  for (let i = from; i < words.length; i++) {
    const before = words[i - 1];
    const after = words[i];
    const gap = after.left - before.right;
    if (!(gap >= 0 && gap <= MIN_GUTTER_IN_EMS * after.size) || before.leader || after.leader) return i;
  }
  return words.length;
}

function addLine(line: WordLine, tracking: Tracking, uprights: readonly Rule[], phrases: Phrase[]): void {
  const { words } = line;
  for (let from = 0, to = 1; from < words.length; from = to++) {
    let isLoose = false;
    for (; to < words.length; to++) {
      if (!uprights.length) to = afterPlainSpaces(words, to);
      if (to === words.length) break;
      const gap = gapBetween(words[to - 1], words[to], tracking);
      if (isBreak(words[to - 1], words[to], gap) || (uprights.length && isRuledOff(words, to, uprights))) break;
      isLoose ||= gap > MIN_GUTTER_IN_EMS && isGutter(words[to - 1], words[to], gap, 0);
    }
    if (isLoose) addLoosePhrases(line, tracking, from, to, phrases);
    else addPhrase(line, from, to, phrases);
  }
}

/** Cuts lines at their gutters, leaders and upright rules. */
export function phrasesOf(lines: readonly WordLine[], tracking: Tracking, uprights: RectIndex<Rule>): Phrase[] {
  const phrases: Phrase[] = [];
  for (let i = 0; i < lines.length; i++) {
    const { words } = lines[i];
    let crossing = uprights.items;
    if (crossing.length && words.length > 1) {
      const { left, top, bottom } = words[0];
      crossing = uprights.meeting({ left, top, right: words[words.length - 1].right, bottom });
    }
    addLine(lines[i], tracking, crossing, phrases);
  }
  return phrases;
}
