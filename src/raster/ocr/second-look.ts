/** Doubtful words are read again, alone, and with what their column implies. */
import { centreY, overlapX } from "../../geometry/rect.ts";
import { countOf } from "../../geometry/series.ts";
import { isFigure, withSeenPunctuation } from "./figures.ts";
import { confidenceOf, type ReadLine, type ReadLines, type ReadWord, type Recognised, readAlone } from "./reader.ts";
import { CLOSE } from "./strips.ts";

const SURE_FIGURE_CONFIDENCE = 0.88;
const SURE_WORD_CONFIDENCE = 0.5;
const FIGURE_ALPHABET = "0123456789.,-+()%$€£*/:<>";
const COLUMN_REACH_IN_ASCENTS = 14;

interface Doubt {
  line: ReadLine;
  word: ReadWord;
}

/** Whether the words that stand above and below one are mostly figures. */
function standsAmongFigures({ line, word }: Doubt, words: ReadWord[]): boolean {
  const reach = COLUMN_REACH_IN_ASCENTS * line.ascent;
  const column = words.filter((other) => other !== word && overlapX(other, word) > 0);
  const isFigureColumn = (side: ReadWord[]): boolean =>
    side.length >= 2 && countOf(side, (other) => isFigure(other.text)) >= 0.66 * side.length;
  const near = column.filter((other) => /\w/.test(other.text) && Math.abs(centreY(other) - centreY(word)) < reach);
  // A heading has figures only below it.
  return isFigureColumn(near) && near.some((other) => other.top < word.top && isFigure(other.text));
}

function readAgain(doubts: Doubt[], read: ReadLines, alphabet?: string): Promise<Recognised[]> {
  return readAlone(
    read,
    doubts.map(({ line, word }) => ({ ...line, parts: word.parts })),
    CLOSE,
    alphabet,
  );
}

function isDoubtful({ line, word }: Doubt): boolean {
  if (/\d/.test(word.text) || line.words.length <= 2) return word.confidence < SURE_FIGURE_CONFIDENCE;
  return word.confidence < SURE_WORD_CONFIDENCE && confidenceOf(line.words) > SURE_WORD_CONFIDENCE;
}

/** Changes the words in place. */
export async function readDoubtsAgain(lines: ReadLine[], read: ReadLines): Promise<void> {
  const all = lines.flatMap((line) => line.words.map((word): Doubt => ({ line, word })));
  const doubts = all.filter(isDoubtful);
  for (const [index, second] of (await readAgain(doubts, read)).entries()) {
    const { line, word } = doubts[index];
    const checked = withSeenPunctuation({ ...word, ...second }, line);
    if (second.text && checked.confidence > word.confidence) Object.assign(word, checked);
  }
  const words = all.map(({ word }) => word);
  const strays = doubts.filter(
    (doubt) => !isFigure(doubt.word.text) && doubt.word.confidence < 0.8 && standsAmongFigures(doubt, words),
  );
  for (const [index, figure] of (await readAgain(strays, read, FIGURE_ALPHABET)).entries()) {
    const { word } = strays[index];
    const isWhole = figure.text.length >= word.text.length - 1 && figure.text.length >= 0.75 * word.parts.length;
    if (isFigure(figure.text) && isWhole && figure.confidence >= word.confidence / 2)
      Object.assign(word, withSeenPunctuation({ ...word, ...figure }, strays[index].line));
  }
}
