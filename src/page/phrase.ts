import { boundsOf } from "../geometry/rect.ts";
import type { Phrase, Word } from "./types.ts";

/** A phrase of at least one word, given in the order in which they stand. */
export function phraseOf(words: Word[]): Phrase {
  const { left, top, right, bottom } = boundsOf(words);
  const { baseline, size, turn } = words.find((word) => !word.script) ?? words[0];
  const text = words.map((word, index) => (index && !word.glued ? ` ${word.text}` : word.text)).join("");
  return { left, top, right, bottom, words, text, baseline, size, turn };
}
