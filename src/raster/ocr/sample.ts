/** A quick reading of a page's longest lines, which shows how good the print is and which way up it lies. */
import { heightOf, widthOf } from "../../geometry/rect.ts";
import type { Pixels } from "../pixels.ts";
import { type Dissection, dissect } from "../scan/dissect.ts";
import { letterLike, runsSideways } from "../scan/letters.ts";
import type { Line } from "../scan/lines.ts";
import { type Prepared, turnUpright } from "../scan/prepare.ts";
import { isProse } from "./read-text.ts";
import { confidenceOf, lineReader, type ReadLine } from "./reader.ts";
import { QUICK, settingOf, type Turn } from "./strips.ts";

const SAMPLE_LINES = 4;
const CLEAN_CONFIDENCE = 0.84;
/** Text that is upside down is read with about half this confidence. */
const UPRIGHT_CONFIDENCE = 0.72;

export interface Sample {
  dissection: Dissection;
  confidence: number;
  /** Its lines of prose, if the print is so clean that they need not be read again. */
  sampled: Map<Line, ReadLine>;
}

async function sampleOf(dissection: Dissection, pixels: Pixels, turn: Turn = 0): Promise<Sample> {
  const lines = dissection.lines
    .filter((line) => !line.sideways && line.parts.length >= 3 && heightOf(line) > 0.6 * dissection.prepared.em)
    .sort((a, b) => widthOf(b) / heightOf(b) - widthOf(a) / heightOf(a))
    .slice(0, SAMPLE_LINES);
  const settings = lines.map((line) => settingOf(line.parts, turn));
  const readings = await lineReader(pixels, dissection)(settings, QUICK);
  const confidence = confidenceOf(readings.flatMap((line) => line.words));
  const clean = confidence >= CLEAN_CONFIDENCE ? lines.filter(isProse) : [];
  return { dissection, confidence, sampled: new Map(clean.map((line) => [line, readings[lines.indexOf(line)]])) };
}

/** The shapes of the letters tell across from down; only reading them tells up from upside down. */
export async function sampleUpright(prepared: Prepared, pixels: Pixels): Promise<Sample> {
  const sideways = runsSideways(letterLike(prepared.components, prepared.pixelsPerPoint));
  const across = turnUpright(prepared, sideways ? 1 : 0);
  const first = await sampleOf(dissect(across), pixels);
  if (first.confidence >= UPRIGHT_CONFIDENCE) return first;
  const inverted = await sampleOf(first.dissection, pixels, 2);
  // A page that lay sideways is as likely to be one way up as the other.
  const isInverted = inverted.confidence > (sideways ? first.confidence : Math.max(0.4, first.confidence + 0.12));
  return isInverted ? sampleOf(dissect(turnUpright(across, 2)), pixels) : first;
}
