/** Reads the lines of a scan: once, and again where there is doubt. */
import { boundsOf, heightOf, type Rect, widthOf } from "../../geometry/rect.ts";
import { sumOf } from "../../geometry/series.ts";
import type { Component } from "../image/components.ts";
import type { Pixels } from "../pixels.ts";
import type { Dissection } from "../scan/dissect.ts";
import { indexOf } from "../scan/footprint.ts";
import { densityOf, shortSideOf } from "../scan/letters.ts";
import type { Line } from "../scan/lines.ts";
import { entriesOf, holdToColumns } from "./columns.ts";
import { checkedAgainstInk, dispute, withFiguresWhole } from "./figures.ts";
import { inkBesides, legibleLines } from "./legible.ts";
import { mendNotation, withNotation } from "./notation.ts";
import { proofread, unsureShareOf } from "./proof.ts";
import { confidenceOf, lineReader, type ReadLine, type ReadLines, type StyleOf } from "./reader.ts";
import { readDoubtsAgain } from "./second-look.ts";
import { Speller } from "./spelling.ts";
import { CAREFUL, EXCERPT, QUICK, type StripStyle, settingOf } from "./strips.ts";
import { readSuperscripts } from "./superscripts.ts";
import { loneSymbols, symbolLines, withSymbols } from "./symbol-lines.ts";
import { TypeCase } from "./type-case.ts";

export interface Text {
  lines: ReadLine[];
  /** Ink that was not text after all. */
  rejected: Component[];
}

/** Lines this long are prose, whose context makes up for a quicker reading. */
const MIN_PROSE_LENGTH_IN_HEIGHTS = 9;
const QUICK_PITCH_IN_ASCENTS = 0.43;

export const isProse = (line: Rect): boolean => widthOf(line) >= MIN_PROSE_LENGTH_IN_HEIGHTS * heightOf(line);

/** As quick a style as leaves the network enough columns for each character of this print. */
function quickStyleFor(sample: ReadLine[]): StripStyle | undefined {
  if (!sample.length) return undefined;
  const words = sample.flatMap((line) => line.words.map((word) => ({ word, line })));
  const pitch =
    sumOf(words, ({ word, line }) => widthOf(word) / line.ascent) / sumOf(words, ({ word }) => word.text.length);
  return { ...QUICK, stretch: Math.max(0.55, Math.min(0.9, QUICK_PITCH_IN_ASCENTS / pitch)) };
}

async function readLevel(lines: Line[], read: ReadLines, style: StyleOf): Promise<[Line, ReadLine][]> {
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

/** Scraps, solid shapes and single large ones are not worth the engine's time. */
function isBlot(line: Line, em: number): boolean {
  const { parts } = line;
  if (parts.length <= 2 && heightOf(line) < 0.32 * em) return true;
  return (
    parts.length === 1 && (heightOf(line) > 4 * em || (densityOf(parts[0]) > 0.85 && shortSideOf(line) > 0.5 * em))
  );
}

/** Lines that a quick first reading has shown to be clean print. Empty where the print is poor or untried. */
export type Sampled = Map<Line, ReadLine>;

/** Prose is read first, since it shows the most letters for the least work. */
async function firstReadings(
  { lines, rules, prepared: { em } }: Dissection,
  sampled: Sampled,
  typeCase: TypeCase,
  read: ReadLines,
): Promise<ReadLine[]> {
  const quick = quickStyleFor([...sampled.values()]);
  const symbols = symbolLines(lines, rules, em);
  const unread = lines.filter(
    (line) => !line.sideways && !symbols.has(line) && !sampled.has(line) && !isBlot(line, em),
  );
  const isQuick = (line: Rect): boolean => quick !== undefined && isProse(line);
  const proseStyle: StyleOf = ({ parts }) => (quick && isProse(boundsOf(parts)) ? quick : EXCERPT);
  const speller = new Speller(typeCase, read);
  for (const line of sampled.values()) speller.learn(line);
  const spell: ReadLines = (settings, style) => speller.readLines(settings, style);
  const known = new Map([
    ...sampled,
    ...symbols,
    ...(await readLevel(unread.filter(isQuick), spell, proseStyle)),
    ...(await readLevel(
      unread.filter((line) => !isQuick(line)),
      spell,
      CAREFUL,
    )),
  ]);
  const readings: ReadLine[] = [];
  for (const line of lines) {
    const reading = known.get(line) ?? (line.sideways && (await readSideways(line, read)));
    if (reading) readings.push(withSymbols(reading));
  }
  return readings;
}

export async function readText(page: Dissection, sampled: Sampled, pixels: Pixels): Promise<Text> {
  const { lines, loose, rules, rest } = page;
  const { em } = page.prepared;
  const readPlainly = lineReader(pixels, page);
  for (const line of sampled.values()) await mendNotation(line, readPlainly);
  const read = withNotation(readPlainly);
  const typeCase = new TypeCase(rest);
  const readings = await firstReadings(page, sampled, typeCase, read);
  for (const line of readings) line.words = withFiguresWhole(line).map((word) => checkedAgainstInk(word, line));
  const unsureShare = unsureShareOf(readings);
  const entries = entriesOf(readings);
  await readDoubtsAgain(entries, read);
  proofread(readings, typeCase, unsureShare);
  holdToColumns(entries);
  await readSuperscripts(readings, read);
  // Print that has lost its thin strokes has lost points and commas too, and nothing shows where.
  if (page.isBroken) for (const { word } of entries) if (/\d/.test(word.text)) dispute(word);
  const ink = [...lines.flatMap((line) => line.parts), ...loose];
  const legible = legibleLines(readings, ink, em);
  const all = [...legible, ...loneSymbols(loose, indexOf(legible.flatMap((line) => line.words)), rules, em)];
  return { lines: all, rejected: inkBesides(all, ink) };
}
