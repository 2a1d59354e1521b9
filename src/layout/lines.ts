/** Phrases to lines of text. */
import { boundsOf, byLeft, overlapY, type Rect } from "../geometry/rect.ts";
import { concatMap } from "../geometry/series.ts";
import type { Block } from "../model/block.ts";
import type { Tag } from "../model/marks.ts";
import { RIGHT_TO_LEFT } from "../page/characters.ts";
import { isCapitals } from "../page/patterns.ts";
import type { Phrase, Word } from "../page/types.ts";

/** A line of text, or a table or picture that stands among the lines. On a page that reads from the right, x is negated. */
export interface Line extends Rect {
  width: number;
  mirrored: boolean;
  /** In reading order. None for an object. */
  phrases: Phrase[];
  text: string;
  baseline: number;
  size: number;
  /** When it was painted: the id of its first mark. */
  painted: number;
  /** A word that is set as most of the line is. */
  sample: Word | undefined;
  /** Shares of its characters; not numbers for an object. */
  bold: number;
  italic: number;
  monospace: number;
  math: number;
  object: Block | undefined;
  /** The line above it, of the same paragraph, was ended on purpose. */
  afterBreak: boolean;
}

const DIRECTION_SAMPLES = 16;

export function readsFromRight(phrases: readonly Phrase[]): boolean {
  let balance = 0;
  const step = Math.ceil(phrases.length / DIRECTION_SAMPLES);
  for (let index = 0; index < phrases.length; index += step) {
    const { text, words } = phrases[index];
    balance += RIGHT_TO_LEFT.test(words[words.length >> 1].text) ? text.length : -text.length;
  }
  return balance > 0;
}

export const mirrored = ({ left, top, right, bottom }: Rect): Rect => ({ left: -right, top, right: -left, bottom });

function blankLine({ left, top, right, bottom }: Rect, phrases: Phrase[], text: string): Line {
  return {
    left,
    top,
    right,
    bottom,
    width: right - left,
    mirrored: false,
    phrases,
    text,
    baseline: bottom,
    size: 0,
    painted: -1,
    sample: undefined,
    // Starting from a whole number would change the object's shape at the first fraction, and undo optimised code.
    bold: Number.NaN,
    italic: Number.NaN,
    monospace: Number.NaN,
    math: Number.NaN,
    object: undefined,
    afterBreak: false,
  };
}

export function objectLine(rect: Rect, object: Block): Line {
  const line = blankLine(rect, [], "");
  line.object = object;
  return line;
}

function textLine(rect: Rect, phrases: Phrase[], text: string): Line {
  const line = blankLine(rect, phrases, text);
  let sample = phrases[0].words[0];
  let lead = 0;
  let total = 0;
  let bold = 0;
  let italic = 0;
  let monospace = 0;
  let math = 0;
  // Small capitals are often the same font at a smaller size.
  let largest = 0;
  for (let p = 0; p < phrases.length; p++) {
    const { words, uniform, text: whole } = phrases[p];
    const count = uniform ? 1 : words.length;
    for (let w = 0; w < count; w++) {
      const word = words[w];
      if (word.script || word.leader) continue;
      const { typeface } = word;
      const weight = uniform ? whole.length - (words.length - 1) : word.text.length;
      total += weight;
      if (word.size > largest) largest = word.size;
      if (word.bold) bold += weight;
      if (typeface.italic) italic += weight;
      if (typeface.monospace) monospace += weight;
      if (typeface.math) math += weight;
      // A running majority vote finds the commonest style without a tally.
      lead +=
        typeface === sample.typeface && word.size === sample.size && word.colour === sample.colour ? weight : -weight;
      if (lead < 0) {
        sample = word;
        lead = -lead;
      }
    }
  }
  total ||= 1;
  line.bold = bold / total;
  line.italic = italic / total;
  line.monospace = monospace / total;
  line.math = math / total;
  line.sample = sample;
  line.size = largest > sample.size && largest < 1.45 * sample.size && isCapitals(text) ? largest : sample.size;
  line.baseline = sample.baseline;
  line.painted = phrases[0].words[0].marks[0] ?? -1;
  return line;
}

export function phraseLine(phrase: Phrase, fromRight: boolean): Line {
  if (!fromRight) return textLine(phrase, [phrase], phrase.text);
  const line = textLine(mirrored(phrase), [phrase], phrase.text.split(" ").reverse().join(" "));
  line.mirrored = true;
  return line;
}

/** Parts of one line, given in reading order, as one. */
export function joinLines(parts: readonly Line[]): Line {
  if (parts.length === 1) return parts[0];
  const phrases = concatMap(parts, (part) => part.phrases);
  const line = textLine(boundsOf(parts), phrases, parts.map((part) => part.text).join(" "));
  line.mirrored = parts[0].mirrored;
  return line;
}

/** Its phrases as they stand from the left. */
export const phrasesOf = ({ phrases }: Line): Phrase[] => (phrases.length > 1 ? phrases.toSorted(byLeft) : phrases);

/** Its words as they stand from the left. */
export const wordsOf = (line: Line): Word[] =>
  line.phrases.length === 1 ? line.phrases[0].words : concatMap(phrasesOf(line), (phrase) => phrase.words);

const isLevel = (a: Line, b: Line): boolean =>
  a.top < b.bottom &&
  !a.object &&
  !b.object &&
  overlapY(a, b) > 0.55 * Math.min(a.size, b.size) &&
  Math.max(a.size, b.size) < 2.5 * Math.min(a.size, b.size);

const byLevel = (a: Line, b: Line): number => (a.object ? a.top : a.baseline) - (b.object ? b.top : b.baseline);

/** Lines that stand level with each other, from the top, each row in reading order. */
export function rowsOf(lines: readonly Line[]): Line[][] {
  const rows: Line[][] = [];
  let longest: Line | undefined;
  const sorted = lines.toSorted(byLevel);
  for (let index = 0; index < sorted.length; index++) {
    const line = sorted[index];
    if (longest && isLevel(line, longest)) {
      rows[rows.length - 1].push(line);
      if (line.text.length > longest.text.length) longest = line;
    } else {
      rows.push([line]);
      longest = line;
    }
  }
  if (rows.length < lines.length) for (const row of rows) if (row.length > 1) row.sort(byLeft);
  return rows;
}

export const isRecognised = ({ sample }: Line): boolean => sample !== undefined && sample.confidence < 1;

const MAX_MARKS_BETWEEN = 200;

/** So much was painted between them that they are hardly parts of one line. */
export const isPaintedApart = (a: Line, b: Line): boolean => Math.abs(a.painted - b.painted) > MAX_MARKS_BETWEEN;

export const isLeader = (phrase: Phrase): boolean => phrase.words[0].leader;

const BLOCK_ROLE = /^(?:P|H[1-6]?|Title|LI|Caption|BlockQuote|Note|FENote|TOCI|TD|TH)$/;

/** The paragraph, heading or the like that the PDF's tags put a line in. */
export function blockTagOf({ sample }: Line): Tag | undefined {
  let tag = sample?.tag;
  while (tag && !BLOCK_ROLE.test(tag.role)) tag = tag.parent;
  return tag;
}
