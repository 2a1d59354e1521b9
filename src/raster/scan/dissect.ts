/** A prepared scan taken apart into rules, lines of text and other ink, and turned the right way up. */
import { heightOf, type Rect, widthOf } from "../../geometry/rect.ts";
import { isProse, readLevel } from "../ocr/read-text.ts";
import { confidenceOf, lineReader, type ReadLine, type ReadLines } from "../ocr/reader.ts";
import { QUICK, settingOf } from "../ocr/strips.ts";
import type { Pixels } from "../pixels.ts";
import { letterLike, runsSideways } from "./letters.ts";
import { findLines, type Lettering, type Line } from "./lines.ts";
import { withStrokesMended } from "./mend.ts";
import { type Prepared, turnUpright } from "./prepare.ts";
import { findRules, type Ruling } from "./rules.ts";

export interface Dissection extends Ruling, Lettering {
  prepared: Prepared;
  read: ReadLines;
  /** Its letters were in pieces. */
  isBroken: boolean;
  /** Lines that have been read already. */
  sampled: Map<Line, ReadLine>;
  /** Ink that is only the edge of the sheet. */
  edges: Rect[];
}

const SAMPLE_LINES = 4;
const CLEAN_CONFIDENCE = 0.84;
/** Text that is upside down is read with about half this confidence. */
const UPRIGHT_CONFIDENCE = 0.72;

export function dissect(prepared: Prepared, pixels: Pixels): Dissection {
  const mended = withStrokesMended(prepared);
  const ruling = findRules(mended);
  const read = lineReader(pixels, ruling.rest, prepared.inkLevel);
  return {
    ...ruling,
    ...findLines(mended, ruling),
    prepared: { ...prepared, em: mended.em },
    read,
    isBroken: mended !== prepared,
    sampled: new Map(),
    edges: [],
  };
}

const confidenceIn = (lines: ReadLine[]): number => confidenceOf(lines.flatMap((line) => line.words));

/** Reads the longest lines quickly, which shows how good the print is. */
async function withSample(dissection: Dissection): Promise<Dissection & { sample: Line[]; confidence: number }> {
  const sample = dissection.lines
    .filter((line) => !line.sideways && line.parts.length >= 3 && heightOf(line) > 0.6 * dissection.prepared.em)
    .sort((a, b) => widthOf(b) / heightOf(b) - widthOf(a) / heightOf(a))
    .slice(0, SAMPLE_LINES);
  const readings = await readLevel(sample, dissection.read, QUICK);
  const confidence = confidenceIn(readings.map(([, reading]) => reading));
  const sampled = new Map(confidence >= CLEAN_CONFIDENCE ? readings.filter(([line]) => isProse(line)) : []);
  return { ...dissection, sampled, sample, confidence };
}

/** The shapes of the letters tell across from down; only reading them tells up from upside down. */
export async function dissectUpright(prepared: Prepared, pixels: Pixels): Promise<Dissection> {
  const sideways = runsSideways(letterLike(prepared.components, prepared.pixelsPerPoint));
  const first = await withSample(dissect(turnUpright(prepared, sideways ? 1 : 0), pixels));
  if (first.confidence >= UPRIGHT_CONFIDENCE) return first;
  const inverted = confidenceIn(
    await first.read(
      first.sample.map((line) => settingOf(line.parts, 2)),
      QUICK,
    ),
  );
  // A page that lay sideways is as likely to be one way up as the other.
  const isInverted = inverted > (sideways ? first.confidence : Math.max(0.4, first.confidence + 0.12));
  return isInverted ? withSample(dissect(turnUpright(first.prepared, 2), pixels)) : first;
}
