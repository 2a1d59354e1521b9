import type { Phrase, Word } from "./types.ts";

/** A phrase of at least one word, given in the order in which they stand. */
export function phraseOf(words: Word[]): Phrase {
  let main = words[0];
  let { left, top, right, bottom } = main;
  const parts = [main.text];
  for (let i = 1; i < words.length; i++) {
    const word = words[i];
    if (word.left < left) left = word.left;
    if (word.top < top) top = word.top;
    if (word.right > right) right = word.right;
    if (word.bottom > bottom) bottom = word.bottom;
    if (word.glued) parts[parts.length - 1] += word.text;
    else parts.push(word.text);
    // A bullet, a mark or an initial does not speak for the words after it.
    if (!word.script && (main.script || (main.text.length === 1 && word.text.length > 1))) main = word;
  }
  // Joined at once, it is one flat string, which patterns search without copying it first.
  const text = parts.length > 1 ? parts.join(" ") : parts[0];
  return { left, top, right, bottom, words, text, baseline: main.baseline, size: main.size, turn: main.turn };
}

/** Baselines that differ only by rounding are the same. */
const BASELINE_NOISE_IN_POINTS = 0.05;

/** Sorts in place: upright phrases by baseline and then from the left, turned ones after them. */
export function inPageOrder(phrases: Phrase[]): Phrase[] {
  return phrases.sort((a, b) => {
    if (a.turn !== b.turn) return a.turn - b.turn;
    const drop = a.baseline - b.baseline;
    return Math.abs(drop) > BASELINE_NOISE_IN_POINTS ? drop : a.left - b.left || a.top - b.top;
  });
}

/** Leaves only the given words, which are some of its own, in a line. */
export function replaceWords(line: Word[], words: readonly Word[]): void {
  line.length = 0;
  for (const word of words) line.push(word);
}
