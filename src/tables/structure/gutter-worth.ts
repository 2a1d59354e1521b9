/** Weighs whether a strip of white space parts two columns. */
import { boundsOf } from "../../geometry/rect.ts";
import { shareOf } from "../../geometry/series.ts";
import { hasWord, isBullet } from "../../page/patterns.ts";
import { type Chunk, chunksIn, isValue } from "../chunks.ts";
import { isListMarker } from "../shape.ts";

export interface Strip {
  left: number;
  right: number;
}

/** The lines with text on both sides of a strip, and those whose text runs through it. */
export interface Measured {
  support: number;
  crossings: number;
}

/** The chunks of one line that lie between two gutters. */
export interface Stretch {
  chunks: Chunk[];
  weight: number;
}

export function measure({ left, right }: Strip, stretches: readonly Stretch[]): Measured {
  let support = 0;
  let crossings = 0;
  for (let i = 0; i < stretches.length; i++) {
    const { chunks, weight } = stretches[i];
    if (chunks[0].left >= right || chunks[chunks.length - 1].right <= left) continue;
    let next = 0;
    while (chunks[next].right <= left) next++;
    if (chunks[next].left < right) crossings += weight;
    else support++;
  }
  return { support, crossings };
}

const isPlaceholder = ({ shape }: Chunk): boolean => shape === "placeholder";

/** "Yes" and "no" stand for values, but are no figure with a unit beside it. */
const isWording = (chunk: Chunk): boolean => !isValue(chunk) || (isPlaceholder(chunk) && hasWord(chunk.text));

const isFlushRight = (chunks: Chunk[]): boolean =>
  chunks.every(({ right, size }) => Math.abs(right - chunks[0].right) < size);

const isFlushLeft = (chunks: Chunk[]): boolean =>
  chunks.every(({ left, size }) => Math.abs(left - chunks[0].left) < size / 3);

/** Above zero if a gutter parts two real columns, given the text of just those two. */
export function worth(gutter: Strip & Measured, stretches: readonly Stretch[], ruled: boolean): number {
  const { support, crossings } = measure(gutter, stretches);
  const chunks = chunksIn(stretches);
  const before = chunks.filter((chunk) => chunk.right <= gutter.left);
  const after = chunks.filter((chunk) => chunk.left >= gutter.right);
  // Of two gutters with nothing between them, the one that more text runs through is the first to go.
  if (!before.length || !after.length) return -1000 - gutter.crossings;
  const width = (gutter.right - gutter.left) / before[0].size;
  const narrowness = 1 / (1 + width);
  const marksItems =
    before.every(({ text }) => (text.length === 1 && isBullet(text)) || ((ruled || width < 2) && isListMarker(text))) &&
    shareOf(after, isValue) < 0.5;
  if (marksItems) return -1;
  if (ruled) {
    const headed = stretches.some(({ chunks: [first, second] }) => second && isWording(first) && isWording(second));
    // A heading may reach further into the gutter than the figures under it.
    const bodyEnd = boundsOf(stretches[0].weight < 1 && before.length > 1 ? before.slice(1) : before).right;
    const figures = shareOf(after, isValue) > 0.6 && gutter.right - bodyEnd > 0.8 * before[0].size;
    return support >= 2 && (headed || figures) ? support - 0.45 * stretches.length - crossings + 0.01 : -narrowness;
  }
  const isChance = support === 1 && width < 0.7 && stretches.length > 3;
  // A wide space in one heading, or before one note mark, makes no column with nothing else in it.
  if (isChance && Math.min(before.length, after.length) === 1) return -narrowness;
  // Debits and credits never share a line, yet are two columns; a heading or a dash to one side of its figures is not.
  if (support < 2 && !crossings && shareOf(chunks, isValue) > 0.6) {
    const figures = chunksIn(stretches.filter(({ weight }) => weight === 1)).filter(
      (chunk) => isValue(chunk) && !isPlaceholder(chunk),
    );
    const [left, right] = [
      figures.filter((chunk) => chunk.right <= gutter.left),
      figures.filter((chunk) => chunk.left >= gutter.right),
    ];
    if (left.length && right.length && (width > 0.8 || (isFlushRight(left) && isFlushRight(right)))) return 0.5;
  }
  // A sheet sets a heading flush left and its figures flush right, far from it and close to the next heading.
  const headsFigures =
    stretches[0].weight < 1 && stretches[0].chunks[0] === before[0] && before.slice(1).every(isPlaceholder);
  if (!support && headsFigures && after.every(isValue) && isFlushRight(after) && !isFlushLeft(after)) return -2;
  const isHeading = ({ chunks: line, weight }: Stretch): boolean => weight < 1 && line.length > 1;
  if (!support || (isChance && !stretches.some(isHeading))) return -narrowness;
  return support - 1.2 * crossings - narrowness / 2;
}
