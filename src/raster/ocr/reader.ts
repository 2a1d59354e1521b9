/** Has the engine read lines, and gives each word the ink that it was read from. */
import { transformRect } from "../../geometry/matrix.ts";
import { boundsOf, centreY, overlapX, type Rect } from "../../geometry/rect.ts";
import { groupBy, maxBy, sumOf } from "../../geometry/series.ts";
import type { Bitmap } from "../../model/marks.ts";
import type { OcrWord } from "../../model/ocr.ts";
import type { Component } from "../image/components.ts";
import type { Pixels } from "../pixels.ts";
import { drawStrip, type Setting, STRIP_HEIGHT, type Strip, type StripStyle, stack } from "./strips.ts";

/** Its bounds are those of its ink, in the scan's pixels. Ink that the engine passed over has no text. */
export interface ReadWord extends Rect {
  text: string;
  confidence: number;
  parts: Component[];
}

export interface ReadLine extends Setting {
  words: ReadWord[];
}

export type ReadLines = (settings: Setting[], style: StripStyle, alphabet?: string) => Promise<ReadLine[]>;

const STRIPS_TO_A_SHEET = 16;
/** Letters of one word are never further apart than this share of their height. */
const MAX_LETTER_GAP_IN_ASCENTS = 0.3;

export const wordOf = (parts: Component[], text: string, confidence: number): ReadWord => ({
  ...boundsOf(parts),
  text,
  confidence,
  parts,
});

/** The mean confidence of some words, by their share of the ink. */
export function confidenceOf(words: ReadWord[]): number {
  const inkOf = (word: ReadWord): number => sumOf(word.parts, (part) => part.pixels);
  return sumOf(words, (word) => word.confidence * inkOf(word)) / (sumOf(words, inkOf) || 1);
}

/** An engine's boxes are rough, so each cluster of ink goes whole to the word that covers most of it. */
function placeWords(setting: Setting, { fromPage }: Strip, found: OcrWord[]): ReadWord[] {
  const placed = setting.parts
    .map((part) => ({ ...transformRect(fromPage, part), part }))
    .sort((a, b) => a.left - b.left);
  const reach = MAX_LETTER_GAP_IN_ASCENTS * setting.ascent * Math.hypot(fromPage[0], fromPage[1]);
  const clusters: (typeof placed)[] = [];
  let edge = -Infinity;
  for (const each of placed) {
    if (each.left - edge > reach) clusters.push([]);
    clusters[clusters.length - 1].push(each);
    edge = Math.max(edge, each.right);
  }
  const partsOf = new Map<OcrWord, Component[]>(found.map((word) => [word, []]));
  const unread: ReadWord[] = [];
  for (const cluster of clusters) {
    const bounds = boundsOf(cluster);
    const near = found.filter((word) => overlapX(word, bounds) > 0);
    if (!near.length)
      unread.push(
        wordOf(
          cluster.map(({ part }) => part),
          "",
          0,
        ),
      );
    for (const each of cluster) {
      const owner = maxBy(near, (word) => overlapX(word, each) - (word.right - word.left) / 1e4);
      if (owner) partsOf.get(owner)?.push(each.part);
    }
  }
  const words: ReadWord[] = [];
  for (const [{ text, confidence }, parts] of partsOf) {
    const previous = words.at(-1);
    if (parts.length) words.push(wordOf(parts, text, confidence));
    else if (previous && confidence > 0.5) previous.text += ` ${text}`;
  }
  const startOf = (word: Rect): number => transformRect(fromPage, word).left;
  return [...words, ...unread].sort((a, b) => startOf(a) - startOf(b));
}

export function lineReader(pixels: Pixels, darkness: Bitmap, inkLevel: number): ReadLines {
  return async (settings, style, alphabet) => {
    const lines: ReadLine[] = [];
    for (let first = 0; first < settings.length; first += STRIPS_TO_A_SHEET) {
      const batch = settings.slice(first, first + STRIPS_TO_A_SHEET);
      const strips = batch.map((setting) => drawStrip(darkness, inkLevel, setting, style));
      const found = await pixels.recognise({ ...stack(strips), shape: "page", ...(alphabet && { alphabet }) });
      const words = found.map((word) => ({ ...word, text: word.text.trim() })).filter((word) => word.text);
      const byStrip = groupBy(words, (word) => Math.floor(centreY(word) / (2 * STRIP_HEIGHT)));
      for (const [index, setting] of batch.entries()) {
        lines.push({ ...setting, words: placeWords(setting, strips[index], byStrip.get(index) ?? []) });
      }
    }
    return lines;
  };
}

export type Recognised = Pick<ReadWord, "text" | "confidence">;

/** Reads each setting as one piece of text. */
export async function readAlone(read: ReadLines, ...request: Parameters<ReadLines>): Promise<Recognised[]> {
  return (await read(...request)).map(({ words }) => ({
    text: words
      .map((word) => word.text)
      .join(" ")
      .trim(),
    confidence: confidenceOf(words),
  }));
}
