/** Reads the parts of a page that triage chose, and puts what they hold in the place of their marks. */
import { compose } from "../../geometry/matrix.ts";
import { median } from "../../geometry/series.ts";
import type { PageMarks } from "../../model/marks.ts";
import { appendFindings } from "../marks/append.ts";
import { keepMarks } from "../marks/keep.ts";
import type { SetWord } from "../ocr/typeset.ts";
import type { Pixels } from "../pixels.ts";
import { scanOf } from "../scan/prepare.ts";
import type { Job } from "../triage.ts";
import { vetLayer } from "./layer.ts";
import { readLettering } from "./lettering.ts";
import { readPicture } from "./picture.ts";
import type { Mark, Reading } from "./reading.ts";

const MIN_PART_CONFIDENCE = 0.75;

const READERS = { page: readPicture, picture: readPicture, lettering: readLettering, layer: vetLayer };

function survivors(marks: PageMarks, readings: Reading[]): Mark[] {
  const dropped = new Set(readings.flatMap((reading) => reading.dropped));
  const kept = [...marks.graphics, ...marks.runs].filter((mark) => !dropped.has(mark));
  return [...kept, ...readings.flatMap((reading) => reading.rewritten)];
}

/** The page in the frame of its scan: upright and level. */
function asScan(marks: PageMarks, reading: Reading): PageMarks {
  const { prepared, findings } = reading;
  const { pixelsPerPoint: scale, darkness } = prepared;
  const frame = {
    number: marks.number,
    width: darkness.width / scale,
    height: darkness.height / scale,
    toDisplay: compose([scale, 0, 0, scale, 0, 0], prepared.toDisplay),
  };
  const kept = keepMarks(marks, survivors(marks, [reading]), frame);

  return { ...appendFindings(kept, findings, [1 / scale, 0, 0, 1 / scale, 0, 0]), scan: scanOf(prepared) };
}

/** Part of a digital page only gives way to text that was read well. */
const isLegible = (words: SetWord[]): boolean => median(words.map((word) => word.confidence)) >= MIN_PART_CONFIDENCE;

export async function runJobs(marks: PageMarks, jobs: Job[], pixels: Pixels): Promise<PageMarks> {
  const readings: Reading[] = [];
  for (const job of jobs) {
    const reading = await READERS[job.kind](marks, job, pixels);
    if (reading && job.kind === "page") return asScan(marks, reading);
    if (reading && (job.kind === "layer" || isLegible(reading.findings.words))) readings.push(reading);
  }
  if (!readings.length) return marks;
  let result = keepMarks(marks, survivors(marks, readings), marks);
  for (const { findings, prepared } of readings) result = appendFindings(result, findings, prepared.toDisplay);
  return result;
}
