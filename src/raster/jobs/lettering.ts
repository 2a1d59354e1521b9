/** Reads text that is painted without characters: as outlines, or in a font that maps to none. */
import { transformRect } from "../../geometry/matrix.ts";
import { areaOf, contains, padded, type Rect, sharedArea } from "../../geometry/rect.ts";
import { RectIndex } from "../../geometry/rect-index.ts";
import { sumOf } from "../../geometry/series.ts";
import type { Graphic, PageMarks } from "../../model/marks.ts";
import { NO_FINDINGS } from "../marks/append.ts";
import { runBounds, wordRuns } from "../marks/glyphs.ts";
import type { Pixels } from "../pixels.ts";
import { dissect } from "../scan/dissect.ts";
import { footprintOf } from "../scan/footprint.ts";
import { prepare } from "../scan/prepare.ts";
import type { Job } from "../triage.ts";
import { restricted, unaccounted } from "./exclude.ts";
import { findingsOf, type Mark, type Reading } from "./reading.ts";

export async function readLettering(marks: PageMarks, job: Job, pixels: Pixels): Promise<Reading> {
  const prepared = await prepare(pixels, marks.number, job.area, false);
  const runs = job.runs.flatMap((run) => wordRuns(marks.glyphs, run));
  const boxOf = (mark: Mark): Rect => ("kind" in mark ? mark : runBounds(marks.glyphs, mark));
  const isLettering = footprintOf([...job.graphics, ...runs].map(boxOf), marks, prepared.toDisplay);
  const dissection = restricted(unaccounted(dissect(prepared), marks, job), isLettering);
  const { words } = await findingsOf({ ...dissection, leaders: [] }, pixels);
  const read = new RectIndex(
    words.map((word) => padded(transformRect(prepared.toDisplay, word), 1.5)),
    marks,
  );
  const isRead = (graphic: Graphic): boolean => {
    const near = read.meeting(graphic);
    if (near.some((word) => contains(word, graphic))) return true;
    const isManyLetters = graphic.kind === "path" && graphic.subpaths.length >= near.length;
    return isManyLetters && sumOf(near, (word) => sharedArea(word, graphic)) > 0.3 * areaOf(graphic);
  };
  return {
    prepared,
    findings: { ...NO_FINDINGS, words },
    dropped: [...job.graphics.filter(isRead), ...job.runs],
    rewritten: runs.filter((run) => !read.meeting(padded(boxOf(run), 0, -0.4 * run.size)).length),
  };
}
