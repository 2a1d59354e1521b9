import type { RichText, StyleRun } from "../model/common.ts";
import { logicalSpans, readsRightToLeft } from "./bidi.ts";
import { lastCode, RIGHT_TO_LEFT } from "./characters.ts";
import { type LineJoin, lineJoin } from "./hyphens.ts";
import { markCountOf } from "./mark-list.ts";
import { phraseOf } from "./phrase.ts";
import type { Phrase, Word } from "./types.ts";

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
  private text = "";
  private readonly styles: StyleRun[] = [];
  private style = 0;
  private link: string | undefined = undefined;

  /** Adds letters that are set as `word` is. */
  add(letters: string, word: Word, afterSpace: boolean): void {
    if (afterSpace && this.text) this.text += " ";
    const start = this.text.length;
    this.text += word.script ? inScriptForm(letters, word) : letters;
    const style = styleOf(word);
    const { link } = word;
    if (style || link) {
      if (style === this.style && link === this.link) this.styles[this.styles.length - 1].end = this.text.length;
      else this.styles.push(styleRun(start, this.text.length, style, link));
    }
    this.style = style;
    this.link = link;
  }

  addPhrase({ words, text, uniform }: Phrase, afterSpace: boolean, dropsHyphen: boolean): void {
    const count = uniform ? 1 : words.length;
    for (let i = 0; i < count; i++) {
      const whole = uniform ? text : words[i].text;
      const letters = dropsHyphen && i === count - 1 ? whole.slice(0, -1) : whole;
      if (letters) this.add(letters, words[i], i ? !words[i].glued : afterSpace);
    }
  }

  result(): RichText {
    const { text } = this;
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

type Lines = readonly (readonly Phrase[])[];

const wordsOf = (line: readonly Phrase[]): Word[] =>
  line.length > 1 ? line.flatMap(({ words }) => words) : line[0].words;

function plainOrder(lines: Lines): RichText {
  const builder = new TextBuilder();
  let join: LineJoin = "space";
  for (let row = 0; row < lines.length; row++) {
    const line = lines[row];
    const startsApart = join === "space";
    join = row + 1 < lines.length ? joinAfter(lines, row) : "space";
    // With `line.length` in its test, V8 compiles this loop over and over.
    const last = line.length - 1;
    for (let i = 0; i <= last; i++) {
      const phrase = line[i];
      builder.addPhrase(phrase, i ? !phrase.words[0].glued : startsApart, join === "drop-hyphen" && i === last);
    }
  }
  return builder.result();
}

const isHangul = (code: number): boolean => code >= 0xac00 && code <= 0xd7a3;

/** A word's marks include the spaces after it. */
function endsInSpace(line: readonly Phrase[]): boolean {
  const { words } = line[line.length - 1];
  const { marks, text } = words[words.length - 1];
  return markCountOf(marks) > text.length;
}

function joinAfter(lines: Lines, row: number): LineJoin {
  const line = lines[row];
  const { words } = line[line.length - 1];
  const { text, glued } = words[words.length - 1];
  const next = lines[row + 1][0].words[0].text;
  // A hyphen is often set in another font than its word.
  const join = lineJoin(glued ? (wordsOf(line).at(-2)?.text ?? "") + text : text, next);
  if (join !== "space" || !isHangul(lastCode(text)) || !isHangul(next.charCodeAt(0))) return join;
  // Korean breaks a line anywhere. Where spaces are typed at the ends of lines, one that has none ends inside a word.
  return !endsInSpace(line) && lines.some(endsInSpace) ? "direct" : "space";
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

const isLeader = (word: Word): boolean => word.leader;

function isAllPrinted(lines: Lines): boolean {
  for (let row = 0; row < lines.length; row++) {
    const line = lines[row];
    if (!line.length) return false;
    for (let i = 0; i < line.length; i++) if (!line[i].uniform && line[i].words.some(isLeader)) return false;
  }
  return true;
}

function withoutLeaders(lines: Lines): Lines {
  return lines
    .map((line) => line.flatMap(({ words }) => words.filter((word) => !word.leader)))
    .filter((words) => words.length)
    .map((words) => [phraseOf(words)]);
}

/**
 * Lines, each with its phrases from the left, as one text: logical order, broken words made whole, styles as runs.
 * Leaders are left out.
 */
export function phraseText(lines: Lines): RichText {
  const printed = isAllPrinted(lines) ? lines : withoutLeaders(lines);
  const result = plainOrder(printed);
  return RIGHT_TO_LEFT.test(result.text) ? logicalOrder(printed.map(wordsOf)) : result;
}

/** The same for lines of words. */
export const richText = (lines: readonly Word[][]): RichText =>
  phraseText(lines.map((words) => (words.length ? [phraseOf(words)] : [])));
