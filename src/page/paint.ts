/** Sorts a page's paths, images and shadings into rules, fills and drawings. */
import {
  areaOf,
  centreX,
  centreY,
  contains,
  heightOf,
  intersection,
  padded,
  type Rect,
  widthOf,
} from "../geometry/rect.ts";
import type { SuppressionReason } from "../model/coverage.ts";
import type { Graphic, MarkId, Paint, PathMark } from "../model/marks.ts";
import { MIN_BACKGROUND_SHARE_OF_PAGE } from "./backgrounds.ts";
import { joinRules, ruleOf } from "./rules.ts";
import { isBox, sidesOf, signedArea, subpathBounds, uprightSides } from "./shapes.ts";
import type { Suppressed } from "./suppressed.ts";
import { groundAt, MAX_RULE_THICKNESS_IN_POINTS, onPaper, PAPER, type Surface, showsOn } from "./surfaces.ts";
import type { Drawing, Fill, Rule } from "./types.ts";
import type { Scene } from "./visibility.ts";

/** A hairline is drawn at least this wide. */
const MIN_STROKE_IN_POINTS = 0.1;
/** A long bar can be thicker than other lines and still be one. */
const MAX_BAR_THICKNESS_IN_POINTS = 4.6;
const MIN_BAR_ASPECT = 15;
/** A path made of this many small boxes is a bar code or a matrix code. */
const MIN_CODE_MODULES = 30;
const MAX_CODE_SIZE_IN_POINTS = 220;

export interface PagePaint {
  rules: Rule[];
  fills: Fill[];
  drawings: Drawing[];
}

export function drawingOf(
  graphic: Graphic,
  { left, top, right, bottom }: Rect,
  marks: MarkId[] = [graphic.id],
): Drawing {
  return { left, top, right, bottom, marks, graphic };
}

function isThin(rect: Rect): boolean {
  const thickness = Math.min(widthOf(rect), heightOf(rect));
  if (thickness <= MAX_RULE_THICKNESS_IN_POINTS) return true;
  return (
    thickness <= MAX_BAR_THICKNESS_IN_POINTS && Math.max(widthOf(rect), heightOf(rect)) >= MIN_BAR_ASPECT * thickness
  );
}

const isEmpty = (rect: Rect): boolean => !(rect.left <= rect.right && rect.top <= rect.bottom);

/** The upright boxes that filling a path paints, if that is all it paints. */
function filledBoxes({ subpaths, evenOdd }: PathMark): Rect[] | undefined {
  const boxes: Rect[] = [];
  for (let i = 0; i < subpaths.length; i++) {
    const subpath = subpaths[i];
    if (subpath.points.length < 6) continue;
    const box = subpathBounds(subpath);
    // The sides of a border are often mitred.
    if (!isBox(subpath, box) && !(isThin(box) && !subpath.curved && subpath.points.length <= 14)) return undefined;
    const previous = boxes.at(-1);
    const mayBeHole = previous && !isThin(box) && (evenOdd || signedArea(subpath) * signedArea(subpaths[i - 1]) < 0);
    if (mayBeHole && contains(previous, box, 0.01)) boxes.splice(-1, 1, ...frameSides(previous, box));
    else if (mayBeHole && contains(box, previous, 0.01)) boxes.splice(-1, 1, ...frameSides(box, previous));
    else boxes.push(box);
  }
  return boxes;
}

const frameSides = (outer: Rect, inner: Rect): Rect[] => sidesOf(outer, inner).filter((side) => areaOf(side) > 0.01);

/** The upright bands that stroking a path paints, if that is all it paints. */
function strokedBoxes({ subpaths, strokeWidth }: PathMark): Rect[] | undefined {
  const reach = Math.max(strokeWidth, MIN_STROKE_IN_POINTS) / 2;
  const boxes: Rect[] = [];
  for (const subpath of subpaths) {
    const sides = uprightSides(subpath);
    if (!sides) return undefined;
    for (const side of sides)
      boxes.push(widthOf(side) >= heightOf(side) ? padded(side, 0, reach) : padded(side, reach, 0));
  }
  return boxes;
}

function isCode(path: PathMark, boxes: readonly Rect[]): boolean {
  const size = Math.max(widthOf(path), heightOf(path));
  if (boxes.length < MIN_CODE_MODULES || size > MAX_CODE_SIZE_IN_POINTS) return false;
  return boxes.reduce((sum, box) => sum + areaOf(box), 0) > 0.3 * areaOf(path);
}

class PaintSorter {
  readonly pieces: Rule[] = [];
  readonly fills: Fill[] = [];
  readonly drawings: Drawing[] = [];
  private readonly scene: Scene;

  constructor(scene: Scene) {
    this.scene = scene;
  }

  /** Files a graphic, or says why nothing of it is kept. */
  add(graphic: Graphic): SuppressionReason | undefined {
    const { page, surfaces } = this.scene;
    if (graphic.hiddenLayer) return "hidden";
    if (isEmpty(intersection(graphic, page))) return "outside-page";
    const window = intersection(graphic.clip, page);
    const bounds = intersection(graphic, window);
    if (isEmpty(bounds)) return "clipped";
    const near = surfaces.meeting(bounds);
    if (graphic.kind !== "ink" && near.some((surface) => this.hides(surface, graphic, bounds))) return "covered";
    if (graphic.kind === "path") return this.addPath(graphic, bounds, window, near);
    if ((graphic.kind === "image" || graphic.kind === "shading") && isThin(bounds)) {
      this.pieces.push(ruleOf(bounds, [graphic.id], (graphic.kind === "image" && graphic.stencil) || 0, "solid"));
    } else this.drawings.push(drawingOf(graphic, bounds));
    return undefined;
  }

  private hides(surface: Surface, graphic: Graphic, bounds: Rect): boolean {
    return surface.graphic.id > graphic.id && surface.opaque && !surface.shape && contains(surface, bounds);
  }

  private addPath(path: PathMark, bounds: Rect, window: Rect, near: readonly Surface[]): SuppressionReason | undefined {
    const fill = path.fill?.opacity ? path.fill : undefined;
    const stroke = path.stroke?.opacity ? path.stroke : undefined;
    const filled = fill ? filledBoxes(path) : [];
    const stroked = stroke ? strokedBoxes(path) : [];
    if (!filled || !stroked || path.annotation || isCode(path, filled) || (fill?.pattern && !filled.every(isThin))) {
      const isBlank = (paint: Paint | undefined): boolean =>
        !paint || (!paint.pattern && !showsOn(PAPER, paint.colour, paint.opacity));
      const isOnPaper = near.every(({ graphic, colour }) => graphic.id >= path.id || colour === PAPER);
      if (isBlank(fill) && isBlank(stroke) && isOnPaper) return "decoration";
      this.drawings.push(drawingOf(path, bounds));
      return undefined;
    }
    const before = this.pieces.length + this.fills.length;
    if (fill) for (const box of filled) this.addBox(path, intersection(box, window), fill, near, false);
    // An outline in the colour of its own fill only makes the fill larger.
    if (stroke && !(fill && fill.colour === stroke.colour && filled.length && !filled.some(isThin))) {
      for (const box of stroked) this.addBox(path, intersection(box, window), stroke, near, path.dashed);
    }
    return this.pieces.length + this.fills.length > before ? undefined : "decoration";
  }

  private addBox(path: PathMark, box: Rect, paint: Paint, near: readonly Surface[], dashed: boolean): void {
    if (isEmpty(box) || !(paint.pattern || standsOut(box, paint, path.id, near))) return;
    const colour = onPaper(paint);
    if (isThin(box)) this.pieces.push(ruleOf(box, [path.id], colour, dashed ? "dashed" : "solid"));
    else if (areaOf(box) < MIN_BACKGROUND_SHARE_OF_PAGE * areaOf(this.scene.page)) {
      this.fills.push({ left: box.left, top: box.top, right: box.right, bottom: box.bottom, marks: [path.id], colour });
    }
  }
}

/** Whether paint differs from the ground at its middle or towards either end. */
function standsOut(box: Rect, { colour, opacity }: Paint, mark: MarkId, near: readonly Surface[]): boolean {
  const showsAt = (x: number, y: number): boolean => showsOn(groundAt(near, mark, x, y), colour, opacity);
  const dx = widthOf(box) * 0.4;
  const dy = heightOf(box) * 0.4;
  const x = centreX(box);
  const y = centreY(box);
  return showsAt(x, y) || showsAt(x - dx, y - dy) || showsAt(x + dx, y + dy);
}

export function sortPaint(graphics: readonly Graphic[], scene: Scene, suppressed: Suppressed): PagePaint {
  const sorter = new PaintSorter(scene);
  for (const graphic of graphics) {
    const reason = sorter.add(graphic);
    if (reason)
      suppressed.add(reason, reason === "decoration" ? intersection(graphic, graphic.clip) : graphic, [graphic.id]);
  }
  const { rules, specks } = joinRules(sorter.pieces, { width: scene.page.right, height: scene.page.bottom });
  const { fills, drawings } = sorter;
  if (specks.length) {
    const byId = new Map(graphics.map((graphic) => [graphic.id, graphic]));
    for (const speck of specks) {
      const graphic = byId.get(speck.marks[0]);
      if (graphic) drawings.push(drawingOf(graphic, speck, speck.marks));
    }
  }
  return { rules, fills, drawings };
}
