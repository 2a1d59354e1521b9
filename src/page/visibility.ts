/** Tells the text that a reader can see from the text that is only in the file. */

import {
  areaOf,
  centreX,
  centreY,
  contains,
  heightOf,
  holdsCentre,
  padded,
  type Rect,
  touches,
  widthOf,
} from "../geometry/rect.ts";
import { sumOf } from "../geometry/series.ts";
import { toneOf } from "../model/colours.ts";
import type { SuppressionReason } from "../model/coverage.ts";
import type { AreaTest, Graphic, PageMarks, TextRun } from "../model/marks.ts";
import { type Lettering, respell } from "./lettering.ts";
import { cutStretch, marksOf, type Stretch, stretchBounds } from "./stretches.ts";
import type { Suppressed } from "./suppressed.ts";
import { groundAt, isLegibleOn, PAPER, paintsPoint, type Surface, type Surfaces, surfacesOf } from "./surfaces.ts";

const MIN_LEGIBLE_SIZE_IN_POINTS = 1;
/** A picture any coarser than this cannot show the words that an OCR layer claims to have read in it. */
const MIN_SCAN_PIXELS_PER_POINT = 0.9;
const MIN_SCAN_SHARE_OF_PAGE = 0.1;
/** Text beneath a picture is its OCR layer only if the picture is the page. */
const MIN_FACSIMILE_SHARE_OF_PAGE = 0.8;
/** A bar hides a glyph when it covers this much of its height on each side of its middle. */
const HIDDEN_HALF_HEIGHT_IN_EMS = 0.18;

/** Paint that is opaque only in places may be the strokes of a stamp, so it has to cover more. */
const VEILED_HALF_HEIGHT_IN_EMS = 0.3;
const INK_CLIP_SLACK_IN_EMS = 0.25;
const PROBE_STEP_IN_EMS = 0.2;

const SOLID_GLYPH = /^[●■◆▲⬛⬤█]$/;

/** Glyphs times the edges that may hide them. Real pages stay far below this, which takes a second or two. */
const MAX_EFFORT = 100_000_000;

/** What decides whether text on a page can be seen. */
export interface Scene {
  page: Rect;
  surfaces: Surfaces;
  /** The pictures whose words the page's unseen text spells out. */
  scans: ReadonlySet<Graphic>;
}

function isFinePicture({ graphic, colour }: Surface): boolean {
  if (graphic.kind !== "image" || colour !== undefined) return false;
  return graphic.pixelWidth * graphic.pixelHeight >= areaOf(graphic) * MIN_SCAN_PIXELS_PER_POINT ** 2;
}

/** The pictures that carry an OCR layer: more of the text at their place is unseen than is printed on them. */
function scansOf(page: Rect, surfaces: Surfaces, stretches: readonly Stretch[]): Set<Graphic> {
  const pictures = surfaces.items.filter(isFinePicture);
  const share = sumOf(pictures, areaOf) / areaOf(page);
  if (share < MIN_SCAN_SHARE_OF_PAGE) return new Set();
  const read = new Set<Graphic>();
  let unseenOverPrinted = 0;
  for (const stretch of stretches) {
    const { run } = stretch;
    const bounds = stretchBounds(stretch);
    const here = surfaces.meeting(bounds).filter((surface) => isFinePicture(surface) && holdsCentre(surface, bounds));
    if (!here.length || run.hiddenLayer) continue;
    const isBeneath = here.some(
      ({ graphic, mark }) => graphic.kind === "image" && graphic.opaque && mark > run.firstMark,
    );
    const isUnseen = !run.opacity || (isBeneath && share >= MIN_FACSIMILE_SHARE_OF_PAGE);
    unseenOverPrinted += (isUnseen ? 1 : -1) * (stretch.end - stretch.start);
    if (isUnseen) for (const { graphic } of here) read.add(graphic);
  }
  return unseenOverPrinted > 0 ? read : new Set();
}

export function sceneOf({ width, height, graphics }: PageMarks, stretches: readonly Stretch[]): Scene {
  const page = { left: 0, top: 0, right: width, bottom: height };
  const surfaces = surfacesOf(graphics, page);
  return { page, surfaces, scans: scansOf(page, surfaces, stretches) };
}

/** Whether a test may pass anywhere along the middle of some text, where that lies within a surface. */
function mayPassAlong(test: AreaTest, surface: Surface, bounds: Rect, size: number): boolean {
  if (heightOf(bounds) > 1.5 * size) return true;
  const y = centreY(bounds);
  const end = Math.min(bounds.right, surface.right);
  for (let x = Math.max(bounds.left, surface.left); x < end; x += PROBE_STEP_IN_EMS * size) {
    if (test({ left: x, top: y, right: x, bottom: y })) return true;
  }
  return false;
}

/** Where a picture has the colour of white text. Black text on a picture is too common to unpack the picture for. */
function camouflageOf({ graphic }: Surface, run: TextRun): AreaTest | undefined {
  const hasToneOver = graphic.kind === "image" && toneOf(run.colour) === "white" && !run.varied && graphic.hasToneOver;
  return hasToneOver ? (area: Rect): boolean => hasToneOver(area, "white") : undefined;
}

/** The cheap test that nearly all text passes: nothing near it could hide any part of it. */
function isPlainlyVisible(run: TextRun, bounds: Rect, near: readonly Surface[], page: Rect): boolean {
  if (!contains(run.clip, bounds, run.size / 4) || !contains(page, bounds) || !run.opacity) return false;
  let hasGround = false;
  for (let i = 0; i < near.length; i++) {
    const surface = near[i];
    const isOver = surface.mark > run.firstMark;
    if (isOver ? surface.opaque : !isLegibleOn(surface.colour, run)) return false;
    const conceals = isOver ? surface.graphic.isOpaqueOver : camouflageOf(surface, run);
    if (conceals && mayPassAlong(conceals, surface, bounds, run.size)) return false;
    hasGround ||= !isOver && !surface.shape && contains(surface, bounds, run.size / 4);
  }
  return hasGround || isLegibleOn(PAPER, run);
}

/** The middle of a glyph, and a point above and below it. Paint that hides the glyph lies at all three. */
function probesOf(glyph: Rect, { run, heading }: Stretch): [x: number, y: number][] {
  const reach = HIDDEN_HALF_HEIGHT_IN_EMS * run.size;
  const [dx, dy] = heading % 180 === 90 ? [reach, 0] : [0, reach];
  return [0, -1, 1].map((step) => [centreX(glyph) + step * dx, centreY(glyph) + step * dy]);
}

function isCoveredBy(covers: readonly Surface[], glyph: Rect, stretch: Stretch): boolean {
  const trim = (0.5 - VEILED_HALF_HEIGHT_IN_EMS) * stretch.run.size;
  const isTurned = stretch.heading % 180 === 90;
  const core = isTurned ? padded(glyph, -trim, -heightOf(glyph) / 8) : padded(glyph, -widthOf(glyph) / 8, -trim);
  const solid = covers.filter(({ opaque, graphic }) => opaque || graphic.isOpaqueOver?.(core));
  return probesOf(glyph, stretch).every(([x, y]) => solid.some((surface) => paintsPoint(surface, x, y)));
}

/** Cairo clips text to the bounds of its ink, which for a comma or a dash miss the middle of the line. */
function clipFor(stretch: Stretch): Rect {
  const { clip, size } = stretch.run;
  const bounds = stretchBounds(stretch);
  const fitsInk = areaOf(clip) > 0 && widthOf(clip) > 0 && contains(bounds, clip, INK_CLIP_SLACK_IN_EMS * size);
  if (!fitsInk) return clip;
  return stretch.heading % 180 ? padded(clip, size, 0) : padded(clip, 0, size);
}

function glyphFate(
  glyph: Stretch,
  clip: Rect,
  near: readonly Surface[],
  { page, scans }: Scene,
): SuppressionReason | undefined {
  const { run } = glyph;
  const bounds = stretchBounds(glyph);
  if (!holdsCentre(page, bounds)) return "outside-page";
  if (!holdsCentre(clip, bounds)) return "clipped";
  // An OCR layer stands for the ink of its scan, so it is hidden by what is painted over the scan.
  const scan = near.findLast((surface) => scans.has(surface.graphic));
  const paintedAt = scan && (!run.opacity || scan.mark > run.firstMark) ? scan.mark : run.firstMark;
  const covers = near.filter(({ mark, graphic }) => mark > paintedAt && !scans.has(graphic));
  if (covers.length && isCoveredBy(covers, bounds, glyph)) return "covered";
  if (paintedAt !== run.firstMark) return undefined;
  const beneath = near.findLast((surface) => surface.mark < run.firstMark && touches(surface, bounds));
  if (beneath && contains(beneath, bounds) && camouflageOf(beneath, run)?.(bounds)) return "hidden";
  const shows = probesOf(bounds, glyph).some(([x, y]) =>
    [true, false].some((capped) => isLegibleOn(groundAt(near, run.firstMark, x, y, capped), run)),
  );
  return shows ? undefined : "hidden";
}

/** A replacement text is given with the first of its glyphs, and would spell out any of the others that are hidden. */
function withholdReplacement(lettering: Lettering, hidden: number): void {
  const { text } = lettering;
  let first = hidden;
  while (first > 0 && text[first] === "") first--;
  if (first < hidden && text[first].length > 1) respell(lettering, first, "\ufffd");
}

export interface JudgedText {
  visible: Stretch[];
  /** What is painted, but lies under other paint or has the colour of its ground. */
  concealed: Stretch[];
}

/** Judges a stretch glyph by glyph. */
function visibleParts(
  lettering: Lettering,
  stretch: Stretch,
  near: readonly Surface[],
  scene: Scene,
  suppressed: Suppressed,
  concealed: Stretch[],
): Stretch[] {
  const glyphs = cutStretch(lettering, stretch, () => true);
  const clip = clipFor(stretch);
  const fates = new Map(glyphs.map((glyph) => [glyph.start, glyphFate(glyph, clip, near, scene)]));
  const changes = new Set(
    glyphs
      .filter((glyph, i) => i && fates.get(glyph.start) !== fates.get(glyphs[i - 1].start))
      .map((glyph) => glyph.start),
  );
  return cutStretch(lettering, stretch, (glyph) => changes.has(glyph)).filter((part) => {
    const reason = fates.get(part.start);
    if (reason) suppressed.add(reason, stretchBounds(part), marksOf(part));
    if (reason === "covered" || reason === "hidden") withholdReplacement(lettering, part.start);
    if (reason === "covered" || (reason === "hidden" && part.run.opacity)) concealed.push(part);
    return !reason;
  });
}

/** A white number on a disc or a square that is itself a glyph, painted just before it. */
function isOnBadge(
  { text }: Lettering,
  stretch: Stretch,
  badge: Stretch | undefined,
  near: readonly Surface[],
): boolean {
  if (!badge || !SOLID_GLYPH.test(text[badge.start]) || !isLegibleOn(badge.run.colour, stretch.run)) return false;
  if (near.some(({ mark }) => mark > badge.run.firstMark)) return false;
  return badge.end - badge.start <= 2 && contains(stretchBounds(badge), stretchBounds(stretch), badge.run.size / 4);
}

/** The stretches, or the parts of them, that can be seen. The rest is suppressed. */
export function visibleStretches(
  lettering: Lettering,
  stretches: readonly Stretch[],
  scene: Scene,
  suppressed: Suppressed,
): JudgedText {
  const visible: Stretch[] = [];
  const concealed: Stretch[] = [];
  let effort = 0;
  for (let i = 0; i < stretches.length; i++) {
    const stretch = stretches[i];
    const { run } = stretch;
    const bounds = stretchBounds(stretch);
    if (run.hiddenLayer || !(run.size >= MIN_LEGIBLE_SIZE_IN_POINTS)) {
      suppressed.add("hidden", bounds, marksOf(stretch));
      continue;
    }
    const near = scene.surfaces.meeting(bounds);
    // Recognised text was read from the page as it is displayed.
    const isPlain = run.confidence < 1 || isPlainlyVisible(run, bounds, near, scene.page);
    if (isPlain || isOnBadge(lettering, stretch, visible.at(-1), near)) {
      visible.push(stretch);
      continue;
    }
    effort +=
      (stretch.end - stretch.start) * sumOf(near, ({ mark, intricacy }) => 1 + (mark > run.firstMark ? intricacy : 0));
    if (effort > MAX_EFFORT) throw new RangeError("too many shapes overlap the text of this page");
    for (const part of visibleParts(lettering, stretch, near, scene, suppressed, concealed)) visible.push(part);
  }
  return { visible, concealed };
}
