/** Reads the lines of a scan, and tells what is text from what only looked like it. */
import { boundsOf, centreY, heightOf, padded, type Rect, touches, widthOf } from "../../geometry/rect.ts";
import type { RectIndex } from "../../geometry/rect-index.ts";
import { countOf, sumOf } from "../../geometry/series.ts";
import type { Bitmap } from "../../model/marks.ts";
import type { Component } from "../image/components.ts";
import { indexOf } from "../scan/footprint.ts";
import { CAP_HEIGHT_EMS, densityOf, shortSideOf } from "../scan/letters.ts";
import type { Line } from "../scan/lines.ts";
import { checkedAgainstInk, withFiguresWhole } from "./figures.ts";
import { inTrueCase } from "./letter-case.ts";
import { confidenceOf, type ReadLine, type ReadLines } from "./reader.ts";
import { readDoubtsAgain } from "./second-look.ts";
import { Speller } from "./spelling.ts";
import { CAREFUL, QUICK, type StripStyle, settingOf } from "./strips.ts";
import { readSuperscripts } from "./superscripts.ts";
import { dashOf, isBullet, isRedaction, symbolOf } from "./symbols.ts";
import { TypeCase } from "./type-case.ts";
import { type ReadWord, wordOf } from "./words.ts";

export interface Text {
  lines: ReadLine[];
  /** Ink that was not text after all. */
  rejected: Component[];
}

/** Lines this long are prose, whose context makes up for a quicker reading. */
const MIN_PROSE_LENGTH_IN_HEIGHTS = 9;
const QUICK_PITCH_IN_ASCENTS = 0.43;
const SHAPE_CONFIDENCE = 0.9;
const MIN_LINE_CONFIDENCE = 0.5;
const MIN_WORD_CONFIDENCE = 0.3;
/** A few letters can be read into almost any shape. */
const MIN_ODD_SCRAP_CONFIDENCE = 0.85;

export const isProse = (line: Line): boolean => widthOf(line) >= MIN_PROSE_LENGTH_IN_HEIGHTS * heightOf(line);

/** As quick a style as leaves the network enough columns for each character of this print. */
function quickStyleFor(sample: ReadLine[]): StripStyle | undefined {
  if (!sample.length) return undefined;
  const words = sample.flatMap((line) => line.words.map((word) => ({ word, line })));
  const pitch =
    sumOf(words, ({ word, line }) => widthOf(word) / line.ascent) / sumOf(words, ({ word }) => word.text.length);
  return { ...QUICK, stretch: Math.max(0.55, Math.min(0.9, QUICK_PITCH_IN_ASCENTS / pitch)) };
}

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

/** Dashes and bullets that stand alone. Dirt has no place in a row and a column of text, and seldom comes alone. */
function loneSymbols(loose: Component[], words: RectIndex<ReadWord>, rules: Rect[], em: number): ReadLine[] {
  const symbols = loose.filter(
    (part) => (isBullet(part, em) || dashOf(part, em)) && !rules.some((rule) => touches(rule, part, 0.12 * em)),
  );
  const others = indexOf(loose);
  return symbols.flatMap((part) => {
    const row = words
      .meeting(padded(part, 40 * em, 0))
      .filter((word) => Math.abs(centreY(word) - centreY(part)) < 0.3 * em);
    const column = [
      // A dash stands for a figure of its column, but a bullet only lines up with other bullets.
      ...(dashOf(part, em) ? words.meeting(padded(part, 0.3 * em, 4 * em)) : []),
      ...symbols.filter((other) => other !== part && Math.abs(other.left - part.left) < 0.15 * em),
    ];
    const isPlaced = row.length > 0 && (column.length > 0 || row.some((word) => touches(word, part, 1.5 * em)));
    const isClear = others
      .meeting(padded(part, 0.5 * em))
      .every((other) => other.pixels < 0.3 * part.pixels || symbols.includes(other));
    return isPlaced && isClear ? [symbolLine([part], dashOf(part, em) ?? "•", em)] : [];
  });
}

function isText(word: ReadWord, line: ReadLine, lineConfidence: number, em: number): boolean {
  // Stray dots are what is left of a leader, and bars of a rule.
  if (/^[.,|]*$/.test(word.text)) return false;
  const size = line.ascent / CAP_HEIGHT_EMS / em;
  const isScrap = sumOf(line.words, (each) => each.text.length) <= 3;
  const isOdd = size > 1.6 || size < 0.55 || !/[\p{L}\p{N}]/u.test(word.text);
  // A lone ring is a punch hole or a bullet: a zero is narrower.
  if (line.words.length === 1 && /^[0OoQ©®]$/.test(word.text) && widthOf(word) > 0.88 * heightOf(word)) return false;
  if (isScrap && isOdd) return word.confidence >= MIN_ODD_SCRAP_CONFIDENCE;
  // Separate letters of the page's usual size are print, however badly they read.
  const isPrint = size > 0.7 && size < 1.3 && Math.abs(word.parts.length - word.text.length) <= 0.25 * word.text.length;
  if (lineConfidence >= MIN_LINE_CONFIDENCE)
    return word.confidence >= MIN_WORD_CONFIDENCE || isPrint || lineConfidence > 0.7;
  return word.confidence >= (isPrint ? MIN_WORD_CONFIDENCE : 0.8) && word.text.length > 1;
}

/** A few letters in the thick of ink that is not text are a chance likeness in a picture or a pen stroke. */
function isPartOfDrawing({ words }: ReadLine, rejected: RectIndex<Component>, em: number): boolean {
  if (sumOf(words, (word) => word.text.length) > 4 || words.every((word) => word.confidence > 0.92)) return false;
  const inkOf = (parts: Component[]): number => sumOf(parts, (part) => part.pixels);
  const around = rejected.meeting(padded(boundsOf(words), 0.7 * em)).filter((part) => densityOf(part) > 0.04);
  return around.length > 2 && inkOf(around) > 1.5 * inkOf(words.flatMap((word) => word.parts));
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
  /** The page's darkness without its rules. */
  rest: Bitmap;
  em: number;
  /** Lines that a quick first reading has shown to be clean print. Empty where the print is poor or untried. */
  sampled: Map<Line, ReadLine>;
}

export async function readText({ lines, loose, rules, rest, em, sampled }: TextToRead, read: ReadLines): Promise<Text> {
  const quick = quickStyleFor([...sampled.values()]);
  // The bars of a chart look like redactions, but stand on an axis or line up with one another.
  const bars = lines.filter(({ parts }) => parts.length === 1 && isRedaction(parts[0], em));
  const isChartBar = (bar: Line): boolean =>
    rules.some((rule) => touches(rule, bar, 0.1 * em)) ||
    countOf(bars, (other) => Math.abs(other.left - bar.left) < 0.1 * em) > 3;
  const symbols = new Map(
    lines.map((line) => [line, bars.includes(line) && !isChartBar(line) ? "█" : symbolOf(line.parts, em)]),
  );
  const wanted = lines.filter((line) => !symbols.get(line) && !isBlot(line, em));
  const unread = wanted.filter((line) => !line.sideways && !sampled.has(line));
  const isQuick = (line: Line): boolean => quick !== undefined && isProse(line);
  const speller = new Speller(new TypeCase(rest), read);
  for (const line of sampled.values()) speller.learn(line);
  const spell: ReadLines = (settings, style) => speller.readLines(settings, style);
  const level = new Map([
    ...sampled,
    ...(await readLevel(unread.filter(isQuick), spell, quick ?? CAREFUL)),
    ...(await readLevel(
      unread.filter((line) => !isQuick(line)),
      spell,
      CAREFUL,
    )),
  ]);
  const readings: ReadLine[] = [];
  for (const line of lines) {
    const symbol = symbols.get(line);
    const reading = symbol ? symbolLine(line.parts, symbol, em) : level.get(line);
    if (reading || line.sideways) readings.push(withSymbols(reading ?? (await readSideways(line, read))));
  }
  for (const line of readings) line.words = withFiguresWhole(line).map((word) => checkedAgainstInk(word, line));
  await readDoubtsAgain(readings, read);
  for (const line of readings) line.words = line.words.map((word) => inTrueCase(word, line));
  await readSuperscripts(readings, read);
  const legible = readings
    .map((line) => {
      const confidence = confidenceOf(line.words);
      return { ...line, words: line.words.filter((word) => isText(word, line, confidence, em)) };
    })
    .filter((line) => line.words.length);
  const inkBesides = (kept: ReadLine[]): Component[] => {
    const used = new Set(kept.flatMap((line) => line.words.flatMap((word) => word.parts)));
    return [...lines.flatMap((line) => line.parts), ...loose].filter((part) => !used.has(part));
  };
  const rejected = indexOf(inkBesides(legible));
  const accepted = legible.filter((line) => !isPartOfDrawing(line, rejected, em));
  const all = [...accepted, ...loneSymbols(loose, indexOf(accepted.flatMap((line) => line.words)), rules, em)];
  return { lines: all, rejected: inkBesides(all) };
}
