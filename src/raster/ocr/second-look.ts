/** Doubtful words are read again, alone, and with what their column implies. */
import { overlapX, padded } from "../../geometry/rect.ts";
import type { RectIndex } from "../../geometry/rect-index.ts";
import { countOf } from "../../geometry/series.ts";
import { indexOf } from "../scan/footprint.ts";
import { charactersOf } from "./characters.ts";
import { checkedAgainstInk, DISPUTED_CONFIDENCE, isFigure } from "./figures.ts";
import { confidenceOf, type ReadLine, type ReadLines, type Recognised, readAlone } from "./reader.ts";
import { CLOSE, type Setting, settingOf } from "./strips.ts";
import type { ReadWord } from "./words.ts";

const SURE_FIGURE_CONFIDENCE = 0.88;
const SURE_WORD_CONFIDENCE = 0.7;
/** Below this a line is handwriting or a picture, and no second look will help. */
const MIN_PRINT_CONFIDENCE = 0.5;
const FIGURE_ALPHABET = "0123456789.,-+()%$€£*<>";
/** Digits, and the letters that they are mistaken for. */
const FIGURE_LIKE = /^[-–~($€£]*[\d.,OoQDIlit|!SsZzBG]+[%)*]*$/;
const GROUPED = /^[-($€£]*[1-9]\d{0,2}([.,])\d{3}\)?$/;
const COLUMN_REACH_IN_ASCENTS = 14;

interface Doubt {
  line: ReadLine;
  word: ReadWord;
}

const columnOf = ({ line, word }: Doubt, words: RectIndex<ReadWord>): ReadWord[] =>
  words
    .meeting(padded(word, 0, COLUMN_REACH_IN_ASCENTS * line.ascent))
    .filter((other) => other !== word && overlapX(other, word) > 0 && /\w/.test(other.text));

/** "1.530" above "2,783" is a comma that has lost its tail, or the other way about. Either way it is in doubt. */
function settleSeparators(all: Doubt[], words: RectIndex<ReadWord>): void {
  const settled = all.flatMap((doubt) => {
    const own = GROUPED.exec(doubt.word.text)?.[1];
    if (!own) return [];
    const column = [doubt.word, ...columnOf(doubt, words)].map(({ text }) => text);
    const [commas, points] = [",", "."].map((mark) => countOf(column, (text) => GROUPED.exec(text)?.[1] === mark));
    if (!commas || !points) return [];
    const isPoint = points > 3 * commas || column.some((text) => /^\D*0\.\d{3}\D*$/.test(text));
    const mark = isPoint ? "." : ",";
    return mark === own ? [] : [{ word: doubt.word, text: doubt.word.text.replace(own, mark) }];
  });
  for (const { word, text } of settled)
    Object.assign(word, { text, confidence: Math.min(word.confidence, DISPUTED_CONFIDENCE) });
}

/** Whether the words above and below one are mostly figures. A heading has them only below. */
function standsAmongFigures(doubt: Doubt, words: RectIndex<ReadWord>): boolean {
  const { word } = doubt;
  const column = columnOf(doubt, words);
  const figures = column.filter((other) => isFigure(other.text));
  return figures.length >= Math.max(2, 0.66 * column.length) && figures.some((other) => other.top < word.top);
}

function isDoubtful({ line, word }: Doubt): boolean {
  if (/\d|^$/.test(word.text) || line.words.length <= 2) return word.confidence < SURE_FIGURE_CONFIDENCE;
  return word.confidence < SURE_WORD_CONFIDENCE && confidenceOf(line.words) > MIN_PRINT_CONFIDENCE;
}

const aloneOf = ({ line, word }: Doubt): Setting => ({ ...line, parts: word.parts });

function adoptIfSurer({ line, word }: Doubt, reading: Recognised): void {
  const checked = checkedAgainstInk({ ...word, ...reading }, line);
  if (reading.text && checked.confidence > word.confidence) Object.assign(word, checked);
}

/** Brackets that hug a short figure are read as part of its digits, so the digits are read without them. */
async function readInsideBrackets(doubts: Doubt[], read: ReadLines): Promise<void> {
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
    if (isFigure(text)) adoptIfSurer(enclosed[index].doubt, { text: `(${text})`, confidence });
  }
}

async function readAsFigures(strays: Doubt[], read: ReadLines): Promise<void> {
  for (const [index, { text }] of (await readAlone(read, strays.map(aloneOf), CLOSE, FIGURE_ALPHABET)).entries()) {
    const { line, word } = strays[index];
    const tall = countOf(charactersOf(word.parts, line), ({ shape }) => shape === "tall");
    if (!isFigure(text) || text.replace(/[-.,()]/g, "").length !== tall) continue;
    Object.assign(word, checkedAgainstInk({ ...word, text, confidence: DISPUTED_CONFIDENCE }, line));
  }
}

/** Changes the words in place. */
export async function readDoubtsAgain(lines: ReadLine[], read: ReadLines): Promise<void> {
  const all = lines.flatMap((line) => line.words.map((word): Doubt => ({ line, word })));
  const doubts = all.filter(isDoubtful);
  const readings = await readAlone(read, doubts.map(aloneOf), CLOSE);
  for (const [index, reading] of readings.entries()) adoptIfSurer(doubts[index], reading);
  await readInsideBrackets(doubts.filter(isDoubtful), read);
  const words = indexOf(all.map(({ word }) => word));
  const isStray = ({ word }: Doubt): boolean =>
    !isFigure(word.text) && word.confidence < 0.85 && (FIGURE_LIKE.test(word.text) || word.confidence < 0.3);
  await readAsFigures(
    doubts.filter((doubt) => isStray(doubt) && standsAmongFigures(doubt, words)),
    read,
  );
  settleSeparators(all, words);
}
