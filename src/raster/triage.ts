/** Decides from a page's marks alone which parts of it have to be read from pixels. For most pages, none. */
import { areaOf, boundsOf, heightOf, intersection, padded, type Rect, sharedArea, widthOf } from "../geometry/rect.ts";
import { maxBy, sumOf } from "../geometry/series.ts";
import type { Graphic, ImageMark, PageMarks, PathMark, TextRun } from "../model/marks.ts";
import { runBounds } from "./marks/glyphs.ts";

/** An area of the displayed page that is to be read from its pixels. */
export interface ScanArea extends Rect {
  /** The resolution of the picture there. */
  pixelsPerPoint: number;
  /** Known to be black and white. */
  bilevel: boolean;
}

export interface Job {
  /** The whole page, a picture on it, lettering that is painted without characters, or unseen text to be checked. */
  kind: "page" | "picture" | "lettering" | "layer";
  area: ScanArea;
  /** It may well hold no text, so it is glanced at before it is read. */
  doubtful: boolean;
  /** The marks that give way to what is read. */
  graphics: Graphic[];
  runs: TextRun[];
  /** Unseen text that may spell out the scan. */
  layer: TextRun[];
}

const VECTOR_PIXELS_PER_POINT = 300 / 72;
/** Text cannot be read from a coarser picture. */
const MIN_PIXELS_PER_POINT = 0.9;
const MIN_SCAN_SHARE_OF_PAGE = 0.6;
/** Page numbers and filing stamps are added to scans within this share of the page from its edge. */
const MARGIN_SHARE = 0.1;
const MIN_PICTURE_WIDTH_POINTS = 170;
const MIN_PICTURE_HEIGHT_POINTS = 45;
const MAX_OUTLINE_HEIGHT_POINTS = 40;
/** Logos and the labels of a chart have fewer outlined letters than this. */
const MIN_OUTLINES_AMONG_TEXT = 300;
/** The markers of a chart are many, but have few shapes. */
const MIN_OUTLINE_SHAPES = 8;
const MIN_UNMAPPED_GLYPHS = 8;
/** Replacement characters, or the private codes that some producers give in their place. */
const UNMAPPED_WORD = /[\ufffd\ue000-\uf8ff]{3,}/g;

const resolutionOf = (image: ImageMark): number => Math.sqrt((image.pixelWidth * image.pixelHeight) / areaOf(image));
const isBilevel = ({ filter, stencil }: ImageMark): boolean =>
  filter === "CCITTFaxDecode" || filter === "JBIG2Decode" || stencil === 0;
const glyphsIn = (runs: TextRun[]): number => sumOf(runs, (run) => run.end - run.start);
const pageOf = ({ width, height }: PageMarks): Rect => ({ left: 0, top: 0, right: width, bottom: height });

function shownPart(graphic: Graphic, page: Rect): Rect {
  const part = intersection(intersection(graphic, graphic.clip), page);
  return { ...part, right: Math.max(part.left, part.right), bottom: Math.max(part.top, part.bottom) };
}

function jobOver(kind: Job["kind"], bounds: Rect, images: ImageMark[], more: Partial<Job>): Job {
  const largest = images.length ? areaOf(maxBy(images, areaOf) ?? bounds) : 0;
  const resolutions = images.filter((image) => areaOf(image) > largest / 4).map(resolutionOf);
  const area = {
    ...bounds,
    pixelsPerPoint: maxBy(resolutions, Number) ?? VECTOR_PIXELS_PER_POINT,
    bilevel: images.length > 0 && images.every(isBilevel),
  };
  return { kind, area, doubtful: false, graphics: images, runs: [], layer: [], ...more };
}

/** The text that is unseen, or lies beneath the last opaque picture that is as large as a scan. */
function layerOf(marks: PageMarks, images: ImageMark[]): TextRun[] {
  const cover = images.findLast(
    (image) => image.opaque && areaOf(image) > MIN_SCAN_SHARE_OF_PAGE * areaOf(pageOf(marks)),
  );
  return marks.runs.filter((run) => !run.hiddenLayer && (!run.opacity || run.firstMark < (cover?.id ?? -1)));
}

function scanJob(marks: PageMarks, images: ImageMark[]): Job | undefined {
  const page = pageOf(marks);
  const share = sumOf(images, (image) => areaOf(shownPart(image, page))) / areaOf(page);
  if (share < 0.05) return undefined;
  const layer = layerOf(marks, images);
  const unseen = new Set(layer);
  const body = padded(page, -MARGIN_SHARE * marks.width, -MARGIN_SHARE * marks.height);
  const isPrinted = marks.runs.some((run) => {
    if (unseen.has(run) || run.annotation || run.hiddenLayer || run.angle % 90) return false;
    const y = marks.glyphs.y[run.start];
    return y > body.top && y < body.bottom && marks.glyphs.text[run.start].trim() !== "";
  });
  const isPaged = share >= MIN_SCAN_SHARE_OF_PAGE;
  if (!isPaged && (isPrinted || marks.graphics.length > images.length + 8)) return undefined;
  // What was pasted on a scan, such as a signature, stays a picture of its own.
  const base = maxBy(images, areaOf) ?? images[0];
  const isPasted = (image: ImageMark): boolean =>
    image.id > base.id && !isBilevel(image) && areaOf(image) < 0.1 * areaOf(base) && areaOf(shownPart(image, base)) > 0;
  const scanned = images.filter((image) => !isPasted(image));
  const isSure = scanned.every(isBilevel) || 2 * glyphsIn(layer) > marks.glyphs.text.length || (isPaged && !isPrinted);
  return jobOver("page", page, scanned, { layer, doubtful: !isSure });
}

function pictureJobs(marks: PageMarks, images: ImageMark[]): Job[] {
  return images.flatMap((image) => {
    const shown = shownPart(image, pageOf(marks));
    if (widthOf(shown) < MIN_PICTURE_WIDTH_POINTS || heightOf(shown) < MIN_PICTURE_HEIGHT_POINTS) return [];
    const isSpeltOut = marks.runs.some(
      (run) => !run.opacity && areaOf(shownPart(image, runBounds(marks.glyphs, run))) > 0,
    );
    return isSpeltOut ? [] : [jobOver("picture", shown, [image], { doubtful: true })];
  });
}

/** Unseen text on a picture that is not read as a page must still be checked against it. */
function layerJobs(marks: PageMarks, images: ImageMark[]): Job[] {
  const unseen = layerOf(marks, images);
  if (!unseen.length) return [];
  const bounds = intersection(boundsOf(images), pageOf(marks));
  const layer = unseen.filter((run) => images.some((image) => sharedArea(image, runBounds(marks.glyphs, run)) > 0));
  return layer.length && widthOf(bounds) > 1 && heightOf(bounds) > 1
    ? [jobOver("layer", bounds, images, { layer })]
    : [];
}

function isOutline(graphic: Graphic): graphic is PathMark {
  if (graphic.kind !== "path" || !graphic.fill || graphic.hiddenLayer || graphic.annotation) return false;
  const isSmall = Math.min(widthOf(graphic), heightOf(graphic)) <= MAX_OUTLINE_HEIGHT_POINTS;
  return (isSmall || graphic.subpaths.length > 30) && graphic.subpaths.some((subpath) => subpath.curved);
}

/** The paths that may be letters, if there are enough curved ones to be text. */
function outlinesOf({ graphics, glyphs }: PageMarks): Graphic[] {
  const shapes = graphics.filter(isOutline).flatMap((path) => path.subpaths);
  if (shapes.length < Math.min(MIN_OUTLINES_AMONG_TEXT, 20 + glyphs.text.length)) return [];
  if (new Set(shapes.map((shape) => shape.points.length)).size < MIN_OUTLINE_SHAPES) return [];
  const isStraightLetter = (graphic: Graphic): boolean =>
    graphic.kind === "path" &&
    !!graphic.fill &&
    heightOf(graphic) <= MAX_OUTLINE_HEIGHT_POINTS &&
    widthOf(graphic) < 500;
  return graphics.filter((graphic) => isOutline(graphic) || isStraightLetter(graphic));
}

/** The text of each font that has words, not just symbols, with no known characters. */
function unmappedRuns({ glyphs, runs }: PageMarks): TextRun[] {
  const looksUnmapped = ({ start, end }: TextRun): boolean => glyphs.text[(start + end) >> 1]?.charCodeAt(0) >= 0xe000;
  if (!runs.some(looksUnmapped)) return [];
  const shown = runs.filter((run) => run.opacity && !run.hiddenLayer && !run.typeface.math);
  return [...Map.groupBy(shown, (run) => run.typeface).values()].flatMap((group) => {
    const words = group.flatMap((run) => glyphs.text.slice(run.start, run.end).join("").match(UNMAPPED_WORD) ?? []);
    return sumOf(words, (word) => word.length) >= Math.max(MIN_UNMAPPED_GLYPHS, 0.3 * glyphsIn(group)) ? group : [];
  });
}

function letteringJobs(marks: PageMarks): Job[] {
  const [graphics, runs] = [outlinesOf(marks), unmappedRuns(marks)];
  if (!graphics.length && !runs.length) return [];
  const bounds = boundsOf([...graphics, ...runs.map((run) => runBounds(marks.glyphs, run))]);
  const area = intersection(padded(bounds, 6), pageOf(marks));
  if (!(widthOf(area) > 1 && heightOf(area) > 1)) return [];
  return [
    jobOver("lettering", area, [], {
      graphics,
      runs,
      doubtful: !runs.length && marks.glyphs.text.length > graphics.length / 5,
    }),
  ];
}

export function triage(marks: PageMarks, force: boolean): Job[] {
  const images = marks.graphics.filter(
    (graphic): graphic is ImageMark =>
      graphic.kind === "image" && !graphic.hiddenLayer && !graphic.annotation && areaOf(graphic) > 0,
  );
  const fine = images.some((image) => resolutionOf(image) >= MIN_PIXELS_PER_POINT) ? images : [];
  const scan = fine.length ? scanJob(marks, fine) : undefined;
  if (force || (marks.failures.length && !marks.glyphs.text.length && !scan)) {
    const graphics = marks.graphics.filter((graphic) => graphic.kind !== "annotation" && !graphic.annotation);
    const runs = marks.runs.filter((run) => !run.annotation);
    return [jobOver("page", pageOf(marks), [], { graphics, runs, ...(scan && !scan.doubtful && { area: scan.area }) })];
  }
  const layer = fine.length ? layerJobs(marks, fine) : [];
  if (scan) return [scan, ...layer, ...(scan.doubtful ? letteringJobs(marks) : [])];
  const pictures = pictureJobs(
    marks,
    fine.filter((image) => resolutionOf(image) >= MIN_PIXELS_PER_POINT),
  );
  return [...pictures, ...layer, ...letteringJobs(marks)];
}
