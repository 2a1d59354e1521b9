import { type Matrix, transformRect } from "../../geometry/matrix.ts";
import { boundsOf, centreX, centreY, holdsCentre, type Rect } from "../../geometry/rect.ts";
import { RectIndex } from "../../geometry/rect-index.ts";
import type { PageMarks } from "../../model/marks.ts";
import type { Size } from "../image/bitmap.ts";
import { runBounds, wordRuns } from "../marks/glyphs.ts";
import type { Job } from "../triage.ts";

export function indexOf<T extends Rect>(items: T[]): RectIndex<T> {
  const { right, bottom } = boundsOf(items);
  return new RectIndex(items, { width: right, height: bottom });
}

/** A test of whether the middle of some pixels lies in any of these boxes on the displayed page. */
export function footprintOf(boxes: Rect[], page: Size, toDisplay: Matrix): (pixels: Rect) => boolean {
  const index = new RectIndex(boxes, page);
  return (pixels) => {
    if (!boxes.length) return false;
    const shown = transformRect(toDisplay, pixels);
    const [x, y] = [centreX(shown), centreY(shown)];
    return index.meeting({ left: x, top: y, right: x, bottom: y }).length > 0;
  };
}

/** The boxes of the page's own words that show, and that a job leaves in place. */
export function printedWords(marks: PageMarks, job: Job): Rect[] {
  const replaced = new Set([...job.runs, ...job.layer]);
  const runs = marks.runs.filter(
    (run) => run.opacity > 0.5 && !run.hiddenLayer && run.angle % 90 === 0 && !replaced.has(run),
  );
  const pictures = job.graphics.filter((graphic) => graphic.kind === "image" && graphic.opaque);
  return runs.flatMap((run) => {
    // Text beneath a picture does not show, and white text on one will not once the picture is gone.
    const isWhite = (run.colour & 0xf0f0f0) === 0xf0f0f0;
    const hiding = pictures.filter((picture) => picture.id > run.firstMark || isWhite);
    const boxes = wordRuns(marks.glyphs, run).map((word) => runBounds(marks.glyphs, word));
    return boxes.filter((box) => !hiding.some((picture) => holdsCentre(picture, box)));
  });
}
