/**
 * A spreadsheet prints a flush-right figure hard against the flush-left words of the next column. No gutter parts
 * them, but the words start at the same stop in every row. Narrow columns of figures stand as close.
 */
import { overlapX } from "../geometry/rect.ts";
import { clusterBy, concatMap, countOf, shareOf } from "../geometry/series.ts";
import { markCountOf } from "../page/mark-list.ts";
import type { Phrase, Word } from "../page/types.ts";
import {
  type Chunk,
  chunkOf,
  chunksOf,
  cutBefore,
  cutChunk,
  isTyped,
  type Line,
  lineOf,
  linesOf,
  MAX_SCRIPT_RISE_IN_EMS,
  narrowGuttersIn,
  withSignsAttached,
} from "./chunks.ts";
import { figureCount, stepInEms } from "./lines.ts";
import { isListMarker, shapeOf } from "./shape.ts";

const MAX_VALUE_WORDS = 3;
const MAX_HEADING_STEP_IN_EMS = 2;
const MIN_SHARE_OF_COLUMN = 0.7;
const SAME_STOP_IN_EMS = 0.05;
/** The padding of two cells, which is less than a word space. */
const MAX_PADDING_IN_EMS = 0.45;
/** How far above and below its first and last figure a stop holds, for headings and rows with no figure. */
const REACH_IN_EMS = 8;

/** Words, a lone dash, or a figure that is not just the next three digits of the one before. */
const STARTS_CELL = /^(?:\p{L}|\d{4}|[-–—]$)/u;
const DASH = /^[-–—]$/;
const FIGURE = /^[-−$€£]{0,2}\d[\d.,]*%?$/;
/** It has decimals or a sign after it, and is no group of thousands. */
const WHOLE_FIGURE = /^[-−$€£]{0,2}(?:\d\d?|\d{4,})(?:(?:,\d{3})*[.,]\d+%?|%)$/;

/** The place in a chunk where a value ends and words begin. */
interface Seam {
  value: Chunk;
  word: Word;
}

/** A word's marks include the spaces that were typed after it. */
const isUnspaced = (before: Word, after: Word): boolean =>
  !after.glued &&
  after.confidence === 1 &&
  markCountOf(before.marks) <= before.text.length &&
  after.left - before.right < MAX_PADDING_IN_EMS * after.size;

const opensWithFigure = ({ words, turn }: Phrase): boolean =>
  words.length > 1 && !turn && /^[-−($€£]?\d/.test(words[0].text);

/** The figures that follow another with no space typed between them, where the two cannot be one number. */
function abuttingFigures({ words }: Phrase): Word[] {
  return words.filter((word, index) => {
    const before = words[index - 1];
    if (!before || !isUnspaced(before, word) || !FIGURE.test(before.text) || !FIGURE.test(word.text)) return false;
    return WHOLE_FIGURE.test(word.text) || before.text.endsWith("%");
  });
}

function cutBetweenFigures(chunks: Chunk[], figures: Chunk[]): Chunk[] {
  const cuts = concatMap(figures, abuttingFigures);
  if (!cuts.length) return chunks;
  const words = new Set(cuts);
  return concatMap(chunks, (chunk) => cutBefore(chunk, words));
}

function seamOf({ words }: Chunk): Seam | undefined {
  for (let index = 1; index <= MAX_VALUE_WORDS && index < words.length; index++) {
    if (!isUnspaced(words[index - 1], words[index]) || !STARTS_CELL.test(words[index].text)) continue;
    const isRange = DASH.test(words[index].text) && FIGURE.test(words[index + 1]?.text ?? "");
    if (isRange) return undefined;
    const value = chunkOf(words.slice(0, index));
    return value.shape === "text" ? undefined : { value, word: words[index] };
  }
  return undefined;
}

/** A figure and its unit line up too, where no spaces are typed; but units are short, and few. */
function partsCells(seams: Seam[], around: Chunk[]): boolean {
  const { left: x, size } = seams[0].word;
  const starts = countOf(around, (chunk) => Math.abs(chunk.left - x) < SAME_STOP_IN_EMS * size);
  const crossings = countOf(around, (chunk) => chunk.left < x - 1 && chunk.right > x);
  if (seams.length + starts < 2 || seams.length + starts < MIN_SHARE_OF_COLUMN * (crossings + starts)) return false;
  const isTight = seams.every(({ value, word }) => word.left - value.right < 0.22 * size);
  const areWords = shareOf(seams, ({ word }) => word.text.length > 3 || /^[\p{Lu}–—-]/u.test(word.text)) > 0.3;
  return [isTight, areWords, starts > 0].filter(Boolean).length >= 2;
}

function cutAtStops(chunks: Chunk[], figures: Chunk[]): Chunk[] {
  const seams = figures.map(seamOf).filter((seam) => !!seam);
  if (!seams.length) return chunks;
  const cuts = new Set<Word>();
  for (const stop of clusterBy(seams, ({ word }) => word.left, SAME_STOP_IN_EMS * seams[0].word.size)) {
    const { left, size } = stop[0].word;
    const baselines = stop.map(({ word }) => word.baseline);
    const [top, bottom] = [Math.min(...baselines), Math.max(...baselines)];
    const within = (reach: number): Chunk[] =>
      chunks.filter(({ baseline }) => baseline > top - reach * size && baseline < bottom + reach * size);
    if (!partsCells(stop, within(2))) continue;
    for (const { words } of within(REACH_IN_EMS)) {
      const word = words.find(
        (word, index) =>
          index > 0 && Math.abs(word.left - left) < SAME_STOP_IN_EMS * size && isUnspaced(words[index - 1], word),
      );
      if (word) cuts.add(word);
    }
  }
  return cuts.size ? concatMap(chunks, (chunk) => cutBefore(chunk, cuts)) : chunks;
}

/** Headings with only a space between them are told apart by ending where the figures under them do. */
function cutOverFigures(line: Line, index: number, lines: readonly Line[]): Line {
  const below = lines.at(index + 1);
  if (!below || below.chunks.length <= Math.max(2, line.chunks.length) || figureCount(below) < 2) return line;
  if (stepInEms(line, below) > MAX_HEADING_STEP_IN_EMS) return line;
  const chunks = concatMap(line.chunks, (chunk) => {
    const endsWith = (cell: Chunk, word: Word): boolean =>
      Math.abs(cell.right - word.right) < SAME_STOP_IN_EMS * chunk.size;
    const cells = below.chunks.filter((cell) => overlapX(cell, chunk) > 0);
    const ended = cells.filter((cell) => chunk.words.some((word) => endsWith(cell, word)));
    // In proportional type, two words may end there by chance.
    const least = isTyped(chunk) ? 2 : 3;
    if (ended.length < Math.max(least, 0.75 * cells.length) || chunk.shape !== "text") return [chunk];
    return cutChunk(chunk, (word, previous) => !word.glued && ended.some((cell) => endsWith(cell, previous)));
  });
  return chunks.length > line.chunks.length ? lineOf(chunks) : line;
}

/** Whether so many lines of phrases in page order could be cut into cells. Those of prose and of lists cannot. */
export function mayHaveCells(phrases: readonly Phrase[], lines: number): boolean {
  let found = 0;
  let lastBaseline = -Infinity;
  for (let i = 0; i < phrases.length && found < lines; i++) {
    const phrase = phrases[i];
    if (phrase.baseline === lastBaseline && !phrase.turn) continue;
    const before = phrases[i && i - 1];
    const isBeside =
      i > 0 &&
      phrase.baseline - before.baseline <= MAX_SCRIPT_RISE_IN_EMS * Math.max(before.size, phrase.size) &&
      !(isListMarker(before.text) && shapeOf(phrase.text) === "text");
    if (!isBeside && !phrase.turn && !narrowGuttersIn(phrase).length && !opensWithFigure(phrase)) continue;
    found++;
    lastBaseline = phrase.baseline;
  }
  return found >= lines;
}

/** Phrases as lines of the pieces that could each be one line of a cell. */
export function cellLinesOf(phrases: readonly Phrase[]): Line[] {
  const whole = chunksOf(phrases);
  const figures = whole.filter(opensWithFigure);
  const parted = cutBetweenFigures(whole, figures);
  const chunks = cutAtStops(parted, parted === whole ? figures : parted.filter(opensWithFigure));
  return linesOf(chunks).map(withSignsAttached).map(cutOverFigures);
}
