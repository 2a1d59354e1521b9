/** The slips that the engine makes in any word, and that the shapes of its ink show up. */
import { heightOf } from "../../geometry/rect.ts";
import { type Character, isCrossedZero, isPoint } from "./characters.ts";
import type { Setting } from "./strips.ts";

type Remedy = (text: string, characters: Character[], setting: Setting) => string;

/** Its only capitals are those that differ from their small letters in size alone. */
const SIZE_ONLY_CAPITALS = /^[^\p{Lu}]*([COSUVWXZ][^\p{Lu}]*)+$/u;
const MAX_SMALL_LETTER_IN_ASCENTS = 0.85;
const MAX_SMALL_LETTER_SCATTER = 1.15;
const MIN_BRACKET_IN_ASCENTS = 1.1;
const MIN_SPACE_IN_ASCENTS = 0.25;
const MIN_WIDE_SPACE_IN_ASCENTS = 0.42;

/** The engine likes to begin a line with a quotation mark, and to pass over a bracket there. */
const withTrueStart: Remedy = (text, [first, ...others], { ascent }) => {
  if (first.shape === "tall") return text.replace(/^[‘'"“](?=\w)/, "");
  const isBracket = first.shape === "(" && heightOf(first) > MIN_BRACKET_IN_ASCENTS * ascent;
  return isBracket && others.length >= text.length && /^\w/.test(text) ? `(${text}` : text;
};

const withRoundBrackets: Remedy = (text) => text.replace(/^[({]([\d.,]+)[)}]$/, "($1)");

/** Next to few other letters, "so" cannot be told from "SO", and one v may be read as "Vv". */
const inTrueCase: Remedy = (read, characters, { ascent }) => {
  if (!SIZE_ONLY_CAPITALS.test(read)) return read;
  const text = characters.length === 1 ? read.replace(/^(.)\1$/i, "$1") : read;
  if (characters.length !== text.length) return read;
  // Larger type in the same line raises its ascent, so the word's own small letters are a measure too.
  const lowest = Math.min(...characters.filter((_, index) => /\p{L}/u.test(text[index])).map(heightOf));
  const limit = Math.min(MAX_SMALL_LETTER_IN_ASCENTS * ascent, MAX_SMALL_LETTER_SCATTER * lowest);
  const isSmall = (index: number): boolean => heightOf(characters[index]) < limit;
  return text.replace(/[A-Z]/g, (letter, index) => (isSmall(index) ? letter.toLowerCase() : letter));
};

/** "May 14,2011" has lost a space, if its comma has much more white after it than before. */
const withSpaceAfterComma: Remedy = (text, characters, { ascent }) => {
  const at = characters.findIndex(({ shape }) => isPoint(shape));
  if (!/^\d+,\d{4}/.test(text) || at < 1 || at + 1 === characters.length) return text;
  const [before, comma, after] = characters.slice(at - 1);
  const gap = after.left - comma.right;
  return gap > Math.max(MIN_SPACE_IN_ASCENTS * ascent, 2 * (comma.left - before.right))
    ? text.replace(",", ", ")
    : text;
};

/** With little to go by, the engine runs "3 mL" together. Narrow characters have white of their own. */
const withSpaceBeforeUnit: Remedy = (text, characters, { ascent }) => {
  const at = /^[\d.,]*[02-9](?=(?![Ilij])\p{L}{2})/u.exec(text)?.[0].length;
  if (!at || characters.length !== text.length) return text;
  const [digit, first, second] = characters.slice(at - 1);
  const least = Math.max(MIN_WIDE_SPACE_IN_ASCENTS * ascent, 3 * (second.left - first.right));
  return first.left - digit.right > least ? `${text.slice(0, at)} ${text.slice(at)}` : text;
};

const withCrossedZeros: Remedy = (text, characters) => {
  if (!/\d/.test(text)) return text;
  const tall = characters.filter(({ shape }) => shape === "tall");
  const written = /[^-.,:*~]/g;
  if (text.match(written)?.length !== tall.length) return text;
  let index = 0;
  return text.replace(written, (each) => (isCrossedZero(tall[index++]) && /[\daeg@BPQ]/.test(each) ? "0" : each));
};

const REMEDIES = [
  withTrueStart,
  withRoundBrackets,
  inTrueCase,
  withSpaceAfterComma,
  withCrossedZeros,
  withSpaceBeforeUnit,
];

export const respelt: Remedy = (read, characters, setting) =>
  REMEDIES.reduce((text, remedy) => remedy(text, characters, setting), read);
