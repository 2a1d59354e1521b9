/** Lifts round seals off a sheet, so that a signature under one can be seen. */
import { centreX, centreY, padded, type Rect } from "../../geometry/rect.ts";
import { maxBy, median } from "../../geometry/series.ts";
import type { Bitmap } from "../../model/marks.ts";
import { componentsOf, paintRuns } from "../../raster/image/components.ts";
import { longSideOf, shortSideOf } from "../../raster/scan/letters.ts";
import { BLACK_INK, HUES } from "./sheet.ts";

interface Point {
  x: number;
  y: number;
}

export interface Circle extends Point {
  radius: number;
}

const MIN_RADIUS_IN_PIXELS = 36;
const MAX_RADIUS_IN_PIXELS = 220;
const MAX_ASPECT = 1.6;
const MIN_RING_COVER = 0.45;
const FRAY_IN_PIXELS = 4;
const CENTRE_STEPS_IN_PIXELS = [6, 2, 0.7];
const RIM_FROM_RADII = 0.55;
/** No letter of a seal holds a straight line this long. */
const MIN_STROKE_IN_RADII = 0.26;
const MAX_CRUMB_IN_RADII = 0.16;
const MIN_CROSSING_SINE = 0.35;
const MIN_HUE_SHIFT_IN_TURNS = 0.036;
const COLOUR_BLUR_IN_PIXELS = 3;
const HEADINGS = Array.from(
  { length: 24 },
  (_, step): Point => ({ x: Math.cos((step * Math.PI) / 24), y: Math.sin((step * Math.PI) / 24) }),
);

function inkWithin({ width, height, data }: Bitmap, circle: Circle): Point[] {
  const points: Point[] = [];
  for (let y = Math.max(0, Math.ceil(circle.y - circle.radius)); y < Math.min(height, circle.y + circle.radius); y++) {
    const half = Math.sqrt(circle.radius ** 2 - (y - circle.y) ** 2);
    for (let x = Math.max(0, Math.ceil(circle.x - half)); x < Math.min(width, circle.x + half); x++)
      if (data[y * width + x]) points.push({ x, y });
  }
  return points;
}

/** The inked share of each concentric circle in the outer half of a disc, by radius. */
function coverRound(points: readonly Point[], { x, y, radius }: Circle): Float32Array {
  const cover = new Float32Array(Math.ceil(radius));
  for (const point of points) {
    const distance = Math.round(Math.sqrt((point.x - x) ** 2 + (point.y - y) ** 2));
    if (distance > radius / 2 && distance < cover.length) cover[distance] += 1 / (2 * Math.PI * distance);
  }
  return cover;
}

/** The outline of a stamp, if it is round. Seen from its true centre, the ink falls into the sharpest rings. */
function sealIn(sheet: Bitmap, box: Rect): Circle | undefined {
  const reach = 0.55 * longSideOf(box);
  if (reach > MAX_RADIUS_IN_PIXELS || longSideOf(box) > MAX_ASPECT * shortSideOf(box)) return undefined;
  let disc = { x: centreX(box), y: centreY(box), radius: reach };
  const points = inkWithin(sheet, disc);
  const sharpness = (trial: Circle): number => coverRound(points, trial).reduce((sum, share) => sum + share ** 2, 0);
  for (const step of CENTRE_STEPS_IN_PIXELS) {
    const trials = Array.from({ length: 49 }, (_, at) => ({
      x: disc.x + step * ((at % 7) - 3),
      y: disc.y + step * (Math.floor(at / 7) - 3),
      radius: reach,
    }));
    disc = maxBy(trials, sharpness) ?? disc;
  }
  const cover = coverRound(points, disc);
  const peak = Math.max(...cover);
  const radius = cover.findLastIndex((share) => share > peak / 4) + FRAY_IN_PIXELS;
  return peak >= MIN_RING_COVER && radius >= MIN_RADIUS_IN_PIXELS ? { ...disc, radius } : undefined;
}

export const boundsOfSeal = ({ x, y, radius }: Circle): Rect =>
  padded({ left: x, top: y, right: x, bottom: y }, radius - FRAY_IN_PIXELS);

export const sealsAmong = (stamps: readonly Rect[], sheet: Bitmap): Circle[] =>
  stamps.flatMap((stamp) => sealIn(sheet, stamp) ?? []);

const radiiFrom = (seal: Circle, rect: Rect): number =>
  Math.hypot(centreX(rect) - seal.x, centreY(rect) - seal.y) / seal.radius;

/** How far the middle of something is from the centre of the nearest seal. Without one it is further than on any page. */
export function radiiFromNearest(seals: readonly Circle[], rect: Rect): number {
  let least = 99;
  for (let i = 0; i < seals.length; i++) least = Math.min(least, radiiFrom(seals[i], rect));
  return least;
}

/** Whether a pixel lies in a straight stroke that is longer than a letter, and that does not follow the rim. */
function isInLongStroke({ width, data }: Bitmap, { x, y }: Point, seal: Circle): boolean {
  const distance = Math.hypot(x - seal.x, y - seal.y);
  const minOutwards = distance < RIM_FROM_RADII * seal.radius ? 0 : MIN_CROSSING_SINE * distance;
  const needed = MIN_STROKE_IN_RADII * seal.radius;
  const inkAlong = (across: number, down: number): number => {
    let step = 1;
    while (step < needed && data[Math.round(y + step * down) * width + Math.round(x + step * across)]) step++;
    return step;
  };
  return HEADINGS.some(
    (heading) =>
      Math.abs(heading.x * (x - seal.x) + heading.y * (y - seal.y)) >= minOutwards &&
      inkAlong(heading.x, heading.y) + inkAlong(-heading.x, -heading.y) > needed,
  );
}

/** Compression blurs colours, so the ink round a pixel is judged with it. */
function isOtherInk({ width, data }: Bitmap, { x, y }: Point, sealLevel: number): boolean {
  let inked = 0;
  let unlike = 0;
  let shift = 0;
  for (let row = y - COLOUR_BLUR_IN_PIXELS; row <= y + COLOUR_BLUR_IN_PIXELS; row++) {
    for (let column = x - COLOUR_BLUR_IN_PIXELS; column <= x + COLOUR_BLUR_IN_PIXELS; column++) {
      const level = data[row * width + column];
      if (!level) continue;
      inked++;
      if ((level === BLACK_INK) !== (sealLevel === BLACK_INK)) unlike++;
      else shift += ((level - sealLevel + 1.5 * HUES) % HUES) / HUES - 0.5;
    }
  }
  return unlike > 0.75 * inked || Math.abs(shift) > MIN_HUE_SHIFT_IN_TURNS * inked;
}

/** Within a seal only long strokes and ink of another colour are left. */
export function withoutSeals(sheet: Bitmap, seals: readonly Circle[]): Bitmap {
  const rest = { ...sheet, data: sheet.data.slice() };
  for (const seal of seals) {
    const points = inkWithin(sheet, seal);
    const level = median(points.map(({ x, y }) => sheet.data[y * sheet.width + x]));
    for (const point of points) {
      if (!isOtherInk(sheet, point, level) && !isInLongStroke(sheet, point, seal))
        rest.data[point.y * sheet.width + point.x] = 0;
    }
  }
  for (const piece of componentsOf(rest)) {
    if (seals.some((seal) => longSideOf(piece) < MAX_CRUMB_IN_RADII * seal.radius && radiiFrom(seal, piece) < 1.03))
      paintRuns(rest, piece.runs, 0);
  }
  return rest;
}
