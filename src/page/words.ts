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
  SPELT,
  UNUSUAL,
  UPRIGHT,
} from "./characters.ts";
import type { Lettering } from "./lettering.ts";
import { addMarks, markRange } from "./mark-list.ts";
import type { PlainWording } from "./phrase.ts";
import { markScripts } from "./scripts.ts";
import { MAX_MARK_ADVANCE_IN_EMS, MIN_CLEAR_SPACE_IN_EMS, marksOf, type Stretch } from "./stretches.ts";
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

function spelt({ text }: Lettering, start: number, end: number): string {
  let letters = text[start];
  for (let glyph = start + 1; glyph < end; glyph++) letters += text[glyph];
  return letters;
}

const isCorner = (pair: string): boolean => /[+┌-╬]/.test(pair);

/** Everything along one baseline, as words. */
export interface WordLine {
  words: Word[];
  /** For several words that are set alike and were typed just as they read. */
  plain: PlainWording | undefined;
  /** Some word starts with a character that leaders and typed borders are made of. */
  hasFiller: boolean;
}

/** Gathers glyphs into words, one line after another. */
export class WordCutter {
  /** The letter-spacing of the words that have some, in points. */
  readonly tracking = new Map<Word, number>();
  private readonly lettering: Lettering;
  private readonly suppressed: Suppressed;
  /** The glyphs of each word whose text needs more than joining, for a line that has such words. */
  private readonly glyphs = new Map<Word, number[]>();
  /** Of the word that was cut last: where its letters end, where the spaces after it end, and its glyphs' flags. */
  private end = 0;
  private next = 0;
  private kinds = 0;

  constructor(lettering: Lettering, suppressed: Suppressed) {
    this.lettering = lettering;
    this.suppressed = suppressed;
  }

  lineOf(stretches: readonly Stretch[]): WordLine {
    const line: WordLine = { words: [], plain: undefined, hasFiller: false };
    let isPlain = stretches.length === 1;
    let hasSizes = false;
    for (let i = 0; i < stretches.length; i++) {
      isPlain = this.addStretch(stretches[i], line) && isPlain;
      hasSizes ||= stretches[i].run.size !== stretches[0].run.size;
    }
    if (isPlain && !line.hasFiller && line.words.length > 1)
      line.plain = { text: this.lettering.ascii.slice(stretches[0].start, this.end), marks: marksOf(stretches[0]) };
    if (this.glyphs.size) line.words = this.withPlainText(line.words);
    if (hasSizes) markScripts(line.words);
    return line;
  }

  /** Returns whether the stretch is ASCII words with one typed space between each two. */
  private addStretch(stretch: Stretch, line: WordLine): boolean {
    const { kinds, hasRightToLeft } = this.lettering;
    const { words } = line;
    const isSpecial = hasRightToLeft || stretch.tracking !== 0;
    let isPlain = true;
    for (let start = stretch.start; start < stretch.end; start = this.next) {
      const lastGlyph = this.end - 1;
      const word = this.wordAt(stretch, start);
      if (kinds[start] & (FILLER | UPRIGHT)) line.hasFiller = true;
      const isInner = start > stretch.start;
      const isApart = isInner
        ? !(this.kinds & UNUSUAL) && word.left - words[words.length - 1].right > stretch.maxLetterGap
        : words.length === 0;
      if (isApart || !this.joinsLast(words[words.length - 1], word, stretch, lastGlyph, start)) words.push(word);
      if (isSpecial || this.kinds & UNUSUAL) this.noteSpecial(words[words.length - 1], stretch, start);
      isPlain &&=
        isApart && !(this.kinds & SPELT) && (!isInner || (start === lastGlyph + 2 && kinds[start - 1] === SPACE));
    }
    if (stretch.extras) addMarks(words[words.length - 1].marks, stretch.extras);
    return isPlain;
  }

  /** Cuts the word that starts at glyph `start` of a stretch. */
  private wordAt(stretch: Stretch, start: number): Word {
    const { lettering } = this;
    const { x, y, advance, kinds } = lettering;
    const { run, end: limit, maxLetterGap } = stretch;
    const maxMarkAdvance = MAX_MARK_ADVANCE_IN_EMS * run.size;
    let last = start;
    let lastKind = kinds[start];
    let allKinds = lastKind;
    let pen = x[start] + advance[start];
    let right = pen;
    let end = start + 1;
    for (; end < limit; end++) {
      const kind = kinds[end];
      if (kind & SPACE) break;
      const left = x[end];
      const width = advance[end];
      if (width >= maxMarkAdvance) {
        if (left - pen > maxLetterGap) break;
        if ((kind | lastKind) & (FILLER | UPRIGHT) && isFillerEdge(lettering, last, end)) break;
        last = end;
        lastKind = kind;
        pen = left + width;
      }
      allKinds |= kind;
      if (left + width > right) right = left + width;
    }
    let next = end;
    while (next < limit && kinds[next] & SPACE) next++;
    this.end = end;
    this.next = next;
    this.kinds = allKinds;
    const text = allKinds & SPELT ? spelt(lettering, start, end) : lettering.ascii.slice(start, end);
    const word = wordOf(
      run,
      text,
      x[start],
      right,
      y[start],
      markRange(run.firstMark + start - run.start, next - start),
    );
    word.bold ||= stretch.overprinted;
    return word;
  }

  /** Whether a space glyph was painted into the gap between glyphs `after` and `start`. */
  private hasTypedSpace(last: Word, word: Word, run: TextRun, after: number, start: number): boolean {
    const { x, kinds } = this.lettering;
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
  private joinsLast(last: Word, word: Word, stretch: Stretch, lastGlyph: number, start: number): boolean {
    const isFirst = start === stretch.start;
    if ((isFirst && stretch.collides) || this.hasTypedSpace(last, word, stretch.run, lastGlyph + 1, start))
      return false;
    // Word processors put the space after a Latin word in a right-to-left line on its other side.
    if (isFirst && this.lettering.kinds[lastGlyph] & REVERSED && /^[a-z]/i.test(word.text)) return false;
    const maxGap =
      word.confidence < 1 || !isFirst
        ? stretch.maxLetterGap
        : Math.max(stretch.maxLetterGap, MIN_CLEAR_SPACE_IN_EMS * last.size);
    if (word.left - last.right > maxGap) {
      word.glued = isUnspaced(word.text.charCodeAt(0)) && isUnspaced(lastCode(last.text));
      return false;
    }
    if (isFillerEdge(this.lettering, lastGlyph, start) || !haveOneStyle(last, word)) {
      word.glued = true;
      return false;
    }
    last.text += word.text;
    last.right = Math.max(last.right, word.right);
    addMarks(last.marks, word.marks);
    return true;
  }

  /** Keeps what is needed later of the word that was cut last, which is now part of `word`. */
  private noteSpecial(word: Word, { tracking }: Stretch, start: number): void {
    if (tracking) this.tracking.set(word, tracking);
    if (!(this.kinds & UNUSUAL) && !this.lettering.hasRightToLeft) return;
    const glyphs = this.glyphs.get(word) ?? [];
    for (let glyph = start; glyph < this.end; glyph++) glyphs.push(glyph);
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
