import type { RichText, StyleRun } from "../model/common.ts";
import { logicalSpans, readsRightToLeft } from "./bidi.ts";
import { lastCode, RIGHT_TO_LEFT } from "./characters.ts";
import { type LineJoin, lineJoin } from "./hyphens.ts";
import type { Word } from "./types.ts";

const SCRIPT_CHARACTERS = "0123456789+-−()";
const SCRIPT_FORMS = { super: "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁽⁾", sub: "₀₁₂₃₄₅₆₇₈₉₊₋₋₍₎" };
const SCRIPT_NUMBER = /^[-+−(]*\d+\)?$|^[-−]$/;

const BOLD = 1;
const ITALIC = 2;
const CODE = 4;
const STRIKE = 8;
const SUPER = 16;
const SUB = 32;

function styleOf(word: Word): number {
  const { typeface, script } = word;
  return (
    (word.bold ? BOLD : 0) |
    (typeface.italic && !typeface.math ? ITALIC : 0) |
    (typeface.monospace ? CODE : 0) |
    (word.strike ? STRIKE : 0) |
    (script ? (script === "super" ? SUPER : SUB) : 0)
  );
}

function styleRun(start: number, end: number, style: number, link: string | undefined): StyleRun {
  const run: StyleRun = { start, end };
  if (style & BOLD) run.bold = true;
  if (style & ITALIC) run.italic = true;
  if (style & CODE) run.code = true;
  if (style & STRIKE) run.strike = true;
  if (style & (SUPER | SUB)) run.script = style & SUPER ? "super" : "sub";
  if (link) run.link = link;
  return run;
}

function inScriptForm(letters: string, { script, text }: Word): string {
  if (!script || !SCRIPT_NUMBER.test(text)) return letters;
  return letters.replace(/./g, (character) => SCRIPT_FORMS[script][SCRIPT_CHARACTERS.indexOf(character)]);
}

/** Text that grows a piece at a time, with a run for each stretch of one style. */
class TextBuilder {
  /** What stands between its spaces. */
  private readonly parts: string[] = [];
  private readonly styles: StyleRun[] = [];
  private length = 0;
  private style = 0;
  private link: string | undefined;

  add(letters: string, word: Word, afterSpace: boolean): void {
    const { parts } = this;
    const shown = word.script ? inScriptForm(letters, word) : letters;
    const start = afterSpace && parts.length ? this.length + 1 : this.length;
    if (afterSpace || !parts.length) parts.push(shown);
    else parts[parts.length - 1] += shown;
    this.length = start + shown.length;
    const style = styleOf(word);
    if (style || word.link) this.styleFrom(start, style, word.link);
    this.style = style;
    this.link = word.link;
  }

  /** Adds the words of a line between its first and its last. Nearly all are plain words in the style of the one before. */
  addInnerWords(words: readonly Word[]): void {
    const { parts } = this;
    for (let i = 1; i < words.length - 1; i++) {
      const word = words[i];
      const { typeface, bold, strike, link, script } = words[i - 1];
      const isAlike = word.typeface === typeface && word.bold === bold && word.strike === strike && word.link === link;
      if (!isAlike || script || word.script || word.glued) this.add(word.text, word, !word.glued);
      else {
        parts.push(word.text);
        this.length += word.text.length + 1;
        if (this.style || link) this.styles[this.styles.length - 1].end = this.length;
      }
    }
  }

  private styleFrom(start: number, style: number, link: string | undefined): void {
    if (style === this.style && link === this.link) this.styles[this.styles.length - 1].end = this.length;
    else this.styles.push(styleRun(start, this.length, style, link));
  }

  result(): RichText {
    const text = this.parts.join(" ");
    const styles = this.style & CODE ? withoutLoneCode(this.styles, text) : this.styles;
    return styles.length ? { text, styles } : { text };
  }
}

/** Text in a typewriter face is code only by contrast with other text. */
function withoutLoneCode(styles: StyleRun[], text: string): StyleRun[] {
  if (!styles.every((run) => run.code) || !coversAll(styles, text)) return styles;
  return styles.map(({ code: _, ...run }) => run).filter((run) => Object.keys(run).length > 2);
}

function coversAll(styles: readonly StyleRun[], text: string): boolean {
  return styles.every((run, i) => run.start <= (styles[i - 1]?.end ?? -1) + 1) && styles.at(-1)?.end === text.length;
}

function plainOrder(lines: readonly Word[][]): RichText {
  const builder = new TextBuilder();
  let join: LineJoin = "space";
  for (let row = 0; row < lines.length; row++) {
    const words = lines[row];
    const startsApart = join === "space";
    join = row + 1 < lines.length ? lineJoin(lastWordOf(words), lines[row + 1][0].text) : "space";
    if (join === "space" && row + 1 < lines.length && breaksKoreanWord(lines, row)) join = "direct";
    const last = words.length - 1;
    const tail = join === "drop-hyphen" ? words[last].text.slice(0, -1) : words[last].text;
    if (last > 0) builder.add(words[0].text, words[0], startsApart);
    builder.addInnerWords(words);
    if (tail) builder.add(tail, words[last], last ? !words[last].glued : startsApart);
  }
  return builder.result();
}

const isHangul = (code: number): boolean => code >= 0xac00 && code <= 0xd7a3;

/** Korean breaks a line anywhere. Where spaces are typed at the ends of lines, one that has none ends inside a word. */
function breaksKoreanWord(lines: readonly Word[][], row: number): boolean {
  const words = lines[row];
  if (!isHangul(lastCode(words[words.length - 1].text)) || !isHangul(lines[row + 1][0].text.charCodeAt(0)))
    return false;
  // A word's marks include the spaces after it.
  const endsInSpace = (line: readonly Word[]): boolean =>
    line.slice(-1).some(({ marks, text }) => marks.length > text.length);
  return !endsInSpace(words) && lines.some(endsInSpace);
}

/** A hyphen is often set in another font than its word. */
function lastWordOf(words: readonly Word[]): string {
  const last = words[words.length - 1];
  return last.glued && words.length > 1 ? words[words.length - 2].text + last.text : last.text;
}

function logicalOrder(lines: readonly Word[][]): RichText {
  const builder = new TextBuilder();
  const direction = readsRightToLeft(lines.flat()) ? "rtl" : "ltr";
  for (const words of lines) {
    let afterSpace = true;
    for (const { text, word } of logicalSpans(words, direction)) {
      if (word) builder.add(text, word, afterSpace);
      afterSpace = !word;
    }
  }
  return builder.result();
}

function isPrinted(line: readonly Word[]): boolean {
  for (let i = 0; i < line.length; i++) if (line[i].leader) return false;
  return line.length > 0;
}

function withoutLeaders(lines: readonly Word[][]): Word[][] {
  return lines.map((line) => line.filter((word) => !word.leader)).filter((line) => line.length);
}

/** Lines of words as one text: logical order, broken words made whole, styles as runs. Leaders are left out. */
export function richText(lines: readonly Word[][]): RichText {
  const printed = lines.every(isPrinted) ? lines : withoutLeaders(lines);
  const result = plainOrder(printed);
  return RIGHT_TO_LEFT.test(result.text) ? logicalOrder(printed) : result;
}
