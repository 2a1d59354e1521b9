import { sortInPlace } from "../geometry/series.ts";
import type { MarkList } from "../model/marks.ts";
import { addMarks } from "./mark-list.ts";
import type { Phrase, Word } from "./types.ts";

/** Joined at once, it is one flat string, which patterns search without copying it first. */
function textOf(words: readonly Word[]): string {
  const parts = [words[0].text];
  for (let i = 1; i < words.length; i++) {
    if (words[i].glued) parts[parts.length - 1] += words[i].text;
    else parts.push(words[i].text);
  }
  return parts.join(" ");
}

function isUniform(words: readonly Word[]): boolean {
  const { typeface, size, bold, colour, underline, strike, link, confidence, tag, artifact } = words[0];
  for (let i = 1; i < words.length; i++) {
    const word = words[i];
    if (word.glued || word.script || word.leader || word.typeface !== typeface || word.size !== size) return false;
    if (word.bold !== bold || word.colour !== colour || word.underline !== underline || word.strike !== strike)
      return false;
    if (word.link !== link || word.confidence !== confidence || word.tag !== tag || word.artifact !== artifact)
      return false;
  }
  return true;
}

/** The text and marks of words that are set alike, from a caller who already has them. */
export type PlainWording = Pick<Phrase, "text" | "marks">;

/** A phrase of at least one word, given in the order in which they stand. */
export function phraseOf(words: Word[], plain?: PlainWording): Phrase {
  let main = words[0];
  let { left, top, right, bottom } = main;
  const isSingle = words.length === 1;
  const uniform = !main.script && !main.leader && (isSingle || plain !== undefined || isUniform(words));
  const marks = isSingle ? main.marks : (plain?.marks ?? main.marks.slice());
  const text = isSingle ? main.text : (plain?.text ?? textOf(words));
  let widestGap = 0;
  for (let i = 1; i < words.length; i++) {
    const word = words[i];
    const gap = word.left - words[i - 1].right;
    if (gap > widestGap && !word.glued) widestGap = gap;
    if (word.left < left) left = word.left;
    if (word.top < top) top = word.top;
    if (word.right > right) right = word.right;
    if (word.bottom > bottom) bottom = word.bottom;
    if (!plain) addMarks(marks, word.marks);
    // A bullet, a mark or an initial does not speak for the words after it.
    if (!word.script && (main.script || (main.text.length === 1 && word.text.length > 1))) main = word;
  }
  const { baseline, size, turn } = main;
  return { left, top, right, bottom, marks, words, text, baseline, size, turn, uniform, widestGap };
}

/** Changes some of a phrase's words, and keeps what the phrase says about them true. */
export function restyle(phrase: Phrase, words: readonly Word[], style: Partial<Word>): void {
  for (const word of words) Object.assign(word, style);
  if (words.length) phrase.uniform &&= words.length === phrase.words.length;
}

/** Makes a word of a phrase stand for more marks. */
export function giveMarks(phrase: Phrase, word: Word, marks: MarkList): void {
  addMarks(word.marks, marks);
  if (phrase.marks !== word.marks) addMarks(phrase.marks, marks);
}

/** Baselines that differ only by rounding are the same. */
const BASELINE_NOISE_IN_POINTS = 0.05;

function byPlaceOnPage(a: Phrase, b: Phrase): number {
  if (a.turn !== b.turn) return a.turn - b.turn;
  const drop = a.baseline - b.baseline;
  return Math.abs(drop) > BASELINE_NOISE_IN_POINTS ? drop : a.left - b.left || a.top - b.top;
}

/** Sorts in place: upright phrases by baseline and then from the left, turned ones after them. */
export const inPageOrder = (phrases: Phrase[]): Phrase[] => sortInPlace(phrases, byPlaceOnPage);

/** Leaves only the given words, which are some of its own, in a line. */
export function replaceWords(line: Word[], words: readonly Word[]): void {
  line.length = 0;
  for (const word of words) line.push(word);
}
