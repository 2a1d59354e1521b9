/** The page's own marks that outlive the reading of its pixels, renumbered and moved into the new frame. */
import { invert, type Matrix, mapPoint, transformRect } from "../../geometry/matrix.ts";
import { centreX, centreY } from "../../geometry/rect.ts";
import type { AnnotationMark, Frame, Graphic, PageMarks, TextRun } from "../../model/marks.ts";
import { moveGraphic } from "../../model/move-graphic.ts";

/** The angle by which a map turns, in degrees clockwise. */
export const angleOf = ([a, b]: Matrix): number => (Math.atan2(b, a) * 180) / Math.PI;

/** Moves a point as `matrix` does, but turns about it only by whole quarters: what was upright stays square. */
function withoutSkew(matrix: Matrix, x: number, y: number): Matrix {
  const [cos, sin] = [Math.round(matrix[0]), Math.round(matrix[1])];
  const [toX, toY] = mapPoint(matrix, x, y);
  return [cos, sin, -sin, cos, toX - cos * x + sin * y, toY - sin * x - cos * y];
}

/** Angles this near to a quarter turn are what is left of a scan's skew. */
const MAX_SKEW_DEGREES = 6;

function squared(angle: number): number {
  const nearest = 90 * Math.round(angle / 90);
  return ((Math.abs(angle - nearest) < MAX_SKEW_DEGREES ? nearest : angle) + 720) % 360;
}

export function keepMarks(marks: PageMarks, kept: (Graphic | TextRun)[], frame: Frame): PageMarks {
  const toFrame = invert(frame.toDisplay);
  const idOf = (mark: Graphic | TextRun): number => ("kind" in mark ? mark.id : mark.firstMark);
  const [x, y, advance, text]: [number[], number[], number[], string[]] = [[], [], [], []];
  const runs: TextRun[] = [];
  const graphics: Graphic[] = [];
  const annotations = new Map<AnnotationMark | undefined, AnnotationMark>();
  for (const mark of kept.toSorted((a, b) => idOf(a) - idOf(b))) {
    const id = text.length + graphics.length;
    const annotation = annotations.get(mark.annotation);
    if ("kind" in mark) {
      const move = withoutSkew(toFrame, centreX(mark), centreY(mark));
      const moved = { ...moveGraphic(mark, move, toFrame), id, annotation };
      if (mark.kind === "annotation" && moved.kind === "annotation") annotations.set(mark, moved);
      graphics.push(moved);
      continue;
    }
    const { glyphs } = marks;
    // Text that is set at an angle follows the skew of its scan, and is levelled with it.
    const move = mark.angle % 90 ? toFrame : withoutSkew(toFrame, glyphs.x[mark.start], glyphs.y[mark.start]);
    const start = text.length;
    for (let i = mark.start; i < mark.end; i++) {
      [x[text.length], y[text.length]] = mapPoint(move, glyphs.x[i], glyphs.y[i]);
      advance.push(glyphs.advance[i]);
      text.push(glyphs.text[i]);
    }
    const [angle, clip] = [squared(mark.angle + angleOf(move)), transformRect(toFrame, mark.clip)];
    runs.push({ ...mark, start, end: text.length, firstMark: id, angle, clip, annotation });
  }
  return {
    ...marks,
    ...frame,
    markCount: text.length + graphics.length,
    glyphs: { x: Float32Array.from(x), y: Float32Array.from(y), advance: Float32Array.from(advance), text },
    runs,
    graphics,
    failures: marks.failures.map((failure) => ({ ...failure, ...transformRect(toFrame, failure) })),
  };
}
