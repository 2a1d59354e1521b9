import { sumOf } from "../../geometry/series.ts";
import type { Graphic, PageMarks } from "../../model/marks.ts";
import { boxShape } from "../marks/append.ts";
import { textOf, wordRuns } from "../marks/glyphs.ts";
import { sampleUpright } from "../ocr/sample.ts";
import type { Pixels } from "../pixels.ts";
import { looksPoor, slipsIn } from "../scan/layer.ts";
import { type Prepared, prepare } from "../scan/prepare.ts";
import type { Job } from "../triage.ts";
import { isDiagram } from "./diagram.ts";
import { unaccounted, withoutKeptPaint } from "./exclude.ts";
import { readLayered } from "./layer.ts";
import { findingsOf, type Reading } from "./reading.ts";

/** A page with more ink than this and no text is a photograph. */
const MIN_PHOTOGRAPH_INK_SHARE = 0.05;

/** A fresh reading that has fewer words than this, for each of a poor layer's, is no improvement. */
const MIN_SHARE_OF_LAYER = 0.9;

/** Blank paper in the place of a picture, so that whatever the picture covered stays covered. */
function paperFor(picture: Graphic): Graphic[] {
  if (picture.kind !== "image" || !picture.opaque || picture.id === 0) return [];
  return [{ ...picture, ...boxShape(picture, 255, 1), kind: "path", evenOdd: false }];
}

async function readPixels(marks: PageMarks, job: Job, level: Prepared, pixels: Pixels): Promise<Reading | undefined> {
  const sample = await sampleUpright(level, pixels);
  const dissection = unaccounted(sample.dissection, marks, job);
  const { prepared } = dissection;
  const findings = withoutKeptPaint(await findingsOf(dissection, pixels, sample.sampled), marks, job, prepared);
  const unexplained = sumOf(findings.ink, (region) => region.pixels);
  const isPhotograph =
    findings.words.length < 3 && unexplained > MIN_PHOTOGRAPH_INK_SHARE * prepared.darkness.data.length;
  if (job.kind === "picture" && isDiagram(marks, job, findings, prepared.darkness.width)) return undefined;
  if (isPhotograph && !job.area.bilevel) return undefined;
  const rewritten = [...job.graphics.flatMap(paperFor), ...job.layer.map((run) => ({ ...run, hiddenLayer: true }))];
  return { prepared, findings, dropped: [...job.graphics, ...job.runs, ...job.layer], rewritten };
}

export async function readPicture(marks: PageMarks, job: Job, pixels: Pixels): Promise<Reading | undefined> {
  const level = await prepare(pixels, marks.number, job.area, job.kind === "page");
  const layered = job.layer.length ? await readLayered(marks, job, level, pixels) : undefined;
  const given = job.layer.flatMap((run) => wordRuns(marks.glyphs, run)).map((word) => textOf(marks.glyphs, word));
  if (layered && !looksPoor(given)) return layered;
  const fresh = await readPixels(marks, job, level, pixels);
  const read = fresh?.findings.words.map((word) => word.text) ?? [];
  const isBetter = read.length >= MIN_SHARE_OF_LAYER * given.length && 2 * slipsIn(read) <= slipsIn(given);
  return layered && !isBetter ? layered : fresh;
}
