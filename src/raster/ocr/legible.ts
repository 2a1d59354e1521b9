/** Tells what is text from what only looked like it to the engine. */
import { boundsOf, heightOf, padded, widthOf } from "../../geometry/rect.ts";
import type { RectIndex } from "../../geometry/rect-index.ts";
import { sumOf } from "../../geometry/series.ts";
import type { Component } from "../image/components.ts";
import { indexOf } from "../scan/footprint.ts";
import { CAP_HEIGHT_EMS, densityOf } from "../scan/letters.ts";
import { confidenceOf, type ReadLine } from "./reader.ts";
import type { ReadWord } from "./words.ts";

const MIN_LINE_CONFIDENCE = 0.5;
const MIN_WORD_CONFIDENCE = 0.3;
/** A few letters can be read into almost any shape. */
const MIN_ODD_SCRAP_CONFIDENCE = 0.85;

function isText(word: ReadWord, line: ReadLine, lineConfidence: number, em: number): boolean {
  // Stray dots are what is left of a leader, and bars of a rule.
  if (/^[.,|]*$/.test(word.text)) return false;
  const size = line.ascent / CAP_HEIGHT_EMS / em;
  const isScrap = sumOf(line.words, (each) => each.text.length) <= 3;
  const isOdd = size > 1.6 || size < 0.55 || !/[\p{L}\p{N}]/u.test(word.text);
  // A lone ring is a punch hole or a bullet: a zero is narrower.
  if (line.words.length === 1 && /^[0OoQ©®]$/.test(word.text) && widthOf(word) > 0.88 * heightOf(word)) return false;
  if (isScrap && isOdd) return word.confidence >= MIN_ODD_SCRAP_CONFIDENCE;
  // Separate letters of the page's usual size are print, however badly they read.
  const isPrint = size > 0.7 && size < 1.3 && Math.abs(word.parts.length - word.text.length) <= 0.25 * word.text.length;
  if (lineConfidence >= MIN_LINE_CONFIDENCE)
    return word.confidence >= MIN_WORD_CONFIDENCE || isPrint || lineConfidence > 0.7;
  return word.confidence >= (isPrint ? MIN_WORD_CONFIDENCE : 0.8) && word.text.length > 1;
}

/** A few letters in the thick of ink that is not text are a chance likeness in a picture or a pen stroke. */
function isPartOfDrawing({ words }: ReadLine, rejected: RectIndex<Component>, em: number): boolean {
  if (sumOf(words, (word) => word.text.length) > 4 || words.every((word) => word.confidence > 0.92)) return false;
  const inkOf = (parts: Component[]): number => sumOf(parts, (part) => part.pixels);
  const around = rejected.meeting(padded(boundsOf(words), 0.7 * em)).filter((part) => densityOf(part) > 0.04);
  return around.length > 2 && inkOf(around) > 1.5 * inkOf(words.flatMap((word) => word.parts));
}

export function inkBesides(lines: ReadLine[], ink: Component[]): Component[] {
  const used = new Set(lines.flatMap((line) => line.words.flatMap((word) => word.parts)));
  return ink.filter((part) => !used.has(part));
}

/** The lines with only their words that are text. `ink` is all that the page has. */
export function legibleLines(readings: ReadLine[], ink: Component[], em: number): ReadLine[] {
  const legible = readings
    .map((line) => {
      const confidence = confidenceOf(line.words);
      return { ...line, words: line.words.filter((word) => isText(word, line, confidence, em)) };
    })
    .filter((line) => line.words.length);
  const rejected = indexOf(inkBesides(legible, ink));
  return legible.filter((line) => !isPartOfDrawing(line, rejected, em));
}
