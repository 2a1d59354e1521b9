/** Gives recognised words the steady sizes, baselines and weights that later stages cluster on. */
import type { Rect } from "../../geometry/rect.ts";
import { clusterBy, maxBy, median, quantile, sumOf } from "../../geometry/series.ts";
import type { Bitmap } from "../../model/marks.ts";
import { CAP_HEIGHT_EMS } from "../scan/letters.ts";
import type { ReadLine } from "./reader.ts";
import { asRead, type Turn } from "./strips.ts";
import type { ReadWord } from "./words.ts";

/** Its bounds are on the page; `start`, `end` and `baseline` are in the frame of its turn. All are in pixels. */
export interface SetWord extends Rect {
  text: string;
  confidence: number;
  turn: Turn;
  start: number;
  end: number;
  baseline: number;
  size: number;
  bold: boolean;
}

const X_HEIGHT_EMS = 0.5;
/** Measured sizes of one type scatter by this ratio, and those of a few letters by the second. */
const SIZE_SCATTER = 1.11;
const SHORT_LINE_SIZE_SCATTER = 1.3;
/** The white that a glyph's box has beside its ink. */
const BEARING_EMS = 0.04;
const MIN_BOLD_STEM_RATIO = 1.27;

const lengthOf = (line: ReadLine): number => sumOf(line.words, (word) => word.text.length);
const ratioOf = (a: number, b: number): number => Math.max(a / b, b / a);

function measuredSize({ words, ascent }: ReadLine): number {
  const isLow = words.every(({ text }) => /^[acegmnopqrsuvwxyz.,:;]+$/.test(text));
  return ascent / (isLow ? X_HEIGHT_EMS : CAP_HEIGHT_EMS);
}

/** The size of each line, drawn to the sizes in which most of the page is set. */
function steadySizes(lines: ReadLine[]): number[] {
  const measured = lines.map((line, index) => ({ index, size: measuredSize(line), length: lengthOf(line) }));
  const sizes: number[] = [];
  for (let open = measured; open.length; open = open.filter(({ index }) => !sizes[index])) {
    const bySize = Map.groupBy(open, ({ size }) => Math.round(size));
    const lengthAt = (size: number): number => sumOf(bySize.get(size) ?? [], (each) => each.length);
    const peak = maxBy(bySize.keys(), (size) => lengthAt(size - 1) + 2 * lengthAt(size) + lengthAt(size + 1)) ?? 0;
    const near = open.filter(({ size }) => Math.round(size) === peak || ratioOf(size, peak) <= SIZE_SCATTER);
    const mean = sumOf(near, (each) => each.size * each.length) / sumOf(near, (each) => each.length);
    const short = open.filter(({ size, length }) => length <= 3 && ratioOf(size, mean) <= SHORT_LINE_SIZE_SCATTER);
    for (const { index } of [...near, ...short]) sizes[index] = mean;
  }
  return sizes;
}

/** The width of a word's upright strokes, to a fraction of a pixel. */
function stemOf({ parts }: ReadWord, { width, data }: Bitmap): number {
  const widths: number[] = [];
  for (const { runs } of parts) {
    for (let at = 0; at < runs.length; at += 3) {
      let sum = 0;
      for (let x = runs[at + 1] - 1; x <= runs[at + 2]; x++) sum += data[runs[at] * width + x] ?? 0;
      widths.push(sum / 255);
    }
  }
  return (quantile(widths, 0.3) + quantile(widths, 0.5)) / 2;
}

/** Row by row and from the left, as a page is usually painted. */
function inPaintOrder(lines: ReadLine[]): ReadLine[] {
  const rows = clusterBy(lines, (line) => line.baseline, 0.15 * median(lines.map((line) => line.ascent)));
  return rows.flatMap((row) => row.sort((a, b) => a.words[0].left - b.words[0].left));
}

export function typeset(found: ReadLine[], darkness: Bitmap): SetWord[] {
  const lines = inPaintOrder(found);
  const sizes = steadySizes(lines);
  // Ink spreads by the same amount at any size, so stems grow more slowly than their type.
  const weights = lines.map(({ words }, i) => words.map((word) => stemOf(word, darkness) / sizes[i] ** 0.6));
  const regular = quantile(weights.flat(), 0.4);
  // Uneven print scatters as far above the regular weight as below it.
  const boldRatio = Math.max(MIN_BOLD_STEM_RATIO, (regular / quantile(weights.flat(), 0.08)) ** 2);
  return lines.flatMap(({ words, turn, baseline }, i) => {
    const size = sizes[i];
    const weightAround = (index: number): number => {
      const shares = words.map((word, other) => word.text.length ** 2 * 0.25 ** Math.abs(other - index));
      return sumOf([...shares.keys()], (other) => shares[other] * weights[i][other]) / sumOf(shares, Number);
    };
    const steps = words.map((_, index) => weightAround(index) / regular);
    // A few characters that are barely heavier than the rest of their line are noise.
    const isAllBold = quantile(steps, 0.4) > boldRatio;
    return words.map(({ left, top, right, bottom, text, confidence }, index) => {
      const box = { left, top, right, bottom };
      const ink = asRead(box, turn);
      const bold = turn === 0 && /[\p{L}\p{N}]/u.test(text) && steps[index] > boldRatio * (isAllBold ? 0.9 : 1.1);
      const [start, end] = [ink.left - BEARING_EMS * size, ink.right + BEARING_EMS * size];
      return { ...box, text, confidence, turn, start, end, baseline, size, bold };
    });
  });
}
