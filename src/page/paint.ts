/** Sorts a page's paths, images and shadings into rules, fills and drawings. */

import { signedArea } from "../geometry/polygon.ts";
import { areaOf, contains, heightOf, intersection, padded, type Rect, touches, widthOf } from "../geometry/rect.ts";
import { RectIndex } from "../geometry/rect-index.ts";
import { firstPassing } from "../geometry/series.ts";
import type { SuppressionReason } from "../model/coverage.ts";
import type { Graphic, MarkId, Paint, PathMark } from "../model/marks.ts";
import { MIN_BACKGROUND_SHARE_OF_PAGE } from "./backgrounds.ts";
import { addPiece } from "./pieces.ts";
import { joinRules } from "./rules.ts";
import { isBox, isPlainBox, sidesOf, subpathBounds, uprightSides } from "./shapes.ts";
import { withoutSlivers } from "./slivers.ts";
import { MAX_RULE_THICKNESS_IN_POINTS } from "./strips.ts";
import type { Suppressed } from "./suppressed.ts";
import {
  groundAt,
  onPaper,
  PAPER,
  type Surface,
  type Surfaces,
  showsOn,
  visibleBounds,
  withoutStacks,
} from "./surfaces.ts";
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

/** Paint piled this deep is a map or a plot, where which piece covers which is of no interest. */
const MAX_SURFACES_TRIED = 5_000_000;
/** Where along a box its ground is looked at. */
const PROBES = [0.5, 0.1, 0.9];

export interface PagePaint {
  rules: Rule[];
  fills: Fill[];
  drawings: Drawing[];
}

function drawingOf(graphic: Graphic, { left, top, right, bottom }: Rect, marks: MarkId[] = [graphic.id]): Drawing {
  return { left, top, right, bottom, marks, graphic };
}

function isThin({ left, top, right, bottom }: Rect): boolean {
  const thickness = Math.min(right - left, bottom - top);
  if (thickness <= MAX_RULE_THICKNESS_IN_POINTS) return true;
  return thickness <= MAX_BAR_THICKNESS_IN_POINTS && Math.max(right - left, bottom - top) >= MIN_BAR_ASPECT * thickness;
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
  for (let i = 0; i < subpaths.length; i++) {
    const sides = uprightSides(subpaths[i]);
    if (!sides) return undefined;
    for (let j = 0; j < sides.length; j++) {
      const side = sides[j];
      boxes.push(side.right - side.left >= side.bottom - side.top ? padded(side, 0, reach) : padded(side, reach, 0));
    }
  }
  return boxes;
}

function isCode(path: PathMark, boxes: readonly Rect[]): boolean {
  const size = Math.max(widthOf(path), heightOf(path));
  if (boxes.length < MIN_CODE_MODULES || size > MAX_CODE_SIZE_IN_POINTS || isThin(path)) return false;
  return boxes.reduce((sum, box) => sum + areaOf(box), 0) > 0.3 * areaOf(path);
}

function isBlank(paint: Paint | undefined): boolean {
  return !paint || (!paint.pattern && !showsOn(PAPER, paint.colour, paint.opacity));
}

/** Whether paint differs from the ground at its middle or towards either end. */
function standsOut({ left, top, right, bottom }: Rect, paint: Paint, mark: MarkId, near: readonly Surface[]): boolean {
  if (!near.length) return showsOn(PAPER, paint.colour, paint.opacity);
  for (let i = 0; i < PROBES.length; i++) {
    const ground = groundAt(near, mark, left + (right - left) * PROBES[i], top + (bottom - top) * PROBES[i]);
    if (showsOn(ground, paint.colour, paint.opacity)) return true;
  }
  return false;
}

const meeting = (surfaces: Surfaces, area: Rect): readonly Surface[] =>
  surfaces.tried > MAX_SURFACES_TRIED ? [] : surfaces.meeting(area);

const isCover = ({ opaque, shape }: Surface): boolean => opaque && !shape;

function isCovered(mark: MarkId, bounds: Rect, near: readonly Surface[]): boolean {
  for (let i = near.length - 1; i >= 0 && near[i].mark > mark; i--) {
    if (isCover(near[i]) && contains(near[i], bounds)) return true;
  }
  return false;
}

class PaintSorter {
  readonly pieces: Rule[] = [];
  readonly fills: Fill[] = [];
  readonly drawings: Drawing[] = [];
  private readonly scene: Scene;
  private knownCovers: Surfaces | undefined = undefined;

  constructor(scene: Scene) {
    this.scene = scene;
  }

  /** Files a graphic, or says why nothing of it is kept. */
  add(graphic: Graphic): SuppressionReason | undefined {
    const { page } = this.scene;
    if (graphic.hiddenLayer) return "hidden";
    const bounds = visibleBounds(graphic, page);
    if (isEmpty(bounds)) return touches(graphic, page) ? "clipped" : "outside-page";
    const boxFill = isPlainBox(graphic) && graphic.fill;
    const near = meeting(boxFill ? this.scene.surfaces : this.covers(), bounds);
    if (near.length && graphic.kind !== "ink" && isCovered(graphic.id, bounds, near)) return "covered";
    if (graphic.kind !== "path") this.addPicture(graphic, bounds);
    else if (!(boxFill ? this.addBox(graphic, bounds, boxFill, near, false) : this.addOutlines(graphic, bounds)))
      return "decoration";
    return undefined;
  }

  /** The surfaces that can hide other paint. Few of a drawing's thousands of shapes can. */
  private covers(): Surfaces {
    const { surfaces, page } = this.scene;
    this.knownCovers ??= new RectIndex(surfaces.items.filter(isCover), { width: page.right, height: page.bottom });
    return this.knownCovers;
  }

  private addPicture(graphic: Graphic, bounds: Rect): void {
    if ((graphic.kind === "image" || graphic.kind === "shading") && isThin(bounds)) {
      addPiece(this.pieces, bounds, graphic.id, (graphic.kind === "image" && graphic.stencil) || 0, "solid");
    } else this.drawings.push(drawingOf(graphic, bounds));
  }

  /** Returns whether anything of the path shows. */
  private addOutlines(path: PathMark, bounds: Rect): boolean {
    const fill = path.fill?.opacity ? path.fill : undefined;
    const stroke = path.stroke?.opacity ? path.stroke : undefined;
    const filled = fill ? filledBoxes(path) : [];
    const stroked = stroke && filled ? strokedBoxes(path) : [];
    if (!filled || !stroked || path.annotation || isCode(path, filled) || (fill?.pattern && !filled.every(isThin))) {
      const isUnseen =
        isBlank(fill) &&
        isBlank(stroke) &&
        meeting(this.scene.surfaces, bounds).every(({ mark, colour }) => mark >= path.id || colour === PAPER);
      if (!isUnseen) this.drawings.push(drawingOf(path, bounds));
      return !isUnseen;
    }
    let shows = fill !== undefined && this.addBoxes(path, filled, bounds, fill, false);
    // An outline in the colour of its own fill only makes the fill larger.
    if (stroke && !(fill?.colour === stroke.colour && filled.length && !filled.some(isThin))) {
      shows = this.addBoxes(path, stroked, bounds, stroke, path.dashed) || shows;
    }
    return shows;
  }

  private addBoxes(path: PathMark, boxes: readonly Rect[], bounds: Rect, paint: Paint, dashed: boolean): boolean {
    let shows = false;
    const limits = padded(bounds, MIN_STROKE_IN_POINTS);
    for (let i = 0; i < boxes.length; i++) {
      const part = intersection(boxes[i], limits);
      if (!isEmpty(part) && this.addBox(path, part, paint, meeting(this.scene.surfaces, part), dashed)) shows = true;
    }
    return shows;
  }

  private addBox(path: PathMark, box: Rect, paint: Paint, near: readonly Surface[], dashed: boolean): boolean {
    if (!paint.pattern && !standsOut(box, paint, path.id, near)) return false;
    const { left, top, right, bottom } = box;
    const { page } = this.scene;
    const colour = onPaper(paint);
    if (isThin(box)) addPiece(this.pieces, box, path.id, colour, dashed ? "dashed" : "solid");
    else if ((right - left) * (bottom - top) >= MIN_BACKGROUND_SHARE_OF_PAGE * page.right * page.bottom) return false;
    else this.fills.push({ left, top, right, bottom, marks: [path.id], colour });
    return true;
  }
}

function speckDrawings(specks: readonly Rule[], graphics: readonly Graphic[]): Drawing[] {
  return specks.map((speck) => {
    const graphic = graphics[firstPassing(graphics, ({ id }) => id >= speck.marks[0])];
    return drawingOf(graphic, speck, speck.marks);
  });
}

export function sortPaint(graphics: readonly Graphic[], scene: Scene, suppressed: Suppressed): PagePaint {
  const sorter = new PaintSorter({ ...scene, surfaces: withoutStacks(scene.surfaces, scene.page) });
  for (let i = 0; i < graphics.length; i++) {
    const graphic = graphics[i];
    const reason = sorter.add(graphic);
    if (reason)
      suppressed.add(reason, reason === "decoration" ? visibleBounds(graphic, scene.page) : graphic, [graphic.id]);
  }
  const { pieces, fills, drawings } = sorter;
  if (!pieces.length) return { rules: pieces, fills, drawings };
  const size = { width: scene.page.right, height: scene.page.bottom };
  const { rules, specks } = joinRules(fills.length ? withoutSlivers(pieces, fills, size) : pieces, size);
  return { rules, fills, drawings: specks.length ? drawings.concat(speckDrawings(specks, graphics)) : drawings };
}
