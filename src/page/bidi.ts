/** Arabic and Hebrew stand on the page in visual order. Reordering that by the bidi algorithm undoes it. */
import bidiFactory, { type Bidi } from "bidi-js";
import { countOf } from "../geometry/series.ts";
import { RIGHT_TO_LEFT } from "./characters.ts";
import type { Lettering } from "./lettering.ts";
import type { Word } from "./types.ts";

let instance: Bidi | undefined;

function bidi(): Bidi {
  instance ??= bidiFactory();
  return instance;
}

const MARK = /^\p{M}+$/u;

/**
 * One character that behaves in visual order as this text does. Brackets are neutral, since they cannot be paired yet;
 * Arabic letters count as Hebrew ones, since digits that follow them here did not follow them when they were typed.
 */
function standIn(text: string): string {
  if (RIGHT_TO_LEFT.test(text)) return "א";
  if (/^\p{Nd}/u.test(text)) return "1";
  if (/^\p{L}/u.test(text)) return "a";
  return /^[-+.,:/%$#°٫٬]/.test(text) ? text[0].replace(/[٫٬]/, ",") : "!";
}

/** Turns visual order to logical or back. */
function reordered<T>(items: readonly T[], textOf: (item: T) => string, direction: "ltr" | "rtl"): T[] {
  const pattern = items.map((item) => standIn(textOf(item))).join("");
  return bidi()
    .getReorderedIndices(pattern, bidi().getEmbeddingLevels(pattern, direction))
    .map((index) => items[index]);
}

/** The text of a right-to-left word from its glyphs as they stand, each vowel mark after the letter that it is on. */
export function logicalWord({ x, advance, text }: Lettering, glyphs: readonly number[]): string {
  const letters = glyphs.filter((glyph) => !MARK.test(text[glyph])).map((glyph) => ({ glyph, text: text[glyph] }));
  if (!letters.length) return glyphs.map((glyph) => text[glyph]).join("");
  for (const mark of glyphs.filter((glyph) => MARK.test(text[glyph]))) {
    const place = x[mark] + advance[mark] / 2;
    const base = letters.find(({ glyph }) => place < x[glyph] + 0.9 * advance[glyph]) ?? letters[letters.length - 1];
    base.text += text[mark];
  }
  return reordered(letters, (letter) => letter.text, "rtl")
    .map((letter) => letter.text)
    .join("");
}

/** Some text of a line, with the word that gives it its style. */
export interface Span {
  text: string;
  word: Word | undefined;
}

export function readsRightToLeft(words: readonly Word[]): boolean {
  const rightToLeft = countOf(words, (word) => RIGHT_TO_LEFT.test(word.text));
  return rightToLeft * 2 >= countOf(words, (word) => /\p{L}/u.test(word.text));
}

/** The characters of a line in logical order, from its words as they stand. */
export function logicalSpans(words: readonly Word[], direction: "ltr" | "rtl"): Span[] {
  const visual = words.flatMap((word, index): Span[] => {
    const letters: string[] = word.text.match(/\P{M}\p{M}*|\p{M}+/gu) ?? [];
    const standing = RIGHT_TO_LEFT.test(word.text) ? reordered(letters, (letter) => letter, "rtl") : letters;
    const spans = standing.map((text): Span => ({ text, word }));
    return index && !word.glued ? [{ text: " ", word: undefined }, ...spans] : spans;
  });
  const spans = reordered(visual, (span) => span.text, direction);
  // Some producers name a bracket by its shape and others by its meaning: whichever opens first is right.
  for (const [opening, closing] of ["()", "[]", "{}", "«»"]) {
    const brackets = spans.filter(({ text }) => text === opening || text === closing);
    if (brackets[0]?.text !== closing || brackets.at(-1)?.text !== opening) continue;
    for (const bracket of brackets) bracket.text = bracket.text === opening ? closing : opening;
  }
  return spans;
}

/** The words of a typed line in the order in which they would stand. */
export function visualWords(line: string): string[] {
  const words = line.trim().split(/\s+/);
  return RIGHT_TO_LEFT.test(line) ? reordered(words, (word) => word, "rtl") : words;
}
