/** Doubtful words are read again, alone, and with what their column implies. */
import { countOf } from "../../geometry/series.ts";
import { charactersOf } from "./characters.ts";
import { type Entry, figuresAround } from "./columns.ts";
import { checkedAgainstInk, DISPUTED_CONFIDENCE, dispute, isFigure } from "./figures.ts";
import { confidenceOf, type ReadLines, type Recognised, readAlone } from "./reader.ts";
import { CLOSE, type Setting, settingOf } from "./strips.ts";
import { SURE_CONFIDENCE } from "./words.ts";

const CLEAR_LEAD = 0.25;
const SURE_WORD_CONFIDENCE = 0.7;
/** Below this a line is handwriting or a picture, and no second look will help. */
const MIN_PRINT_CONFIDENCE = 0.5;
const FIGURE_ALPHABET = "0123456789.,-+()%$€£*<>";
/** Digits, and the letters that they are mistaken for. */
const FIGURE_LIKE = /^[-–~($€£]*[\d.,OoQDIlit|!SsZzBG]+[%)*]*$/;

function isDoubtful({ line, word }: Entry): boolean {
  if (/\d|^$/.test(word.text) || line.words.length <= 2) return word.confidence < SURE_CONFIDENCE;
  return word.confidence < SURE_WORD_CONFIDENCE && confidenceOf(line.words) > MIN_PRINT_CONFIDENCE;
}

/** A word that is no figure, but could be a misread one. */
function mayBeFigure({ word: { text, confidence } }: Entry): boolean {
  if (isFigure(text) || /^[-–—•█☐☒]+$/.test(text)) return false;
  return FIGURE_LIKE.test(text) || confidence < SURE_CONFIDENCE || /^[A-Z]\d*$/.test(text);
}

const aloneOf = ({ line, word }: Entry): Setting => ({ ...line, parts: word.parts });

/** Two readings that differ in a digit leave a doubt, unless one is far surer. */
function adoptIfSurer({ line, word }: Entry, reading: Recognised): void {
  if (!reading.text) return;
  const checked = checkedAgainstInk({ ...word, ...reading }, line);
  const digitsOf = (text: string): string => text.replace(/\D/g, "");
  const isContested =
    /\d/.test(word.text) &&
    digitsOf(checked.text) !== digitsOf(word.text) &&
    Math.abs(checked.confidence - word.confidence) < CLEAR_LEAD;
  if (checked.confidence > word.confidence) Object.assign(word, checked);
  if (isContested) dispute(word);
}

/** Brackets that hug a short figure are read as part of its digits, so the digits are read without them. */
async function readInsideBrackets(doubts: Entry[], read: ReadLines): Promise<void> {
  const enclosed = doubts.flatMap((doubt) => {
    const characters = doubt.line.turn ? [] : charactersOf(doubt.word.parts, doubt.line);
    const inside = characters.slice(1, -1).flatMap(({ parts }) => parts);
    const isEnclosed = inside.length && characters[0].shape === "(" && characters.at(-1)?.shape === ")";
    return isEnclosed ? [{ doubt, setting: settingOf(inside, 0) }] : [];
  });
  const readings = await readAlone(
    read,
    enclosed.map(({ setting }) => setting),
    CLOSE,
  );
  for (const [index, { text, confidence }] of readings.entries()) {
    if (isFigure(text) && !/[()]/.test(text)) adoptIfSurer(enclosed[index].doubt, { text: `(${text})`, confidence });
  }
}

async function readAsFigures(strays: Entry[], read: ReadLines): Promise<void> {
  for (const [index, { text }] of (await readAlone(read, strays.map(aloneOf), CLOSE, FIGURE_ALPHABET)).entries()) {
    const { line, word } = strays[index];
    const tall = countOf(charactersOf(word.parts, line), ({ shape }) => shape === "tall");
    if (!isFigure(text) || text.replace(/[-.,()]/g, "").length !== tall) continue;
    Object.assign(word, checkedAgainstInk({ ...word, text, confidence: DISPUTED_CONFIDENCE }, line));
  }
}

/** Changes the words in place. */
export async function readDoubtsAgain(entries: Entry[], read: ReadLines): Promise<void> {
  const doubts = entries.filter(isDoubtful);
  const readings = await readAlone(read, doubts.map(aloneOf), CLOSE);
  for (const [index, reading] of readings.entries()) adoptIfSurer(doubts[index], reading);
  await readInsideBrackets(doubts.filter(isDoubtful), read);
  const strays = entries.filter((entry) => mayBeFigure(entry) && figuresAround(entry).length);
  const isLikely = ({ word }: Entry): boolean => FIGURE_LIKE.test(word.text) || word.confidence < 0.3;
  await readAsFigures(strays.filter(isLikely), read);
  for (const { word } of strays) dispute(word);
}
