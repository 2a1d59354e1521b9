/** Pictures that come with unseen text of their own. */
import type { PageMarks } from "../../model/marks.ts";
import { NO_FINDINGS } from "../marks/append.ts";
import { runBounds } from "../marks/glyphs.ts";
import type { Pixels } from "../pixels.ts";
import { dissect } from "../scan/dissect.ts";
import { footprintOf } from "../scan/footprint.ts";
import { checkLayer, layerTurn, shownWords } from "../scan/layer.ts";
import { type Prepared, prepare, turnUpright } from "../scan/prepare.ts";
import type { Job } from "../triage.ts";
import { unaccounted, withoutKeptPaint } from "./exclude.ts";
import { findingsOf, type Reading } from "./reading.ts";

/** The text of the layer, with the rules and ink of the pixels. Undefined if the layer is no use. */
export async function readLayered(
  marks: PageMarks,
  job: Job,
  level: Prepared,
  pixels: Pixels,
): Promise<Reading | undefined> {
  const dissection = unaccounted(dissect(turnUpright(level, layerTurn(job.layer))), marks, job);
  const layer = checkLayer(marks, job.layer, dissection);
  if (!layer) return undefined;
  const { prepared } = dissection;
  const isSpelt = footprintOf(
    layer.runs.filter((run) => !run.hiddenLayer).map((run) => runBounds(marks.glyphs, run)),
    marks,
    prepared.toDisplay,
  );
  const loose = [...dissection.loose.filter((part) => !isSpelt(part)), ...layer.unread.flatMap((line) => line.parts)];
  const findings = await findingsOf({ ...dissection, lines: layer.toRead, loose, leaders: [] }, pixels);
  // The picture stays: it is what makes unseen text an OCR layer.
  return {
    prepared,
    findings: withoutKeptPaint(findings, marks, job, prepared),
    dropped: job.layer,
    rewritten: layer.runs,
  };
}

/** Reads nothing, but switches off the unseen words that a picture does not show. */
export async function vetLayer(marks: PageMarks, job: Job, pixels: Pixels): Promise<Reading> {
  const prepared = turnUpright(await prepare(pixels, marks.number, job.area, false), layerTurn(job.layer));
  const rewritten = shownWords(marks, job.layer, dissect(prepared));
  return { prepared, findings: NO_FINDINGS, dropped: job.layer, rewritten };
}
