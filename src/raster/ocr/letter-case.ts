import { heightOf } from "../../geometry/rect.ts";
import { charactersOf } from "./characters.ts";
import type { Setting } from "./strips.ts";
import type { ReadWord } from "./words.ts";

/** Its only capitals are those that differ from their small letters in size alone. */
const SIZE_ONLY_CAPITALS = /^[^\p{Lu}]*([COSUVWXZ][^\p{Lu}]*)+$/u;
const MAX_SMALL_LETTER_IN_ASCENTS = 0.85;

/** Next to few other letters, a recogniser cannot tell "so" from "SO", and may write "Vv" for one v. */
export function inTrueCase(word: ReadWord, setting: Setting): ReadWord {
  if (setting.turn || !SIZE_ONLY_CAPITALS.test(word.text)) return word;
  const characters = charactersOf(word.parts, setting);
  const text = characters.length === 1 ? word.text.replace(/^(.)\1$/i, "$1") : word.text;
  if (characters.length !== text.length) return word;
  const isSmall = (index: number): boolean =>
    heightOf(characters[index]) < MAX_SMALL_LETTER_IN_ASCENTS * setting.ascent;
  return { ...word, text: text.replace(/[A-Z]/g, (letter, index) => (isSmall(index) ? letter.toLowerCase() : letter)) };
}
