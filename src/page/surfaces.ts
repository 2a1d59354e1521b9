/** The broad areas of paint on a page, which hide what is under them and are the ground for what is on them. */
import type { Rect } from "../geometry/rect.ts";
import { RectIndex } from "../geometry/rect-index.ts";
import { sumOf } from "../geometry/series.ts";
import {
  type Colour,
  type Graphic,
  type MarkId,
  MIN_HIDING_OPACITY,
  type Paint,
  type PathMark,
  type TextRun,
} from "../model/marks.ts";
import { isBox, isPlainBox, pathPaints, subpathBounds } from "./shapes.ts";

export const PAPER: Colour = 0xffffff;

/** Paint thinner than this is a line. */
export const MAX_RULE_THICKNESS_IN_POINTS = 3.1;
/** Colours that differ by no more than this in every channel look the same. */
const MAX_UNSEEN_CONTRAST_IN_LEVELS = 2;
/** Letters need more contrast than areas do, and more still on black, where print blacks of different mixes meet. */
const MAX_ILLEGIBLE_CONTRAST_IN_LEVELS = 10;
const MAX_BLACK_LEVEL = 40;

/** A shape with more points than this is a drawing, and like a picture gives its ground no one colour. */
const MAX_GROUND_POINTS = 1000;

export interface Surface extends Rect {
  graphic: Graphic;
  mark: MarkId;
  /** Unknown for a picture of several colours, a gradient or a pattern. */
  colour: Colour | undefined;
  opaque: boolean;
  /** The outline, where it does not fill the bounds. */
  shape: PathMark | undefined;
  /** How many points that outline has. */
  intricacy: number;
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

export function isLegibleOn(ground: Colour | undefined, { colour, opacity }: TextRun): boolean {
  if (ground === undefined) return opacity > 0;
  if (ground === PAPER && colour === 0 && opacity === 1) return true;
  const areBlack = contrast(ground, 0) <= MAX_BLACK_LEVEL && contrast(colour, 0) <= MAX_BLACK_LEVEL;
  return !areBlack && contrast(ground, colour) * opacity > MAX_ILLEGIBLE_CONTRAST_IN_LEVELS;
}

/** The colour that paint gives to white paper. */
export function onPaper({ colour, opacity }: Paint): Colour {
  if (opacity >= 1) return colour;
  const channel = (shift: number): number => Math.round(255 - (255 - ((colour >> shift) & 255)) * opacity) << shift;
  return channel(16) | channel(8) | channel(0);
}

/** The part of a graphic's bounds that its clip and the page leave. */
export function visibleBounds(graphic: Graphic, page: Rect): Rect {
  const { clip } = graphic;
  return {
    left: Math.max(graphic.left, clip.left, page.left),
    top: Math.max(graphic.top, clip.top, page.top),
    right: Math.min(graphic.right, clip.right, page.right),
    bottom: Math.min(graphic.bottom, clip.bottom, page.bottom),
  };
}

function surfaceOf(
  graphic: Graphic,
  bounds: Rect,
  colour: Colour | undefined,
  opaque: boolean,
  shape?: PathMark,
): Surface {
  const { left, top, right, bottom } = bounds;
  const intricacy = shape ? sumOf(shape.subpaths, ({ points }) => points.length / 2) : 0;
  return { left, top, right, bottom, graphic, mark: graphic.id, colour, opaque, shape, intricacy };
}

function paintedSurface(path: PathMark, bounds: Rect): Surface | undefined {
  const { fill, stroke, subpaths, strokeWidth } = path;
  if (fill?.opacity) {
    const isSolid = path.rectangular || (subpaths.length === 1 && isBox(subpaths[0], subpathBounds(subpaths[0])));
    const hides = !fill.pattern && fill.opacity >= MIN_HIDING_OPACITY;
    return surfaceOf(path, bounds, fill.pattern ? undefined : onPaper(fill), hides, isSolid ? undefined : path);
  }
  if (!stroke?.opacity || strokeWidth <= MAX_RULE_THICKNESS_IN_POINTS) return undefined;
  const isSolid = !path.dashed && !stroke.pattern;
  return surfaceOf(
    path,
    bounds,
    isSolid ? onPaper(stroke) : undefined,
    isSolid && stroke.opacity >= MIN_HIDING_OPACITY,
    path,
  );
}

function broadSurface(graphic: Graphic, page: Rect): Surface | undefined {
  const bounds = visibleBounds(graphic, page);
  if (graphic.hiddenLayer || !(bounds.left < bounds.right && bounds.top < bounds.bottom)) return undefined;
  if (graphic.kind === "path") return paintedSurface(graphic, bounds);
  if (graphic.kind === "shading") return surfaceOf(graphic, bounds, undefined, false);
  if (graphic.kind !== "image") return undefined;
  return surfaceOf(graphic, bounds, graphic.flatColour, graphic.opaque && !graphic.isOpaqueOver);
}

/** Many producers start by painting the paper white, which hides nothing and changes no ground. */
function paperCount(graphics: readonly Graphic[]): number {
  const first = graphics.findIndex((box, i) => box.id !== i || !isPlainBox(box) || box.fill.colour !== PAPER);
  return first < 0 ? graphics.length : first;
}

export function surfacesOf(graphics: readonly Graphic[], page: Rect): Surfaces {
  const surfaces: Surface[] = [];
  for (let i = paperCount(graphics); i < graphics.length; i++) {
    const graphic = graphics[i];
    const thickness = Math.min(graphic.right - graphic.left, graphic.bottom - graphic.top);
    if (thickness <= MAX_RULE_THICKNESS_IN_POINTS) continue;
    const surface = broadSurface(graphic, page);
    if (surface) surfaces.push(surface);
  }
  return new RectIndex(surfaces, { width: page.right, height: page.bottom });
}

export function paintsPoint(surface: Surface, x: number, y: number): boolean {
  if (x < surface.left || x > surface.right || y < surface.top || y > surface.bottom) return false;
  return !surface.shape || pathPaints(surface.shape, x, y);
}

/** The colour at a point just before `mark` is painted, from the surfaces there in paint order. */
export function groundAt(surfaces: readonly Surface[], mark: MarkId, x: number, y: number): Colour | undefined {
  for (let i = surfaces.length - 1; i >= 0; i--) {
    const surface = surfaces[i];
    if (surface.mark >= mark) continue;
    if (surface.intricacy > MAX_GROUND_POINTS) return undefined;
    if (!paintsPoint(surface, x, y)) continue;
    if (surface.opaque || surface.colour === undefined) return surface.colour;
    const isOnPaper = !surfaces.some((under, j) => j < i && under.colour !== PAPER);
    return isOnPaper ? surface.colour : undefined;
  }
  return PAPER;
}
