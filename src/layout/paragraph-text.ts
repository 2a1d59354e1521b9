/** The text of a paragraph, with the line breaks that mean something. */
import { widthOf } from "../geometry/rect.ts";
import { runsOf } from "../geometry/series.ts";
import type { RichText, StyleRun } from "../model/common.ts";
import { startsLowerCase } from "../page/patterns.ts";
import { richText } from "../page/rich-text.ts";
import { type Line, wordsOf } from "./lines.ts";
import type { Paragraph } from "./paragraphs.ts";

const MAX_CODE_SPACES = 120;
const MAX_ADDRESS_WIDTH_IN_EMS = 22;
const MAX_ADDRESS_LINES = 8;
/** It opens with a capital or a figure, and does not end in the middle of a word or a clause. */
const WHOLE_LINE = /^[A-ZÀ-ÞА-Я\d(+].*[^-‐–—/&]$/;
/** A house number, a postcode, a telephone number or a mailbox; a year is none. */
const ADDRESS_PART = /^\d{1,5} [A-Z]|\d{5}|\d{3}[ .-]\d{3}|\d[A-Z]{2}$|\w@\w|\w ?: ./;

/** Indents, runs of spaces and blank lines are put back from the positions. */
function codeText(lines: readonly Line[]): RichText {
  const rows = lines.map(wordsOf);
  const left = rows.reduce((least, words) => Math.min(least, words[0].left), Infinity);
  const pitch = lines.reduce(
    (least, line, i) => (i ? Math.min(least, line.baseline - lines[i - 1].baseline) : least),
    1.6 * lines[0].size,
  );
  let text = "";
  rows.forEach((words, index) => {
    if (index) text += lines[index].baseline - lines[index - 1].baseline > 1.6 * pitch ? "\n\n" : "\n";
    const sample = lines[index].sample ?? words[0];
    const advance = widthOf(sample) / sample.text.length || 1;
    let x = left;
    for (const word of words) {
      const spaces = Math.min(MAX_CODE_SPACES, Math.round((word.left - x) / advance));
      text += " ".repeat(Math.max(spaces, word === words[0] || word.glued ? 0 : 1)) + word.text;
      x = word.right;
    }
  });
  return { text };
}

const isWholeLine = ({ text, width, size }: Line): boolean =>
  width < MAX_ADDRESS_WIDTH_IN_EMS * size &&
  WHOLE_LINE.test(text) &&
  (!startsLowerCase(text.slice(text.lastIndexOf(" ") + 1)) || /[@.]\w+$/.test(text));

/** Short lines that are each complete, as those of an address are. Their own column gives them no edge to fall short of. */
const isAddress = (lines: readonly Line[]): boolean =>
  lines.length <= MAX_ADDRESS_LINES &&
  !lines[lines.length - 1].text.endsWith(".") &&
  lines.every(isWholeLine) &&
  lines.some(({ text }) => ADDRESS_PART.test(text));

/** Each part starts a new line of one text. */
function stacked(parts: readonly Line[][]): RichText {
  let text = "";
  const styles: StyleRun[] = [];
  for (const lines of parts) {
    const part = richText(lines.map(wordsOf));
    if (text && part.text) text += "\n";
    for (const run of part.styles ?? [])
      styles.push({ ...run, start: text.length + run.start, end: text.length + run.end });
    text += part.text;
  }
  return styles.length ? { text, styles } : { text };
}

const withoutLastPhrase = (line: Line): Line => ({ ...line, phrases: line.phrases.slice(0, -1) });

export function textOf({ kind, lines }: Paragraph): RichText {
  if (kind === "code") return codeText(lines);
  if (kind === "formula") return { text: stacked(lines.map((line) => [line])).text };
  if (kind === "contents") return richText(lines.with(-1, withoutLastPhrase(lines[lines.length - 1])).map(wordsOf));
  if (lines.length > 1 && isAddress(lines)) return stacked(lines.map((line) => [line]));
  if (lines.some((line) => line.afterBreak)) return stacked(runsOf(lines, (_, line) => !line.afterBreak));
  return richText(lines.map(wordsOf));
}
