/** From an area of a page to level, even ink. */
import { compose, IDENTITY, invert, type Matrix, transformRect } from "../../geometry/matrix.ts";
import { areaOf, heightOf, type Rect, widthOf } from "../../geometry/rect.ts";
import type { Bitmap, Scan } from "../../model/marks.ts";
import { blankBitmap, boundsOfSize, greyOf, hasColour, levelQuantile, mapLevels } from "../image/bitmap.ts";
import {
  type Component,
  componentsOf,
  connectRuns,
  findRuns,
  findRunsBelow,
  paintRuns,
  type Runs,
} from "../image/components.ts";
import { descreen } from "../image/descreen.ts";
import { flatten } from "../image/flatten.ts";
import { warp } from "../image/resample.ts";
import type { Shade } from "../image/shades.ts";
import { findSkew } from "../image/skew.ts";
import type { Pixels } from "../pixels.ts";
import type { ScanArea } from "../triage.ts";
import { letterLike, mainTypeSize } from "./letters.ts";

/** Pixels that are ready to be taken apart. Everything in it is measured in those pixels. */
export interface Prepared {
  pixelsPerPoint: number;
  /** From its pixels to points on the displayed page. */
  toDisplay: Matrix;
  darkness: Bitmap;
  /** The darkness at which a pixel counts as ink. */
  inkLevel: number;
  components: Component[];
  /** The size of the main type. */
  em: number;
  shades: Shade[];
  colour: Bitmap | undefined;
}

const MIN_PIXELS_PER_POINT = 200 / 72;
const MAX_PIXELS_PER_POINT = 320 / 72;
/** An A2 sheet at 300 dpi. Larger pages are read at a lower resolution. */
const MAX_PIXELS = 36_000_000;
/** Below this a line drifts by less than a point across the page. */
const MIN_SKEW_RADIANS = 0.0012;
const MIN_PAPER_LEVEL = 90;
/** Coloured pens and stamps are often much paler than print. */
const PALE_INK_LEVEL = 24;

function resolutionFor(area: ScanArea): number {
  const wanted = Math.max(MIN_PIXELS_PER_POINT, Math.min(MAX_PIXELS_PER_POINT, area.pixelsPerPoint));
  return Math.min(wanted, Math.sqrt(MAX_PIXELS / areaOf(area)));
}

/** The map from a canvas to a bitmap that lies on it turned by `angle`, and the canvas that just holds it. */
function turnedCanvas(bitmap: Bitmap, angle: number): { toSource: Matrix; width: number; height: number } {
  const rotation: Matrix = [Math.cos(angle), Math.sin(angle), -Math.sin(angle), Math.cos(angle), 0, 0];
  const bounds: Rect = transformRect(invert(rotation), boundsOfSize(bitmap));
  return {
    toSource: compose([1, 0, 0, 1, bounds.left, bounds.top], rotation),
    width: Math.round(widthOf(bounds)),
    height: Math.round(heightOf(bounds)),
  };
}

/** A mostly dark page is a small sheet on a dark table, a dim photograph, or light print on a dark ground. */
function onLightPaper(grey: Bitmap): { raw: Bitmap; paper: number } {
  const usual = levelQuantile(grey, 0.75);
  if (usual >= MIN_PAPER_LEVEL) return { raw: grey, paper: usual };
  if (levelQuantile(grey, 0.87) > usual + MIN_PAPER_LEVEL) return { raw: grey, paper: levelQuantile(grey, 0.95) };
  const isDim = usual - levelQuantile(grey, 0.01) > levelQuantile(grey, 0.99) - usual;
  return isDim
    ? { raw: grey, paper: usual }
    : { raw: mapLevels(grey, (level) => 255 - level), paper: 255 - levelQuantile(grey, 0.25) };
}

/** The rows of a halftone screen are straighter than any line of text, so beside one only letters show the skew. */
function runsOfLetters(runs: Runs, pixelsPerPoint: number): Runs {
  return letterLike(connectRuns(runs), pixelsPerPoint).flatMap((letter) => letter.runs);
}

export function withComponents(parts: Omit<Prepared, "components" | "em">): Prepared {
  const components = componentsOf(parts.darkness, parts.inkLevel);
  const em = mainTypeSize(letterLike(components, parts.pixelsPerPoint), parts.pixelsPerPoint);
  return { ...parts, components, em };
}

/** `deskew` is off where the marks must stay in the page's own coordinates. */
export async function prepare(pixels: Pixels, page: number, area: ScanArea, deskew: boolean): Promise<Prepared> {
  const rendered = await pixels.render(page, area, resolutionFor(area), area.bilevel ? 1 : 4);
  const pixelsPerPoint = rendered.width / widthOf(area);
  const { raw, paper } = onLightPaper(greyOf(rendered));
  const darkRuns = findRunsBelow(raw, 0.65 * paper);
  const smooth = descreen(raw, darkRuns, pixelsPerPoint);
  const skew = deskew ? findSkew(smooth === raw ? darkRuns : runsOfLetters(darkRuns, pixelsPerPoint), raw) : 0;
  const canvas = Math.abs(skew) >= MIN_SKEW_RADIANS ? turnedCanvas(raw, skew) : undefined;
  const level = (bitmap: Bitmap, outside: number): Bitmap =>
    canvas ? warp(bitmap, canvas.toSource, canvas, outside) : bitmap;
  const { darkness, shades } = flatten(level(smooth, paper), paper, pixelsPerPoint);
  const placement: Matrix = [1 / pixelsPerPoint, 0, 0, heightOf(area) / raw.height, area.left, area.top];
  return withComponents({
    pixelsPerPoint,
    toDisplay: compose(canvas?.toSource ?? IDENTITY, placement),
    darkness,
    inkLevel: Math.max(50, Math.round(0.4 * levelQuantile(darkness, 0.85, 60))),
    shades,
    colour: hasColour(rendered) ? level(rendered, 255) : undefined,
  });
}

/** The same pixels, for a page whose text lies `quarters` quarter turns clockwise from upright. */
export function turnUpright(prepared: Prepared, quarters: number): Prepared {
  if (quarters % 4 === 0) return prepared;
  const canvas = turnedCanvas(prepared.darkness, (quarters * Math.PI) / 2);
  const toCanvas = invert(canvas.toSource);
  return withComponents({
    ...prepared,
    toDisplay: compose(canvas.toSource, prepared.toDisplay),
    darkness: warp(prepared.darkness, canvas.toSource, canvas, 0),
    shades: prepared.shades.map((shade) => ({ ...transformRect(toCanvas, shade), level: shade.level })),
    colour: prepared.colour && warp(prepared.colour, canvas.toSource, canvas, 255),
  });
}

export function scanOf({ pixelsPerPoint, darkness, components, colour }: Prepared): Scan {
  const ink = blankBitmap(darkness);
  for (const { runs } of components) paintRuns(ink, runs, 1);
  // A pale pixel is ink where it is not the blurred edge of something darker.
  const { width, data } = darkness;
  const pale = findRuns(darkness, PALE_INK_LEVEL);
  for (let i = 0; i < pale.length; i += 3) {
    for (let at = pale[i] * width + pale[i + 1]; at < pale[i] * width + pale[i + 2]; at++) {
      if (ink.data[at]) continue;
      const darkest = Math.max(data[at - 2], data[at + 2], data[at - 2 * width], data[at + 2 * width]);
      if (2 * data[at] >= darkest) ink.data[at] = 1;
    }
  }
  return { pixelsPerPoint, ink, colour };
}
