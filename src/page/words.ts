/** A line's stretches to words. */
import type { TextRun } from "../model/marks.ts";
import { logicalWord } from "./bidi.ts";
import {
  FILLER,
  isUnspaced,
  lastCode,
  plainText,
  REVERSED,
  RIGHT_TO_LEFT,
  SPACE,
  UNUSUAL,
  UPRIGHT,
} from "./characters.ts";
import type { Lettering } from "./lettering.ts";
import { markScripts } from "./scripts.ts";
import { MAX_MARK_ADVANCE_IN_EMS, MIN_CLEAR_SPACE_IN_EMS, markRange, type Stretch } from "./stretches.ts";
import type { Suppressed } from "./suppressed.ts";
import type { Word } from "./types.ts";
import { wordOf } from "./word.ts";

/** A space glyph that is kerned away to less than this is no space. */
const MIN_TYPED_SPACE_IN_EMS = 0.04;
const MAX_STEP_IN_EMS = 0.08;
/** This many of one filler character in a row are cut from the word that they touch. */
const MIN_FILLER_LENGTH = 4;

function haveOneStyle(a: Word, b: Word): boolean {
  return (
    Math.abs(a.baseline - b.baseline) <= MAX_STEP_IN_EMS * a.size &&
    Math.abs(a.size - b.size) < 0.05 * a.size &&
    a.colour === b.colour &&
    a.bold === b.bold &&
    a.typeface.italic === b.typeface.italic &&
    a.typeface.monospace === b.typeface.monospace &&
    a.typeface.math === b.typeface.math
  );
}

function startsFiller({ text, kinds }: Lettering, glyph: number): boolean {
  if (!(kinds[glyph] & FILLER) || glyph + MIN_FILLER_LENGTH > text.length) return false;
  for (let i = 1; i < MIN_FILLER_LENGTH; i++) if (text[glyph + i] !== text[glyph]) return false;
  return true;
}

/** Whether a leader or a typed border begins or ends between two glyphs that touch. A corner stays in its border. */
function isFillerEdge(lettering: Lettering, before: number, after: number): boolean {
  const { text, kinds } = lettering;
  if ((kinds[before] | kinds[after]) & UPRIGHT) return true;
  if (text[before] === text[after] || (kinds[before] & kinds[after] & FILLER && isCorner(text[before] + text[after])))
    return false;
  const runStart = before - MIN_FILLER_LENGTH + 1;
  return startsFiller(lettering, after) || (runStart >= 0 && startsFiller(lettering, runStart));
}

const isCorner = (pair: string): boolean => /[+┌-╬]/.test(pair);

/** Where the word that starts at glyph `start` of a stretch ends, before any space. */
function wordEnd(lettering: Lettering, { run, end, maxLetterGap }: Stretch, start: number): number {
  const { x, advance, kinds } = lettering;
  let last = start;
  let right = x[start] + advance[start];
  for (let glyph = start + 1; glyph < end; glyph++) {
    const kind = kinds[glyph];
    if (kind & SPACE) return glyph;
    if (advance[glyph] < MAX_MARK_ADVANCE_IN_EMS * run.size) continue;
    if (x[glyph] - right > maxLetterGap) return glyph;
    if ((kind | kinds[last]) & (FILLER | UPRIGHT) && isFillerEdge(lettering, last, glyph)) return glyph;
    last = glyph;
    right = x[glyph] + advance[glyph];
  }
  return end;
}

/** Gathers glyphs into words, one line after another. */
export class WordCutter {
  /** Whether some word of the last line starts with a character that leaders and typed borders are made of. */
  sawFiller = false;
  /** The letter-spacing of the words that have some, in points. */
  readonly tracking = new Map<Word, number>();
  private readonly lettering: Lettering;
  private readonly suppressed: Suppressed;
  /** The glyphs of each word whose text needs more than joining, for a line that has such words. */
  private readonly glyphs = new Map<Word, number[]>();
  private lastGlyph = 0;

  constructor(lettering: Lettering, suppressed: Suppressed) {
    this.lettering = lettering;
    this.suppressed = suppressed;
  }

  wordsOf(line: readonly Stretch[]): Word[] {
    const words: Word[] = [];
    this.sawFiller = false;
    for (let i = 0; i < line.length; i++) this.addStretch(line[i], words);
    const finished = this.glyphs.size ? this.withPlainText(words) : words;
    if (line.length > 1) markScripts(finished);
    return finished;
  }

  private addStretch(stretch: Stretch, words: Word[]): void {
    const { x, y, advance, text, kinds, hasRightToLeft } = this.lettering;
    const { run, extras } = stretch;
    for (let start = stretch.start, next = start; start < stretch.end; start = next) {
      const end = wordEnd(this.lettering, stretch, start);
      let letters = text[start];
      let allKinds = kinds[start];
      let right = x[start] + advance[start];
      for (let glyph = start + 1; glyph < end; glyph++) {
        letters += text[glyph];
        allKinds |= kinds[glyph];
        right = Math.max(right, x[glyph] + advance[glyph]);
      }
      for (next = end; next < stretch.end && kinds[next] & SPACE; ) next++;
      const word = wordOf(run, letters, x[start], right, y[start], markRange(run, start, next));
      word.bold ||= stretch.overprinted;
      if (kinds[start] & (FILLER | UPRIGHT)) this.sawFiller = true;
      const isPlainlyApart =
        !words.length ||
        (start > stretch.start &&
          !(allKinds & UNUSUAL) &&
          x[start] - words[words.length - 1].right > stretch.maxLetterGap);
      if (isPlainlyApart || !this.joinsLast(words[words.length - 1], word, stretch, start)) words.push(word);
      if (allKinds & UNUSUAL || hasRightToLeft) this.noteGlyphs(words[words.length - 1], start, end);
      if (stretch.tracking) this.tracking.set(words[words.length - 1], stretch.tracking);
      this.lastGlyph = end - 1;
    }
    if (extras) for (const mark of extras) words[words.length - 1].marks.push(mark);
  }

  /** Whether a space glyph was painted into the gap before glyph `start`. */
  private hasTypedSpace(last: Word, word: Word, run: TextRun, start: number): boolean {
    const { x, kinds } = this.lettering;
    const after = this.lastGlyph + 1;
    // The words of an OCR layer are stretched to fit the scan, and often touch.
    if (!run.opacity && after < start) return (kinds[after] & SPACE) !== 0;
    if (word.left - last.right <= MIN_TYPED_SPACE_IN_EMS * word.size) return false;
    const fills = (glyph: number): boolean =>
      glyph >= 0 &&
      glyph < kinds.length &&
      (kinds[glyph] & SPACE) !== 0 &&
      x[glyph] > last.left &&
      x[glyph] < word.left;
    return fills(after) || fills(start - 1);
  }

  /** Adds the word to the last one if nothing parts them; if only their style does, it is glued to it. */
  private joinsLast(last: Word, word: Word, stretch: Stretch, start: number): boolean {
    const isFirst = start === stretch.start;
    if ((isFirst && stretch.collides) || this.hasTypedSpace(last, word, stretch.run, start)) return false;
    // Word processors put the space after a Latin word in a right-to-left line on its other side.
    if (isFirst && this.lettering.kinds[this.lastGlyph] & REVERSED && /^[a-z]/i.test(word.text)) return false;
    const maxGap =
      word.confidence < 1 || !isFirst
        ? stretch.maxLetterGap
        : Math.max(stretch.maxLetterGap, MIN_CLEAR_SPACE_IN_EMS * last.size);
    if (word.left - last.right > maxGap) {
      word.glued = isUnspaced(word.text.charCodeAt(0)) && isUnspaced(lastCode(last.text));
      return false;
    }
    if (isFillerEdge(this.lettering, this.lastGlyph, start) || !haveOneStyle(last, word)) {
      word.glued = true;
      return false;
    }
    last.text += word.text;
    last.right = Math.max(last.right, word.right);
    for (const mark of word.marks) last.marks.push(mark);
    return true;
  }

  private noteGlyphs(word: Word, start: number, end: number): void {
    const glyphs = this.glyphs.get(word) ?? [];
    for (let glyph = start; glyph < end; glyph++) glyphs.push(glyph);
    this.glyphs.set(word, glyphs);
  }

  /** Puts unusual words in logical order and plain characters, and drops those that turn out to have no text. */
  private withPlainText(words: Word[]): Word[] {
    for (const [word, glyphs] of this.glyphs) {
      const isVisual = word.confidence === 1 && RIGHT_TO_LEFT.test(word.text);
      word.text = plainText(isVisual ? logicalWord(this.lettering, glyphs) : word.text);
    }
    this.glyphs.clear();
    return words.filter((word, i) => {
      if (word.text) return true;
      // Its letters were given with an earlier glyph, or it has none.
      this.suppressed.add("duplicate", word, word.marks);
      if (i + 1 < words.length) words[i + 1].glued &&= word.glued;
      return false;
    });
  }
}
