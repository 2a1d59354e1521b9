/** The broad areas of paint on a page, which hide what is under them and are the ground for what is on them. */

import { boundsOf, heightOf, type Rect, widthOf } from "../geometry/rect.ts";
import { RectIndex } from "../geometry/rect-index.ts";
import { sumOf } from "../geometry/series.ts";
import { contrast } from "../model/colours.ts";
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
import { isLine, MAX_RULE_THICKNESS_IN_POINTS, spans, stackEnd } from "./strips.ts";

export const PAPER: Colour = 0xffffff;

/** Colours that differ by no more than this in every channel look the same. */
const MAX_UNSEEN_CONTRAST_IN_LEVELS = 2;
/** Letters need more contrast than areas do, and more still on black, where print blacks of different mixes meet. */
const MAX_ILLEGIBLE_CONTRAST_IN_LEVELS = 10;
const MAX_BLACK_LEVEL = 40;

/** Two lines side by side are a border. */
const MIN_STRIPS = 3;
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

export function showsOn(ground: Colour | undefined, colour: Colour, opacity: number): boolean {
  return ground === undefined ? opacity > 0 : contrast(ground, colour) * opacity > MAX_UNSEEN_CONTRAST_IN_LEVELS;
}

export function isLegibleOn(ground: Colour | undefined, { colour, opacity, varied }: TextRun): boolean {
  if (ground === undefined || varied) return opacity > 0;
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

/** Strips that do not make an opaque box hide nothing, and like a picture give their ground no one colour. */
function stackedSurface(strips: readonly Graphic[], page: Rect): Surface | undefined {
  const bounds = boundsOf(strips.map((strip) => visibleBounds(strip, page)));
  if (!(Math.min(widthOf(bounds), heightOf(bounds)) > MAX_RULE_THICKNESS_IN_POINTS)) return undefined;
  const parts = strips.map((strip) => broadSurface(strip, page));
  const opaque = parts.every((part) => part?.opaque && !part.shape && spans(part, bounds));
  const colour = opaque && parts.every((part) => part?.colour === parts[0]?.colour) ? parts[0]?.colour : undefined;
  return surfaceOf(strips[0], bounds, colour, opaque);
}

/** Many producers start by painting the paper white, which hides nothing and changes no ground. */
function paperCount(graphics: readonly Graphic[]): number {
  const first = graphics.findIndex((box, i) => box.id !== i || !isPlainBox(box) || box.fill.colour !== PAPER);
  return first < 0 ? graphics.length : first;
}

export function surfacesOf(graphics: readonly Graphic[], page: Rect): Surfaces {
  const surfaces: Surface[] = [];
  for (let i = paperCount(graphics), end = 0; i < graphics.length; i = end) {
    const graphic = graphics[i];
    const isNarrow = graphic.right - graphic.left <= MAX_RULE_THICKNESS_IN_POINTS;
    const isLow = graphic.bottom - graphic.top <= MAX_RULE_THICKNESS_IN_POINTS;
    end = isNarrow === isLow ? i + 1 : stackEnd(graphics, i, isLow);
    if ((isNarrow || isLow) && end - i < MIN_STRIPS) continue;
    const surface = end > i + 1 ? stackedSurface(graphics.slice(i, end), page) : broadSurface(graphic, page);
    if (surface) surfaces.push(surface);
  }
  return new RectIndex(surfaces, { width: page.right, height: page.bottom });
}

/** The surfaces that are one mark each. Strips are judged one by one, and so not against their own stack. */
export function withoutStacks(surfaces: Surfaces, page: Rect): Surfaces {
  const single = surfaces.items.filter(({ graphic }) => !isLine(graphic));
  return single.length < surfaces.items.length
    ? new RectIndex(single, { width: page.right, height: page.bottom })
    : surfaces;
}

/** Marks do not say whether a line has caps, so only `capped` counts the places where they would be. */
export function paintsPoint(surface: Surface, x: number, y: number, capped = false): boolean {
  if (x < surface.left || x > surface.right || y < surface.top || y > surface.bottom) return false;
  return !surface.shape || pathPaints(surface.shape, x, y, capped);
}

/** The colour at a point just before `mark` is painted, from the surfaces there in paint order. */
export function groundAt(
  surfaces: readonly Surface[],
  mark: MarkId,
  x: number,
  y: number,
  capped = true,
): Colour | undefined {
  for (let i = surfaces.length - 1; i >= 0; i--) {
    const surface = surfaces[i];
    if (surface.mark >= mark) continue;
    if (surface.intricacy > MAX_GROUND_POINTS) return undefined;
    if (!paintsPoint(surface, x, y, capped)) continue;
    if (surface.opaque || surface.colour === undefined) return surface.colour;
    const isOnPaper = !surfaces.some((under, j) => j < i && under.colour !== PAPER);
    return isOnPaper ? surface.colour : undefined;
  }
  return PAPER;
}
