/** The broad areas of paint on a page, which hide what is under them and are the ground for what is on them. */
import { heightOf, intersection, type Rect, widthOf } from "../geometry/rect.ts";
import { RectIndex } from "../geometry/rect-index.ts";
import type { Colour, Graphic, MarkId, PageMarks, Paint, PathMark } from "../model/marks.ts";
import { fillsPoint, isBox, subpathBounds } from "./shapes.ts";

export const PAPER: Colour = 0xffffff;

/** Paint thinner than this is a line. */
export const MAX_RULE_THICKNESS_IN_POINTS = 3.1;
/** Colours that differ by no more than this in every channel look the same. */
const MAX_UNSEEN_CONTRAST_IN_LEVELS = 6;
/** What shows through paint as dense as this cannot be read. */
const MIN_HIDING_OPACITY = 0.97;

export interface Surface extends Rect {
  graphic: Graphic;
  /** Unknown for a picture, a gradient or a pattern. */
  colour: Colour | undefined;
  opaque: boolean;
  /** The outline, where it does not fill the bounds. */
  shape: PathMark | undefined;
}

export type Surfaces = RectIndex<Surface>;

export function contrast(a: Colour, b: Colour): number {
  const red = Math.abs((a >> 16) - (b >> 16));
  const green = Math.abs(((a >> 8) & 255) - ((b >> 8) & 255));
  return Math.max(red, green, Math.abs((a & 255) - (b & 255)));
}

export function showsOn(ground: Colour | undefined, colour: Colour, opacity: number): boolean {
  return ground === undefined ? opacity > 0 : contrast(ground, colour) * opacity > MAX_UNSEEN_CONTRAST_IN_LEVELS;
}

/** The colour that paint gives to white paper. */
export function onPaper({ colour, opacity }: Paint): Colour {
  if (opacity >= 1) return colour;
  const channel = (shift: number): number => Math.round(255 - (255 - ((colour >> shift) & 255)) * opacity) << shift;
  return channel(16) | channel(8) | channel(0);
}

function surfaceOf(graphic: Graphic): Surface | undefined {
  if (Math.min(widthOf(graphic), heightOf(graphic)) <= MAX_RULE_THICKNESS_IN_POINTS || graphic.hiddenLayer) return;
  let colour: Colour | undefined;
  let opaque = false;
  let shape: PathMark | undefined;
  if (graphic.kind === "path") {
    const { fill, stroke, subpaths } = graphic;
    const isBar = graphic.strokeWidth > MAX_RULE_THICKNESS_IN_POINTS && subpaths.length > 0;
    const paint = fill ?? (isBar ? stroke : undefined);
    if (!paint?.opacity) return;
    const isSolid = fill
      ? subpaths.length === 1 && isBox(subpaths[0], subpathBounds(subpaths[0]))
      : Math.min(widthOf(graphic), heightOf(graphic)) <= graphic.strokeWidth * 1.1 && !graphic.dashed;
    // The bounds of a broad stroke that bends say only that there may be some colour here.
    if (!paint.pattern && (fill || isSolid)) {
      colour = onPaper(paint);
      opaque = paint.opacity >= MIN_HIDING_OPACITY;
    }
    if (fill && !isSolid) shape = graphic;
  } else if (graphic.kind === "image") opaque = graphic.opaque && graphic.stencil === undefined;
  else if (graphic.kind !== "shading") return;
  const { left, top, right, bottom } = intersection(graphic, graphic.clip);
  return left < right && top < bottom ? { left, top, right, bottom, graphic, colour, opaque, shape } : undefined;
}

export function surfacesOf(marks: PageMarks): Surfaces {
  const surfaces: Surface[] = [];
  for (const graphic of marks.graphics) {
    const surface = surfaceOf(graphic);
    if (surface) surfaces.push(surface);
  }
  return new RectIndex(surfaces, marks);
}

export function paintsPoint(surface: Surface, x: number, y: number): boolean {
  if (x < surface.left || x > surface.right || y < surface.top || y > surface.bottom) return false;
  return !surface.shape || fillsPoint(surface.shape, x, y);
}

/** The colour at a point just before `mark` is painted, from the surfaces there in paint order. */
export function groundAt(surfaces: readonly Surface[], mark: MarkId, x: number, y: number): Colour | undefined {
  for (let i = surfaces.length - 1; i >= 0; i--) {
    const surface = surfaces[i];
    if (surface.graphic.id >= mark || !paintsPoint(surface, x, y)) continue;
    if (surface.opaque || surface.colour === undefined) return surface.colour;
    return groundAt(surfaces.slice(0, i), mark, x, y) === PAPER ? surface.colour : undefined;
  }
  return PAPER;
}
