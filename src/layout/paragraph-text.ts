/** The text of a paragraph, with the line breaks that mean something. */
import { widthOf } from "../geometry/rect.ts";
import { runsOf } from "../geometry/series.ts";
import type { RichText } from "../model/common.ts";
import { stackedText } from "../page/rich-edit.ts";
import { phraseText } from "../page/rich-text.ts";
import { isStack } from "./line-breaks.ts";
import { type Line, phrasesOf, wordsOf } from "./lines.ts";
import type { Paragraph } from "./paragraphs.ts";

const MAX_CODE_SPACES = 120;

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

const flowing = (lines: readonly Line[]): RichText => phraseText(lines.map(phrasesOf));

const stacked = (parts: readonly Line[][]): RichText => stackedText(parts.map(flowing));

const withoutLastPhrase = (line: Line): Line => ({ ...line, phrases: line.phrases.slice(0, -1) });

const isAfterBreak = (line: Line): boolean => line.afterBreak;

export function textOf({ kind, lines }: Paragraph): RichText {
  if (kind === "code") return codeText(lines);
  if (kind === "formula") return { text: stacked(lines.map((line) => [line])).text };
  if (kind === "contents") return flowing(lines.with(-1, withoutLastPhrase(lines[lines.length - 1])));
  if (lines.length === 1) return flowing(lines);
  if (isStack(lines)) return stacked(lines.map((line) => [line]));
  return lines.some(isAfterBreak) ? stacked(runsOf(lines, (_, line) => !line.afterBreak)) : flowing(lines);
}
