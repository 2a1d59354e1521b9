/** Reads the lines of a scan, and tells what is text from what only looked like it. */
import { centreY, heightOf, overlapY, type Rect, touches, widthOf } from "../../geometry/rect.ts";
import { sumOf } from "../../geometry/series.ts";
import type { Component } from "../image/components.ts";
import { CAP_HEIGHT_EMS, densityOf, shortSideOf } from "../scan/letters.ts";
import type { Line } from "../scan/lines.ts";
import { withSeenPunctuation } from "./figures.ts";
import { confidenceOf, type ReadLine, type ReadLines, type ReadWord, wordOf } from "./reader.ts";
import { readDoubtsAgain } from "./second-look.ts";
import { CAREFUL, QUICK, type StripStyle, settingOf } from "./strips.ts";
import { readSuperscripts } from "./superscripts.ts";
import { dashOf, isBullet, symbolOf } from "./symbols.ts";

export interface Text {
  lines: ReadLine[];
  /** Ink that was not text after all. */
  rejected: Component[];
}

/** Lines this long are prose, whose context makes up for a quicker reading. */
const MIN_PROSE_LENGTH_IN_HEIGHTS = 9;
const SHAPE_CONFIDENCE = 0.9;
const MIN_LINE_CONFIDENCE = 0.5;
const MIN_WORD_CONFIDENCE = 0.3;
/** A few letters can be read into almost any shape. */
const MIN_ODD_SCRAP_CONFIDENCE = 0.85;

export const isProse = (line: Line): boolean => widthOf(line) >= MIN_PROSE_LENGTH_IN_HEIGHTS * heightOf(line);

export async function readLevel(lines: Line[], read: ReadLines, style: StripStyle): Promise<[Line, ReadLine][]> {
  const readings = await read(
    lines.map((line) => settingOf(line.parts, 0)),
    style,
  );
  return lines.map((line, index) => [line, readings[index]]);
}

async function readSideways({ parts }: Line, read: ReadLines): Promise<ReadLine> {
  const [upwards] = await read([settingOf(parts, 3)], CAREFUL);
  if (confidenceOf(upwards.words) > 0.85) return upwards;
  const [downwards] = await read([settingOf(parts, 1)], CAREFUL);
  return confidenceOf(downwards.words) > confidenceOf(upwards.words) ? downwards : upwards;
}

function symbolLine(parts: Component[], text: string, em: number): ReadLine {
  const word = wordOf(parts, text, SHAPE_CONFIDENCE);
  const ascent = CAP_HEIGHT_EMS * em;
  return { parts, turn: 0, baseline: centreY(word) + 0.42 * ascent, ascent, words: [word] };
}

function withSymbols(line: ReadLine): ReadLine {
  const words = line.words.map((word) => {
    const symbol = line.turn || word.text.length > 3 ? undefined : symbolOf(word.parts, line.ascent / CAP_HEIGHT_EMS);
    const isLetter = symbol?.match(/[☐☒]/) && /^\w$/.test(word.text) && word.confidence > 0.9;
    return symbol && !isLetter ? { ...word, text: symbol, confidence: SHAPE_CONFIDENCE } : word;
  });
  return { ...line, words };
}

/** Dashes and bullets that stand alone, in a row with text and clear of other ink. */
function loneSymbols(loose: Component[], lines: Rect[], rules: Rect[], em: number): ReadLine[] {
  return loose.flatMap((part) => {
    const text = isBullet(part, em) ? "•" : dashOf(part, em);
    if (!text || rules.some((rule) => touches(rule, part, 0.12 * em))) return [];
    const isInRow = lines.some(
      (line) => overlapY(line, part) > 0 && Math.abs(centreY(line) - centreY(part)) < 0.3 * em,
    );
    const neighbours = loose.filter((other) => other.pixels > 0.3 * part.pixels && touches(other, part, 0.5 * em));
    return isInRow && neighbours.length <= 3 && neighbours.every((other) => other === part || dashOf(other, em))
      ? [symbolLine([part], text, em)]
      : [];
  });
}

function isText(word: ReadWord, line: ReadLine, lineConfidence: number, em: number): boolean {
  if (!word.text) return false;
  const size = line.ascent / CAP_HEIGHT_EMS / em;
  const isScrap = sumOf(line.words, (each) => each.text.length) <= 3;
  const isOdd = size > 1.6 || size < 0.55 || !/[\p{L}\p{N}]/u.test(word.text);
  if (isScrap && isOdd) return word.confidence >= MIN_ODD_SCRAP_CONFIDENCE;
  // Separate letters of the page's usual size are print, however badly they read.
  const isPrint = size > 0.7 && size < 1.3 && Math.abs(word.parts.length - word.text.length) <= 0.25 * word.text.length;
  if (lineConfidence >= MIN_LINE_CONFIDENCE)
    return word.confidence >= MIN_WORD_CONFIDENCE || isPrint || lineConfidence > 0.7;
  return word.confidence >= (isPrint ? MIN_WORD_CONFIDENCE : 0.8) && word.text.length > 1;
}

/** Scraps, solid shapes and single large ones are not worth the engine's time. */
function isBlot(line: Line, em: number): boolean {
  const { parts } = line;
  if (parts.length <= 2 && heightOf(line) < 0.32 * em) return true;
  return (
    parts.length === 1 && (heightOf(line) > 4 * em || (densityOf(parts[0]) > 0.85 && shortSideOf(line) > 0.5 * em))
  );
}

export interface TextToRead {
  lines: Line[];
  loose: Component[];
  rules: Rect[];
  em: number;
  /** Lines that a quick first reading has shown to be clean print. Empty where the print is poor or untried. */
  sampled: Map<Line, ReadLine>;
}

export async function readText({ lines, loose, rules, em, sampled }: TextToRead, read: ReadLines): Promise<Text> {
  const symbols = new Map(lines.map((line) => [line, symbolOf(line.parts, em)]));
  const wanted = lines.filter((line) => !symbols.get(line) && !isBlot(line, em));
  const unread = wanted.filter((line) => !line.sideways && !sampled.has(line));
  const isQuick = (line: Line): boolean => sampled.size > 0 && isProse(line);
  const level = new Map([
    ...sampled,
    ...(await readLevel(unread.filter(isQuick), read, QUICK)),
    ...(await readLevel(
      unread.filter((line) => !isQuick(line)),
      read,
      CAREFUL,
    )),
  ]);
  const readings: ReadLine[] = [];
  for (const line of lines) {
    const symbol = symbols.get(line);
    const reading = symbol ? symbolLine(line.parts, symbol, em) : level.get(line);
    if (reading || line.sideways) readings.push(withSymbols(reading ?? (await readSideways(line, read))));
  }
  for (const line of readings) line.words = line.words.map((word) => withSeenPunctuation(word, line));
  await readDoubtsAgain(readings, read);
  await readSuperscripts(readings, read);
  const accepted = readings
    .map((line) => {
      const confidence = confidenceOf(line.words);
      return { ...line, words: line.words.filter((word) => isText(word, line, confidence, em)) };
    })
    .filter((line) => line.words.length);
  const all = [
    ...accepted,
    ...loneSymbols(
      loose,
      accepted.flatMap((line) => line.words),
      rules,
      em,
    ),
  ];
  const used = new Set(all.flatMap((line) => line.words.flatMap((word) => word.parts)));
  return { lines: all, rejected: [...lines.flatMap((line) => line.parts), ...loose].filter((part) => !used.has(part)) };
}
