/** The text of a cell, and its paragraphs and list items where it has several. */
import { byLeft } from "../geometry/rect.ts";
import { concatMap, runsOf } from "../geometry/series.ts";
import type { RichText } from "../model/common.ts";
import type { Cell, CellPart } from "../model/table.ts";
import { phraseText, richText } from "../page/rich-text.ts";
import type { Word } from "../page/types.ts";
import { type Chunk, linesOf } from "./chunks.ts";
import { isListMarker } from "./shape.ts";

const PARAGRAPH_STEP_IN_EMS = 1.7;

function textLines(chunks: Chunk[]): Chunk[][] {
  const { turn } = chunks[0];
  if (!turn) return linesOf(chunks).map((line) => line.chunks);
  // Lines that read upwards follow from the left; those that read downwards, from the right.
  return chunks.toSorted((a, b) => (turn === 3 ? byLeft(a, b) : byLeft(b, a))).map((chunk) => [chunk]);
}

const wordsOf = (line: Chunk[]): Word[] => (line.length > 1 ? concatMap(line, (chunk) => chunk.words) : line[0].words);

function partsIn(lines: Word[][]): CellPart[] {
  const isMarked = (words: Word[]): boolean => words.length > 1 && !words[1].glued && isListMarker(words[0].text);
  const isList = lines.filter(isMarked).length > 1;
  const paragraphs = runsOf(
    lines,
    (above, line) =>
      !(isList && isMarked(line)) &&
      (line[0].turn !== 0 || line[0].baseline - above[0].baseline < PARAGRAPH_STEP_IN_EMS * line[0].size),
  );
  if (paragraphs.length < 2) return [];
  return paragraphs.map(([first, ...rest]): CellPart => {
    if (!isList || !isMarked(first)) return { type: "paragraph", ...richText([first, ...rest]) };
    return { type: "list-item", marker: first[0].text, ...richText([first.slice(1), ...rest]) };
  });
}

export function contentOf(chunks: Chunk[]): RichText & { parts?: CellPart[] } {
  if (!chunks.length) return { text: "" };
  if (chunks.length === 1) return phraseText([chunks]);
  const lines = textLines(chunks);
  const parts = lines.length > 1 ? partsIn(lines.map(wordsOf)) : [];
  return parts.length ? { ...phraseText(lines), parts } : phraseText(lines);
}

/** A cell's content as parts, though it may be one plain text. */
export const partsOf = ({ parts, text, styles }: Cell): CellPart[] =>
  parts ?? (text ? [{ type: "paragraph", text, ...(styles && { styles }) }] : []);
