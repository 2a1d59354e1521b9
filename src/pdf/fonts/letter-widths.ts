/** Evidence, for a font that names none of its glyphs, that they stand where ASCII has them. */

type WidthOf = (code: number) => number;

const NARROW = "il.,";
const MIDDLING = "aenou02";
const WIDE = "mwMW";

/** With this many, and steps this clear, glyphs in any other order pass less than once in a hundred times. */
const MIN_LETTERS = 7;
const MIN_OTHER_LETTERS = 4;
const MIN_WIDTH_STEP = 1.1;

const widthsOf = (letters: string, widthOf: WidthOf): number[] =>
  [...letters].map((letter) => widthOf(letter.charCodeAt(0))).filter(Boolean);

const stepsUp = (from: number[], to: number[]): boolean =>
  from.length > 0 && to.length > 0 && Math.min(...to) >= MIN_WIDTH_STEP * Math.max(...from);

export function hasLetterWidths(widthOf: WidthOf): boolean {
  const [narrow, middling, wide] = [NARROW, MIDDLING, WIDE].map((letters) => widthsOf(letters, widthOf));
  return (
    narrow.length + middling.length + wide.length >= MIN_LETTERS && stepsUp(narrow, middling) && stepsUp(middling, wide)
  );
}

/** Less evidence will do where the codes are surely those that were typed, and only letters or signs is the question. */
export function holdsLetters(widthOf: WidthOf): boolean {
  const [narrow, others] = [`${NARROW}I`, `${MIDDLING}${WIDE}ACDEHNOR`].map((letters) => widthsOf(letters, widthOf));
  return others.length >= MIN_OTHER_LETTERS && stepsUp(narrow, others);
}

/** Tells a text font of TeX from its maths fonts, which have Greek letters and signs at the same low codes. */
export function setsProse(widthOf: WidthOf): boolean {
  const [e, f, t] = [..."eft"].map((letter) => widthOf(letter.charCodeAt(0)));
  return e > 0 && (f ? f < e : t > 0 && t < e);
}
