/** A prepared scan taken apart into rules, lines of text and other ink, and turned the right way up. */
import { heightOf, widthOf } from "../../geometry/rect.ts";
import { readLevel } from "../ocr/read-text.ts";
import { confidenceOf, lineReader, type ReadLine, type ReadLines } from "../ocr/reader.ts";
import { QUICK, settingOf } from "../ocr/strips.ts";
import type { Pixels } from "../pixels.ts";
import { letterLike, runsSideways } from "./letters.ts";
import { findLines, type Lettering, type Line } from "./lines.ts";
import { type Prepared, turnUpright } from "./prepare.ts";
import { findRules, type Ruling } from "./rules.ts";

export interface Dissection extends Ruling, Lettering {
  prepared: Prepared;
  read: ReadLines;
  /** Lines that have been read already. */
  sampled: Map<Line, ReadLine>;
}

const SAMPLE_LINES = 5;
/** Text that is upside down is read with about half this confidence. */
const UPRIGHT_CONFIDENCE = 0.72;

export function dissect(prepared: Prepared, pixels: Pixels): Dissection {
  const ruling = findRules(prepared);
  const read = lineReader(pixels, ruling.rest, prepared.inkLevel);
  return { ...ruling, ...findLines(prepared, ruling), prepared, read, sampled: new Map() };
}

/** The shapes of the letters tell across from down; only reading them tells up from upside down. */
export async function dissectUpright(prepared: Prepared, pixels: Pixels): Promise<Dissection> {
  const sideways = runsSideways(letterLike(prepared.components, prepared.pixelsPerPoint));
  const first = dissect(turnUpright(prepared, sideways ? 1 : 0), pixels);
  const { em } = first.prepared;
  const sample = first.lines
    .filter((line) => !line.sideways && line.parts.length >= 3 && heightOf(line) > 0.6 * em)
    .sort((a, b) => widthOf(b) / heightOf(b) - widthOf(a) / heightOf(a))
    .slice(0, SAMPLE_LINES);
  const sampled = await readLevel(sample, first.read);
  const confidenceIn = (lines: ReadLine[]): number => confidenceOf(lines.flatMap((line) => line.words));
  const upright = confidenceIn([...sampled.values()]);
  if (upright < UPRIGHT_CONFIDENCE) {
    const inverted = confidenceIn(
      await first.read(
        sample.map((line) => settingOf(line.parts, 2)),
        QUICK,
      ),
    );
    if (inverted > Math.max(0.5, upright + 0.12)) return dissect(turnUpright(first.prepared, 2), pixels);
  }
  return { ...first, sampled };
}
