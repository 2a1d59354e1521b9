/** Soft masks and the tiles of patterns are drawn by content streams of their own. Simple ones are looked into. */
import type { Matrix } from "../../geometry/matrix.ts";
import { sideOfOutline } from "../../geometry/polygon.ts";
import { contains, intersection, type Rect } from "../../geometry/rect.ts";
import { sumOf } from "../../geometry/series.ts";
import { type Graphic, type MarkId, MIN_HIDING_OPACITY } from "../../model/marks.ts";
import { isLimit } from "../on-demand.ts";
import type { Dict } from "../syntax/objects.ts";
import { MOST_TESTED_POINTS } from "./clip-shape.ts";
import { Sheet } from "./sheet.ts";

const MOST_MARKS = 32;
/** More than its time, since a mark that is drawn apart stays in memory as long as the page. */
const STEPS_PER_MARK = 4000;
const STEPS_PER_GRAPHIC = 10;

/** What a form paints when it is placed by a matrix, unless that is more than a few shapes and pictures. */
export type Sketcher = (form: Dict, matrix: Matrix) => Graphic[] | undefined;

/** Its marks are no part of the page, but the work of reading them is. */
export class ScratchSheet extends Sheet {
  protected readonly page: Sheet;

  constructor(page: Sheet) {
    super(page.limits);
    this.page = page;
    // All sheets share one buffer of glyphs.
    this.glyphCount = page.glyphCount;
  }

  override nextId(count = 1): MarkId {
    this.exert(count * STEPS_PER_MARK);
    return super.nextId(count);
  }

  override spend(bytes: number): void {
    this.page.spend(bytes);
  }

  override exert(steps: number): void {
    this.page.exert(steps);
  }
}

class SketchSheet extends ScratchSheet {
  override nextId(): MarkId {
    if (this.markCount >= MOST_MARKS || this.glyphCount > this.page.glyphCount)
      throw new RangeError("too much to sketch");
    return super.nextId();
  }
}

const intricateForms = new WeakSet<Dict>();

const pointsOf = (graphic: Graphic): number =>
  graphic.kind === "path" ? sumOf(graphic.subpaths, ({ points }) => points.length / 2) : 0;

/** The work of finding what a graphic paints in an area. */
export const stepsOf = (graphic: Graphic): number => STEPS_PER_GRAPHIC + 2 * pointsOf(graphic);

/** The graphics that `paint` puts on a sheet for a form. Sketches do not nest, so a mask may use itself. */
export function sketchOf(page: Sheet, form: Dict, paint: (sheet: Sheet) => void): Graphic[] | undefined {
  if (page instanceof ScratchSheet || intricateForms.has(form)) return undefined;
  const sheet = new SketchSheet(page);
  try {
    paint(sheet);
    const { graphics, failures } = sheet;
    const isSimple = sumOf(graphics, pointsOf) <= MOST_TESTED_POINTS && !graphics.some((mark) => mark.hiddenLayer);
    if (isSimple && !failures.length) return graphics;
  } catch (error) {
    // A font that has still to be loaded is not waited for: a form with text has no sketch anyway.
    if (isLimit(error)) throw error;
  }
  intricateForms.add(form);
  return undefined;
}

/** Whether a graphic surely paints nothing in an area. */
export function misses(graphic: Graphic, area: Rect): boolean {
  const shared = intersection(intersection(graphic, graphic.clip), area);
  if (shared.left > shared.right || shared.top > shared.bottom) return true;
  return graphic.kind === "path" && !graphic.stroke && sideOfOutline(graphic, area) === "outside";
}

/** Whether a graphic surely lets nothing show through in an area. */
export function covers(graphic: Graphic, area: Rect): boolean {
  if (!contains(graphic, area) || !contains(graphic.clip, area)) return false;
  if (graphic.kind === "path") {
    const { fill } = graphic;
    if (!fill || sideOfOutline(graphic, area) !== "inside") return false;
    if (!fill.pattern && fill.opacity >= MIN_HIDING_OPACITY) return true;
  }
  return graphic.isOpaqueOver?.(area) ?? (graphic.kind === "image" && graphic.opaque);
}
