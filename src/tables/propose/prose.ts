/** Telling running text from the text of tables. */
import { type Rect, widthOf } from "../../geometry/rect.ts";
import { clusterBy, concatMap, countOf, firstPassing, median, shareOf } from "../../geometry/series.ts";
import { captionSubject } from "../../model/captions.ts";
import { SOURCE_NOTE, startsLowerCase } from "../../page/patterns.ts";
import { type Chunk, chunksIn, isValue, type Line } from "../chunks.ts";

const MIN_PROSE_WIDTH_IN_EMS = 11;
const MAX_WORD_SPACE_IN_EMS = 0.7;
const MAX_LEADING_IN_EMS = 2.1;

export const isLong = (chunk: Chunk): boolean =>
  chunk.shape === "text" && chunk.text.length > 14 && chunk.right - chunk.left >= MIN_PROSE_WIDTH_IN_EMS * chunk.size;

/** A note's raised letter may stand far enough from its words to be a chunk of its own. */
const opensWithNoteMark = ({ chunks: [mark, words, more] }: Line): boolean =>
  !!words &&
  !more &&
  mark.text.length < 3 &&
  mark.baseline < words.baseline - 0.2 * words.size &&
  words.left - mark.right < words.size;

export const isCaptionOrNote = (line: Line): boolean =>
  !!captionSubject(line.chunks[0].text) || SOURCE_NOTE.test(line.chunks[0].text) || opensWithNoteMark(line);

/** A line of a paragraph or a caption that is in pieces only because some of its spaces are wide. */
export function isRunningText({ chunks }: Line): boolean {
  if (chunks.length < 2) return false;
  for (let i = 1; i < chunks.length; i++) {
    const { right, size, text } = chunks[i - 1];
    if (chunks[i].left - right > (/[.,;:]$/.test(text) ? 1.3 : MAX_WORD_SPACE_IN_EMS) * size) return false;
  }
  const words = concatMap(chunks, (chunk) => chunk.words);
  const endsParagraph = startsLowerCase(words[0].text) && words[words.length - 1].text.endsWith(".");
  return endsParagraph || (words.length > 6 && shareOf(words, ({ text }) => startsLowerCase(text)) > 0.4);
}

/** Long chunks from one margin that run on into the line below, as the lines of a paragraph do. */
function flowing(chunks: Chunk[]): Chunk[] {
  const stack = chunks.toSorted((a, b) => a.baseline - b.baseline);
  return stack.filter((chunk, index) => {
    const next = stack[index + 1];
    if (!next || next.baseline - chunk.baseline > MAX_LEADING_IN_EMS * chunk.size) return false;
    return Math.abs(next.right - chunk.right) < 3 * chunk.size;
  });
}

/** The x positions of the gutters between a page's columns of prose. */
export function pageGutters(lines: readonly Line[], content: Rect): number[] {
  const long = chunksIn(lines).filter(isLong);
  const maxWidth = 0.55 * widthOf(content);
  const narrow = long.filter(({ left, right }) => right - left < maxWidth);
  if (narrow.length < 3) return [];
  const isBesideValue = ({ baseline, size }: Chunk): boolean => {
    const line = lines[firstPassing(lines, (other) => other.baseline > baseline - 0.3 * size)];
    return !!line?.chunks.some((chunk) => isValue(chunk) && Math.abs(chunk.baseline - baseline) < 0.05 * size);
  };
  const gutters: number[] = [];
  for (const margin of clusterBy(narrow, (chunk) => chunk.left, 2)) {
    const column = flowing(margin);
    if (column.length < 3 || shareOf(column, (chunk) => !/^[\p{Lu}\d]/u.test(chunk.text)) < 0.4) continue;
    if (shareOf(column, isBesideValue) > 0.5) continue;
    const left = median(column.map((chunk) => chunk.left));
    const right = Math.max(...column.map((chunk) => chunk.right));
    const width = right - left;
    const em = column[0].size;
    // A column of the page leaves room for a whole number of others like it; a column of a table need not.
    for (const [room, gutter] of [
      [left - content.left, left - em / 2],
      [content.right - right, right + em / 2],
    ]) {
      const others = room / (width + 1.5 * em);
      const fits = others > 0.8 && Math.abs(others - Math.round(others)) < 0.2;
      const crossing = countOf(long, (chunk) => chunk.left < gutter && chunk.right > gutter);
      if (fits && crossing < 4 * column.length) gutters.push(gutter);
    }
  }
  return clusterBy(gutters, (x) => x, widthOf(content) / 10).map(median);
}
