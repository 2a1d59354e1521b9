/** Phrases re-cut into the pieces that could each be one line of one cell, and those pieces in lines. */
import { byLeft, overlapX, type Rect } from "../geometry/rect.ts";
import { shareOf } from "../geometry/series.ts";
import { MIN_GUTTER_IN_EMS } from "../page/gutters.ts";
import { markCountOf } from "../page/mark-list.ts";
import { isBullet, startsLowerCase } from "../page/patterns.ts";
import { phraseOf } from "../page/phrase.ts";
import type { Phrase, Word } from "../page/types.ts";
import { isCurrencySign, type Shape, shapeOf } from "./shape.ts";
import { areTaggedApart } from "./tags.ts";

export interface Chunk extends Phrase {
  shape: Shape;
  bold: boolean;
}

export interface Line extends Rect {
  chunks: Chunk[];
  baseline: number;
  size: number;
}

const SAME_BASELINE_IN_EMS = 0.3;
/** Scripts and their line stand no further apart than this. */
export const MAX_SCRIPT_RISE_IN_EMS = 0.55;
const MIN_GUTTER_IN_WORD_SPACES = 1.5;
const MIN_EVEN_GUTTER_IN_EMS = 0.95;
const MAX_EVEN_CELLS = 5;
const MAX_SUFFIX_GAP_IN_EMS = 1.5;
const SURE_OCR_CONFIDENCE = 0.75;
const SCRIPT_SIZE = 0.86;
const NO_WORDS: readonly Word[] = [];

export const isLeader = ({ words }: Phrase): boolean => words[0].leader;

export const isValue = (chunk: Chunk): boolean => chunk.shape !== "text";

export const isTyped = ({ words }: Phrase): boolean => words[0].typeface.monospace;

export function markCount(chunks: readonly Chunk[]): number {
  let count = 0;
  for (let i = 0; i < chunks.length; i++) count += markCountOf(chunks[i].marks);
  return count;
}

export const isUnsure = ({ words }: Chunk): boolean =>
  words[0].confidence < 1 && words.some((word) => word.confidence < SURE_OCR_CONFIDENCE);

function chunkOfPhrase(phrase: Phrase): Chunk {
  const { left, top, right, bottom, marks, words, text, baseline, size, turn, uniform, widestGap } = phrase;
  const bold = words[0].bold && words[words.length >> 1].bold;
  // Turned text has no baseline across the page; its foot is what lines up with its neighbours.
  return {
    left,
    top,
    right,
    bottom,
    marks,
    words,
    text,
    baseline: turn ? bottom : baseline,
    size,
    turn,
    uniform,
    widestGap,
    shape: shapeOf(text),
    bold,
  };
}

export const chunkOf = (words: Word[]): Chunk => chunkOfPhrase(phraseOf(words));

/** Cuts a chunk before each word that passes. */
export function cutChunk(chunk: Chunk, cutsBefore: (word: Word, previous: Word) => boolean): Chunk[] {
  const { words } = chunk;
  const pieces: Chunk[] = [];
  let start = 0;
  for (let i = 1; i < words.length; i++) {
    if (!cutsBefore(words[i], words[i - 1])) continue;
    pieces.push(chunkOf(words.slice(start, i)));
    start = i;
  }
  pieces.push(start ? chunkOf(words.slice(start)) : chunk);
  return pieces;
}

export const cutBefore = (chunk: Chunk, words: ReadonlySet<Word>): Chunk[] =>
  cutChunk(chunk, (word) => words.has(word));

/** Chinese and Japanese have no small letters, and a space that is as wide as a gutter. */
const isProseWord = ({ text, glued }: Word): boolean =>
  !glued && text.length > 1 && (startsLowerCase(text) || text.charCodeAt(0) >= 0x3000);

const areCellsOrHeadings = (words: readonly Word[]): boolean =>
  (words.length <= MAX_EVEN_CELLS && words.some(({ text }) => shapeOf(text) === "number")) ||
  shareOf(words, isProseWord) < 0.4;

function isNarrowGutter(before: Word, after: Word, { size, words }: Phrase, wordSpace: number): boolean {
  const gap = after.left - before.right;
  if (gap < MIN_GUTTER_IN_EMS * size) return false;
  if (gap > MIN_GUTTER_IN_WORD_SPACES * wordSpace) return !/\p{L}[.,:;?!]$/u.test(before.text);
  // A few words and figures at even distances look justified.
  if (gap > MIN_EVEN_GUTTER_IN_EMS * size && areCellsOrHeadings(words)) return true;
  return /\d[)%]?$/.test(before.text) && /\d/.test(after.text) && shapeOf(after.text) !== "text";
}

/**
 * The words of a phrase that follow a gutter of close-set columns. The page keeps such a phrase whole, as it may be
 * prose; a table puts the pieces together again where no column bears the cut out.
 */
export function narrowGuttersIn(phrase: Phrase): readonly Word[] {
  const { words, size, turn, uniform, widestGap } = phrase;
  if (turn || words.length < 2) return NO_WORDS;
  // Prose changes its tags too, so only a cell of a word or two is looked for.
  const mayBeTaggedApart = !uniform && words[0].tag !== words[Math.min(2, words.length - 1)].tag;
  if (widestGap < MIN_GUTTER_IN_EMS * size && !mayBeTaggedApart) return NO_WORDS;
  let narrowest = Infinity;
  for (let i = 1; i < words.length; i++)
    if (!words[i].glued) narrowest = Math.min(narrowest, words[i].left - words[i - 1].right);
  return words.filter(
    (word, i) => i > 0 && (isNarrowGutter(words[i - 1], word, phrase, narrowest) || areTaggedApart(words[i - 1], word)),
  );
}

export function chunksOf(phrases: readonly Phrase[]): Chunk[] {
  const chunks: Chunk[] = [];
  for (let i = 0; i < phrases.length; i++) {
    if (isLeader(phrases[i])) continue;
    const chunk = chunkOfPhrase(phrases[i]);
    const cuts = narrowGuttersIn(phrases[i]);
    if (cuts.length) chunks.push(...cutBefore(chunk, new Set(cuts)));
    else chunks.push(chunk);
  }
  return chunks;
}

export function chunksIn(holders: readonly { chunks: Chunk[] }[]): Chunk[] {
  const all: Chunk[] = [];
  for (let i = 0; i < holders.length; i++) {
    const { chunks } = holders[i];
    for (let j = 0; j < chunks.length; j++) all.push(chunks[j]);
  }
  return all;
}

export function lineOf(chunks: Chunk[]): Line {
  let main = chunks[chunks.length >> 1];
  let { left, top, right, bottom } = main;
  for (let i = 0; i < chunks.length; i++) {
    const chunk = chunks[i];
    if (chunk.left < left) left = chunk.left;
    if (chunk.top < top) top = chunk.top;
    if (chunk.right > right) right = chunk.right;
    if (chunk.bottom > bottom) bottom = chunk.bottom;
    if (main.size < SCRIPT_SIZE * chunk.size) main = chunk;
  }
  return { left, top, right, bottom, chunks, baseline: main.baseline, size: main.size };
}

/** Whether a line is only small text that stands just beside, and a little above or below, the text of another. */
function isScriptOf(small: Line, line: Line): boolean {
  if (
    small.size > SCRIPT_SIZE * line.size ||
    Math.abs(small.baseline - line.baseline) > MAX_SCRIPT_RISE_IN_EMS * line.size
  )
    return false;
  return small.chunks.every((script) => line.chunks.some((chunk) => Math.abs(overlapX(script, chunk)) < line.size));
}

export const asOneLine = (a: Line, b: Line): Line => lineOf(a.chunks.concat(b.chunks).sort(byLeft));

/** Chunks mostly come in order, and a sort is dear even then. */
function fromTheTop(chunks: readonly Chunk[]): readonly Chunk[] {
  for (let i = 1; i < chunks.length; i++)
    if (chunks[i].baseline < chunks[i - 1].baseline) return chunks.toSorted((a, b) => a.baseline - b.baseline);
  return chunks;
}

/** Chunks that share a baseline, from the top down and from the left. */
export function linesOf(chunks: readonly Chunk[]): Line[] {
  const sorted = fromTheTop(chunks);
  const lines: Line[] = [];
  for (let start = 0, end = 1; start < sorted.length; start = end++) {
    const limit = sorted[start].baseline + SAME_BASELINE_IN_EMS * sorted[start].size;
    let isInOrder = true;
    for (; end < sorted.length && sorted[end].baseline <= limit; end++)
      isInOrder &&= sorted[end].left >= sorted[end - 1].left;
    const level = sorted.slice(start, end);
    const line = lineOf(isInOrder ? level : level.sort(byLeft));
    const above = lines.length ? lines[lines.length - 1] : line;
    if (above.size !== line.size && (isScriptOf(above, line) || isScriptOf(line, above)))
      lines[lines.length - 1] = asOneLine(above, line);
    else lines.push(line);
  }
  return lines;
}

/** Adds what is left of a line. Text beside it, now gone, may have parted it from the rest of its row. */
export function addRemainder(lines: Line[], line: Line): void {
  const above = lines.at(-1);
  if (above && line.baseline - above.baseline < SAME_BASELINE_IN_EMS * Math.min(above.size, line.size))
    lines[lines.length - 1] = asOneLine(above, line);
  else lines.push(line);
}

/** Whether a sign stands at the left of its cell, far from its digits and so close to the figure before. */
const trailsSign = ({ words }: Chunk): boolean => words.length > 1 && isCurrencySign(words[words.length - 1].text);

function belongTogether(before: Chunk, after: Chunk): boolean {
  if (isCurrencySign(before.text)) return isValue(after);
  if (after.left - before.right > MAX_SUFFIX_GAP_IN_EMS * before.size) return false;
  const isMark =
    after.size < SCRIPT_SIZE * before.size &&
    after.baseline < before.baseline - 0.2 * before.size &&
    after.text.length < 8;
  if (isMark || (after.words[0].script && after.words.every((word) => word.script))) return true;
  return isValue(before) && /^(?:\)?%\)?|\)|±.*)$/.test(after.text);
}

function hasLooseSigns({ chunks }: Line): boolean {
  for (let i = 1; i < chunks.length; i++)
    if (trailsSign(chunks[i - 1]) || belongTogether(chunks[i - 1], chunks[i])) return true;
  return false;
}

/** Signs, brackets and note marks that are set apart from their figure go back to it. */
export function withSignsAttached(line: Line): Line {
  if (!hasLooseSigns(line)) return line;
  const signsLead = !trailsSign(line.chunks[line.chunks.length - 1]);
  const chunks: Chunk[] = [];
  const add = (chunk: Chunk): void => {
    const before = chunks.at(-1);
    if (before && belongTogether(before, chunk)) chunks[chunks.length - 1] = chunkOf(before.words.concat(chunk.words));
    else chunks.push(chunk);
  };
  for (const whole of line.chunks) {
    const sign = signsLead && trailsSign(whole) && whole.words[whole.words.length - 1];
    if (sign) cutChunk(whole, (word) => word === sign).forEach(add);
    else add(whole);
  }
  return lineOf(chunks);
}

export const startsWithBullet = ({ words }: Chunk): boolean => words[0].text.length === 1 && isBullet(words[0].text);
