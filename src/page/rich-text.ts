import type { RichText, StyleRun } from "../model/common.ts";
import { logicalSpans, readsRightToLeft } from "./bidi.ts";
import { RIGHT_TO_LEFT } from "./characters.ts";
import { lineJoin } from "./hyphens.ts";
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

/** Text that grows a piece at a time, with a run for each stretch of one style. */
class TextBuilder {
  private text = "";
  private readonly styles: StyleRun[] = [];
  private style = 0;
  private link: string | undefined;
  private wantsSpace = false;

  space(): void {
    this.wantsSpace = this.text !== "";
  }

  add(letters: string, word: Word): void {
    if (!letters) return;
    const forms = word.script && SCRIPT_NUMBER.test(word.text) ? SCRIPT_FORMS[word.script] : undefined;
    const start = this.text.length + (this.wantsSpace ? 1 : 0);
    if (this.wantsSpace) this.text += " ";
    this.wantsSpace = false;
    this.text += forms ? letters.replace(/./g, (character) => forms[SCRIPT_CHARACTERS.indexOf(character)]) : letters;
    const style = styleOf(word);
    if (style || word.link) {
      if (style === this.style && word.link === this.link) this.styles[this.styles.length - 1].end = this.text.length;
      else this.styles.push(styleRun(start, this.text.length, style, word.link));
    }
    this.style = style;
    this.link = word.link;
  }

  /** Text in a typewriter face is code only by contrast with other text. */
  result(): RichText {
    const text = this.text.includes("\u00ad") ? this.text.replaceAll("\u00ad", "-") : this.text;
    let { styles } = this;
    if (styles.length && styles.every((run) => run.code) && coversAll(styles, text)) {
      styles = styles.map(({ code: _, ...run }) => run).filter((run) => Object.keys(run).length > 2);
    }
    return styles.length ? { text, styles } : { text };
  }
}

function coversAll(styles: readonly StyleRun[], text: string): boolean {
  return styles.every((run, i) => run.start <= (styles[i - 1]?.end ?? -1) + 1) && styles.at(-1)?.end === text.length;
}

function addLines(builder: TextBuilder, lines: readonly Word[][]): void {
  for (let row = 0; row < lines.length; row++) {
    const words = lines[row];
    const last = words[words.length - 1];
    const join = row + 1 < lines.length ? lineJoin(lastWordOf(words), lines[row + 1][0].text) : "space";
    for (let i = 0; i < words.length; i++) {
      const word = words[i];
      if (i && !word.glued) builder.space();
      builder.add(word === last && join === "drop-hyphen" ? word.text.slice(0, -1) : word.text, word);
    }
    if (join === "space") builder.space();
  }
}

/** A hyphen is often set in another font than its word. */
function lastWordOf(words: readonly Word[]): string {
  const last = words[words.length - 1];
  return last.glued && words.length > 1 ? words[words.length - 2].text + last.text : last.text;
}

function addBidirectionalLines(builder: TextBuilder, lines: readonly Word[][]): void {
  const direction = readsRightToLeft(lines.flat()) ? "rtl" : "ltr";
  for (const words of lines) {
    for (const { text, word } of logicalSpans(words, direction)) {
      if (word) builder.add(text, word);
      else builder.space();
    }
    builder.space();
  }
}

/** Lines of words as one text: logical order, broken words made whole, styles as runs. Leaders are left out. */
export function richText(lines: readonly Word[][]): RichText {
  const printed: Word[][] = [];
  for (const line of lines) {
    const words = line.some(isLeader) ? line.filter((word) => !word.leader) : line;
    if (words.length) printed.push(words);
  }
  const builder = new TextBuilder();
  addLines(builder, printed);
  const result = builder.result();
  if (!RIGHT_TO_LEFT.test(result.text)) return result;
  const reordering = new TextBuilder();
  addBidirectionalLines(reordering, printed);
  return reordering.result();
}

const isLeader = (word: Word): boolean => word.leader;
