/**
 * Ghostscript 10.0, when it saves a PDF again, folds the two bytes of each character into one with an OR.
 * Taken at its word, it prints "−9,615" as "29,615" and "2006–07" as "2006307".
 */
import type { Mapping } from "./mapping.ts";

const fold = (character: string): string =>
  String.fromCharCode((character.charCodeAt(0) >> 8) | (character.charCodeAt(0) & 255));

/** The lowest and highest ink of a glyph, in ems above its baseline. */
type Fits = (bottom: number, top: number) => boolean;

const isFlat: Fits = (bottom, top) => top - bottom < 0.2;
const isHigh: Fits = (bottom) => bottom > 0.36;
const isRound: Fits = (bottom, top) => bottom < 0.36 && top < 0.6;

/** Punctuation that folds to a character of quite another height. */
const TOLD_BY_HEIGHT = new Map<string, { sign: string; fits: Fits }>(
  Object.entries({ "−–—…": isFlat, "‘’“”": isHigh, "•": isRound }).flatMap(([signs, fits]) =>
    [...signs].map((sign) => [fold(sign), { sign, fits }]),
  ),
);

/** What a glyph stands for, by its name or its shape, if the text that is stated for it was folded. */
export function unfolded(stated: string, mapping: Mapping, code: number): string {
  // The letters of a ligature have their bytes swapped instead.
  if (stated.length > 1)
    return [...stated].every((unit) => !(unit.charCodeAt(0) & 255)) ? [...stated].map(fold).join("") : stated;
  const named = mapping.textOf(code);
  if (named?.length === 1 && named > "\u00ff" && named < "\ue000" && fold(named) === stated) return named;
  const suspect = TOLD_BY_HEIGHT.get(stated);
  const height = suspect && named !== stated ? mapping.heightOf?.(code) : undefined;
  return height && suspect?.fits(...height) ? suspect.sign : stated;
}
