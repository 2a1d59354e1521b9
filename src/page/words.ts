/** A line's stretches to words. */
import type { MarkId, TextRun } from "../model/marks.ts";
import { logicalWord } from "./bidi.ts";
import { isSpace, isUnspaced, plainText, RIGHT_TO_LEFT } from "./characters.ts";
import { ASCENT_IN_EMS, DESCENT_IN_EMS, type Lettering, MAX_MARK_ADVANCE_IN_EMS, type Stretch } from "./stretches.ts";
import type { Word } from "./types.ts";

/** Wider than kerning and italic corrections, narrower than the tightest word space. */
const MIN_SPACE_IN_EMS = 0.14;
/** A space glyph that is kerned away to less than this is no space. */
const MIN_TYPED_SPACE_IN_EMS = 0.04;
const MIN_SCRIPT_RISE_IN_EMS = 0.17;
const MIN_SCRIPT_DROP_IN_EMS = 0.08;
const MAX_SCRIPT_SIZE_RATIO = 0.9;
const MAX_SCRIPT_GAP_IN_EMS = 0.6;
/** This many of one filler character in a row are cut from the word that they touch. */
const MIN_FILLER_LENGTH = 4;

const DOT = 46;
const BAR = 124;
const isFiller = (code: number): boolean =>
  code === DOT || code === 95 || code === 45 || code === 0x2026 || code === 0xb7;
/** A bar or a box-drawing upright, which is a word of its own because it may be a border. */
const isUpright = (code: number): boolean => code === BAR || code === 0x2502 || code === 0x2503 || code === 0x2551;

export type Lettered = Pick<TextRun, "size" | "typeface" | "stroked" | "colour" | "confidence" | "tag" | "artifact">;

export function wordOf(
  run: Lettered,
  text: string,
  left: number,
  right: number,
  baseline: number,
  marks: MarkId[],
): Word {
  const { size, typeface } = run;
  return {
    left,
    top: baseline - ASCENT_IN_EMS * size,
    right,
    bottom: baseline + DESCENT_IN_EMS * size,
    marks,
    text,
    baseline,
    size,
    turn: 0,
    typeface,
    bold: typeface.bold || run.stroked,
    colour: run.colour,
    glued: false,
    script: undefined,
    underline: false,
    strike: false,
    link: undefined,
    leader: false,
    confidence: run.confidence,
    tag: run.tag,
    artifact: run.artifact,
  };
}

function haveOneStyle(a: Stretch, b: Stretch): boolean {
  if (a.overprinted !== b.overprinted || Math.abs(a.baseline - b.baseline) > MIN_SCRIPT_DROP_IN_EMS * a.run.size)
    return false;
  if (a.run === b.run) return true;
  const [first, second] = [a.run.typeface, b.run.typeface];
  return (
    Math.abs(a.run.size - b.run.size) < 0.05 * a.run.size &&
    a.run.colour === b.run.colour &&
    first.bold === second.bold &&
    first.italic === second.italic &&
    first.monospace === second.monospace &&
    first.math === second.math
  );
}

function startsFiller(text: readonly string[], glyph: number, end: number): boolean {
  if (glyph + MIN_FILLER_LENGTH > end) return false;
  for (let i = 1; i < MIN_FILLER_LENGTH; i++) if (text[glyph + i] !== text[glyph]) return false;
  return true;
}

/** Whether a space glyph was painted into the gap between two glyphs. */
function hasSpaceBetween({ x, text }: Lettering, before: number, after: number, size: number): boolean {
  const fills = (glyph: number): boolean =>
    glyph >= 0 &&
    glyph < text.length &&
    isSpace(text[glyph].charCodeAt(0)) &&
    x[glyph] > x[before] &&
    x[after] - x[glyph] > MIN_TYPED_SPACE_IN_EMS * size;
  return fills(before + 1) || fills(after - 1);
}

/** Gathers glyphs into words, one line after another. */
export class WordCutter {
  private readonly lettering: Lettering;
  private words: Word[] = [];
  /** The glyphs of the word in hand, and their marks with those of the spaces after them. */
  private readonly glyphs: number[] = [];
  private readonly marks: MarkId[] = [];
  private glyphCount = 0;
  private markCount = 0;

  constructor(lettering: Lettering) {
    this.lettering = lettering;
  }

  wordsOf(line: readonly Stretch[]): Word[] {
    const { x, advance, text } = this.lettering;
    const { glyphs, marks } = this;
    this.words = [];
    let opening = line[0];
    let glued = false;
    let last = -1;
    let lastGlyphCode = 0;
    let right = 0;
    let inFiller = false;
    for (const stretch of line) {
      const { run, start, end } = stretch;
      const markOffset = run.firstMark - run.start;
      const isRecognised = run.confidence < 1;
      const minSpace = isRecognised ? -Infinity : stretch.tracking + MIN_SPACE_IN_EMS * run.size;
      for (let glyph = start; glyph < end; glyph++) {
        const code = text[glyph].charCodeAt(0);
        if (glyph > start && isSpace(code) && text[glyph].length === 1) {
          marks[this.markCount++] = markOffset + glyph;
          continue;
        }
        const isMark = advance[glyph] < MAX_MARK_ADVANCE_IN_EMS * run.size && glyph > start;
        if (last >= 0 && !isMark) {
          const isTyped = (glyph !== last + 1 || glyph === start) && this.isTypedSpace(last, glyph, run);
          const isApart = isTyped || x[glyph] - right > minSpace || (glyph === start && stretch.collides);
          const entersFiller: boolean = !inFiller && isFiller(code) && startsFiller(text, glyph, end);
          const isCut =
            isApart ||
            (inFiller
              ? code !== lastGlyphCode && code !== 43 && lastGlyphCode !== 43
              : entersFiller && lastGlyphCode !== 43) ||
            isUpright(code) ||
            isUpright(lastGlyphCode) ||
            (glyph === start && !haveOneStyle(opening, stretch));
          if (isCut) {
            this.finishWord(opening, right, glued);
            opening = stretch;
            glued = !isApart || (!isTyped && isUnspaced(code) && isUnspaced(lastGlyphCode));
            inFiller = isFiller(code) && startsFiller(text, glyph, end);
          } else inFiller ||= entersFiller;
        } else if (last < 0) inFiller = isFiller(code) && startsFiller(text, glyph, end);
        if (!isMark) {
          right = this.glyphCount ? Math.max(right, x[glyph] + advance[glyph]) : x[glyph] + advance[glyph];
          last = glyph;
          lastGlyphCode = code;
        }
        glyphs[this.glyphCount++] = glyph;
        marks[this.markCount++] = markOffset + glyph;
      }
      if (stretch.blanks) for (const mark of stretch.blanks) marks[this.markCount++] = mark;
    }
    this.finishWord(opening, right, glued);
    if (line.length > 1) markScripts(this.words);
    return this.words;
  }

  private isTypedSpace(before: number, after: number, run: TextRun): boolean {
    // The words of an OCR layer are stretched to fit the scan, and often touch.
    if (!run.opacity && after > before + 1) return isSpace(this.lettering.text[before + 1].charCodeAt(0));
    return hasSpaceBetween(this.lettering, before, after, run.size);
  }

  private finishWord(opening: Stretch, right: number, glued: boolean): void {
    const { x, y, text } = this.lettering;
    const { glyphs, glyphCount } = this;
    let letters = "";
    for (let i = 0; i < glyphCount; i++) letters += text[glyphs[i]];
    if (NOT_PLAIN.test(letters)) letters = this.unusualText(letters, opening.run);
    const first = glyphs[0];
    const word = wordOf(opening.run, letters, x[first], right, y[first], this.marks.slice(0, this.markCount));
    word.glued = glued;
    word.bold ||= opening.overprinted;
    this.words.push(word);
    this.glyphCount = 0;
    this.markCount = 0;
  }

  private unusualText(letters: string, run: TextRun): string {
    const isVisual = run.confidence === 1 && RIGHT_TO_LEFT.test(letters);
    const ordered = isVisual ? logicalWord(this.lettering, this.glyphs.slice(0, this.glyphCount)) : letters;
    return plainText(ordered).normalize("NFC").trim();
  }
}

const NOT_PLAIN = /[^!-~¡-ſа-яА-Я‐-…]/;

/** Marks the words that are smaller than the text next to them, and raised or lowered from its baseline. */
function markScripts(words: readonly Word[]): void {
  let base: Word | undefined;
  for (let i = 0; i < words.length; i++) {
    const word = words[i];
    const next = words[i + 1];
    const follows = base && word.left - words[i - 1].right <= MAX_SCRIPT_GAP_IN_EMS * base.size;
    if (base && follows) word.script = scriptOn(base, word);
    if (!word.script && next && next.left - word.right <= MAX_SCRIPT_GAP_IN_EMS * next.size)
      word.script = scriptOn(next, word);
    if (!word.script) base = word;
  }
}

function scriptOn(base: Word, word: Word): Word["script"] {
  if (word.size > MAX_SCRIPT_SIZE_RATIO * base.size || word.confidence < 1) return undefined;
  const rise = (base.baseline - word.baseline) / base.size;
  if (rise >= MIN_SCRIPT_RISE_IN_EMS) return "super";
  return rise <= -MIN_SCRIPT_DROP_IN_EMS ? "sub" : undefined;
}
