/** Fits the chunks of each line to the columns. */
import { centreX, emptyRect, extend, type Rect } from "../../geometry/rect.ts";
import { concatMap, rankIn } from "../../geometry/series.ts";
import { MIN_GUTTER_IN_EMS } from "../../page/gutters.ts";
import { startsLowerCase } from "../../page/patterns.ts";
import type { Word } from "../../page/types.ts";
import { type Chunk, chunkOf, cutChunk, type Line } from "../chunks.ts";
import { middleOf } from "../lines.ts";
import { shapeOf } from "../shape.ts";
import { divides, type Gutter } from "./columns.ts";

/** One line of one cell, with the first and last column that it takes. */
export interface Entry {
  chunk: Chunk;
  first: number;
  last: number;
}

export interface FittedLine extends Line {
  entries: Entry[];
}

export interface Columns {
  gutters: Gutter[];
  /** One more than there are columns. */
  edges: number[];
  /** The bounds of each column's own text in the body. */
  extents: Rect[];
}

const MIN_CELL_GAP_IN_EMS = 0.8;
const CENTRED_IN_EMS = 0.5;

export const isLabelled = ({ entries }: FittedLine): boolean => entries[0].first === 0;

export const sharesColumn = (a: Entry, b: Entry): boolean => a.first <= b.last && b.first <= a.last;

function crosses(chunk: Chunk, gutter: Gutter): boolean {
  const slack = 0.1 * chunk.size;
  return chunk.left < gutter.left - slack && chunk.right > gutter.right + slack && !divides(gutter, middleOf(chunk));
}

function entryOf(chunk: Chunk, gutters: readonly Gutter[], inner: readonly number[]): Entry {
  let first = rankIn(inner, centreX(chunk));
  let last = first;
  while (first > 0 && crosses(chunk, gutters[first - 1])) first--;
  while (last < gutters.length && crosses(chunk, gutters[last])) last++;
  return { chunk, first, last };
}

/** Cuts a chunk that lies over several columns where it has a wide space, or a rule, in the gutter. */
function cutAtGutters({ chunk, first, last }: Entry, gutters: readonly Gutter[], maySpan: boolean): Chunk[] {
  const near = gutters
    .slice(Math.max(0, first - 1), last + 1)
    .filter((gutter) => gutter.left > chunk.left && gutter.right < chunk.right);
  if (!near.length || chunk.turn) return [chunk];
  const y = middleOf(chunk);
  const gaps = chunk.words.slice(1).map((word, index) => word.left - chunk.words[index].right);
  const wideGaps = gaps.filter((gap) => gap >= MIN_GUTTER_IN_EMS * chunk.size).length;
  return cutChunk(chunk, (word, previous) =>
    near.some((gutter) => {
      if (divides(gutter, y)) return centreX(previous) < gutter.left && centreX(word) > gutter.left;
      if (maySpan && (near.length < 2 || startsLowerCase(word.text))) return false;
      const inGutter = word.left > gutter.left && previous.right < gutter.right;
      const partsFigures = shapeOf(previous.text) === "number" && shapeOf(word.text) === "number" && !word.glued;
      if (inGutter && partsFigures && chunk.words.length === near.length + 1) return true;
      const opensColumn = !word.typeface.monospace && Math.abs(word.left - gutter.right) < 0.02 * chunk.size;
      const isWide = word.left - previous.right >= MIN_GUTTER_IN_EMS * chunk.size;
      return inGutter && isWide && (opensColumn || wideGaps <= near.length + 1);
    }),
  );
}

/** Close-set headings read as one phrase, but each word stands in the middle of its own column. */
function cutIntoHeadings({ chunk, first, last }: Entry, { extents }: Columns): Entry[] | undefined {
  const { words, size } = chunk;
  if (words.length < 2 || words.length !== last - first + 1) return undefined;
  const isOver = (word: Word, index: number): boolean =>
    !word.glued &&
    (Math.abs(centreX(word) - centreX(extents[first + index])) < CENTRED_IN_EMS * size ||
      Math.abs(word.right - extents[first + index].right) < 0.15 * size);
  const isAlike = words.length > 2 || words.every(({ text }) => /^\p{Lu}\p{Ll}/u.test(text));
  if (!isAlike || !words.every(isOver)) return undefined;
  return words.map((word, index) => ({ chunk: chunkOf([word]), first: first + index, last: first + index }));
}

/** The lowest line of a header has one heading for each column, where its words allow. */
export function partHeadings(line: FittedLine, columns: Columns): void {
  line.entries = concatMap(line.entries, (entry) => cutIntoHeadings(entry, columns) ?? [entry]);
}

/** Adds an entry to its line. Two texts in one column are one, unless one of them can give way. */
function addEntry(entries: Entry[], entry: Entry): void {
  const { chunk, first, last } = entry;
  const before = entries.length ? entries[entries.length - 1] : undefined;
  if (!before || before.last < first || chunk.turn) {
    entries.push(entry);
    return;
  }
  const isApart = chunk.left - before.chunk.right > MIN_CELL_GAP_IN_EMS * chunk.size;
  if (isApart && before.first < before.last && before.last === first) {
    before.last--;
    entries.push(entry);
  } else if (isApart && first < last) entries.push({ chunk, first: before.last + 1, last });
  else {
    before.chunk = chunkOf(before.chunk.words.concat(chunk.words));
    before.last = Math.max(before.last, last);
  }
}

/** `maySpan` is for the upper lines of a header, where a wide space over a gutter may be chance. */
export function fitLine(
  { left, top, right, bottom, chunks, baseline, size }: Line,
  gutters: readonly Gutter[],
  inner: readonly number[],
  maySpan: boolean,
): FittedLine {
  const entries: Entry[] = [];
  for (let i = 0; i < chunks.length; i++) {
    const chunk = chunks[i];
    const column = rankIn(inner, (chunk.left + chunk.right) / 2);
    const reachesGutter =
      (column > 0 && chunk.left < gutters[column - 1].left) ||
      (column < gutters.length && chunk.right > gutters[column].right);
    if (!reachesGutter) addEntry(entries, { chunk, first: column, last: column });
    else {
      for (const piece of cutAtGutters(entryOf(chunk, gutters, inner), gutters, maySpan))
        addEntry(entries, entryOf(piece, gutters, inner));
    }
  }
  return { left, top, right, bottom, chunks, baseline, size, entries };
}

export const entriesIn = (lines: readonly FittedLine[]): Entry[] => concatMap(lines, ({ entries }) => entries);

export function extentsOf(lines: readonly FittedLine[], edges: readonly number[]): Rect[] {
  const extents = edges.slice(1).map(emptyRect);
  entriesIn(lines).forEach(({ chunk, first, last }) => {
    if (first === last) extend(extents[first], chunk);
  });
  return extents.map((extent, column) => {
    const middle = (edges[column] + edges[column + 1]) / 2;
    return extent.left < extent.right ? extent : { left: middle - 1, top: 0, right: middle + 1, bottom: 0 };
  });
}
