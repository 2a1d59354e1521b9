/** A second opinion on what the engine read: how it read the characters of the same look elsewhere on the page. */
import { shareOf } from "../../geometry/series.ts";
import { charactersOf, fitsCharacters } from "./characters.ts";
import { dispute, isFigure } from "./figures.ts";
import type { ReadLine } from "./reader.ts";
import type { TypeCase } from "./type-case.ts";
import { type ReadWord, SURE_CONFIDENCE } from "./words.ts";

const MIN_FIGURES_TO_JUDGE_PRINT = 12;
/** A figure that nothing bears out loses this much confidence on a page where no figure was sure. */
const POOR_PRINT_PENALTY = 0.5;
const MIN_TRUSTED_CONFIDENCE = 0.75;
/** Even clean print leaves this share of its figures unsure. */
const USUAL_UNSURE_SHARE = 0.1;

const isDigit = (text: string | undefined): text is string => text !== undefined && /^\d$/.test(text);

/** The word as the looks of its characters would have it, and whether they bear out every digit. */
function byLooks(word: ReadWord, line: ReadLine, typeCase: TypeCase): { text: string; isBorneOut: boolean } {
  const characters = charactersOf(word.parts, line);
  const known = characters.map((character) => typeCase.identify(character, line));
  const read = [...word.text];
  if (!fitsCharacters(read, characters, line)) {
    const spelt = known.every(Boolean) ? known.join("") : "";
    return { text: isFigure(spelt) && spelt.length > 1 ? spelt : word.text, isBorneOut: false };
  }
  // A typewriter's l and O may be its 1 and 0, and among capitals there may be no other letter of the same look.
  const mayBeDigit = /\d/.test(word.text) ? /[^lIO]/ : /[^l\p{Lu}]/u;
  const isOpen = (each: string): boolean =>
    isDigit(each) || (word.confidence < SURE_CONFIDENCE && mayBeDigit.test(each));
  const text = read.map((each, index) => (isDigit(known[index]) && isOpen(each) ? known[index] : each)).join("");
  return { text, isBorneOut: read.every((each, index) => !isDigit(each) || each === known[index]) };
}

/** The share of a page's figures that the engine was not sure of. */
export function unsureShareOf(lines: ReadLine[]): number {
  const figures = lines
    .flatMap((line) => line.words)
    .filter(({ text }) => /\d\d/.test(text) && !/\p{L}{2}/u.test(text));
  if (figures.length < MIN_FIGURES_TO_JUDGE_PRINT) return 0;
  return shareOf(figures, (word) => word.confidence < SURE_CONFIDENCE);
}

/** Changes the words in place. The engine is far too sure of itself on poor print, which `unsureShare` shows. */
export function proofread(lines: ReadLine[], typeCase: TypeCase, unsureShare: number): void {
  const penalty = POOR_PRINT_PENALTY * Math.max(0, unsureShare - USUAL_UNSURE_SHARE);
  for (const line of lines.filter(({ turn }) => turn === 0)) {
    for (const word of line.words) {
      if (!/\d/.test(word.text) && word.confidence >= SURE_CONFIDENCE) continue;
      const { text, isBorneOut } = byLooks(word, line, typeCase);
      if (text !== word.text) {
        word.confidence = 1;
        dispute(word, text);
      } else if (!isBorneOut && /\d/.test(text) && word.confidence - penalty < MIN_TRUSTED_CONFIDENCE) dispute(word);
    }
  }
}
