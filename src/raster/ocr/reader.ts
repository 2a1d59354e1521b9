/** Has the engine read lines, and gives each word the ink that it was read from. */
import { centreY } from "../../geometry/rect.ts";
import { sumOf } from "../../geometry/series.ts";
import type { Pixels } from "../pixels.ts";
import type { Dissection } from "../scan/dissect.ts";
import { drawStrip, type Setting, STRIP_HEIGHT, type StripStyle, stack } from "./strips.ts";
import { placeWords, type ReadWord } from "./words.ts";

export interface ReadLine extends Setting {
  words: ReadWord[];
}

export type StyleOf = StripStyle | ((setting: Setting) => StripStyle);
export type ReadLines = (settings: Setting[], style: StyleOf, alphabet?: string) => Promise<ReadLine[]>;

const STRIPS_TO_A_SHEET = 16;

/** The mean confidence of some words, by their share of the ink. */
export function confidenceOf(words: ReadWord[]): number {
  const inkOf = (word: ReadWord): number => sumOf(word.parts, (part) => part.pixels);
  return sumOf(words, (word) => word.confidence * inkOf(word)) / (sumOf(words, inkOf) || 1);
}

export function lineReader(pixels: Pixels, { rest, prepared }: Dissection): ReadLines {
  return async (settings, style, alphabet) => {
    const lines: ReadLine[] = [];
    for (let first = 0; first < settings.length; first += STRIPS_TO_A_SHEET) {
      const batch = settings.slice(first, first + STRIPS_TO_A_SHEET);
      const strips = batch.map((setting) =>
        drawStrip(rest, prepared.inkLevel, setting, typeof style === "function" ? style(setting) : style),
      );
      const found = await pixels.recognise({ ...stack(strips), shape: "page", ...(alphabet && { alphabet }) });
      const words = found.map((word) => ({ ...word, text: word.text.trim() })).filter((word) => word.text);
      const byStrip = Map.groupBy(words, (word) => Math.floor(centreY(word) / (2 * STRIP_HEIGHT)));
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
