/** Signatures, handwriting and stamps that were placed on a born-digital page as pictures. */
import { compose, invert, type Matrix, transformRect } from "../../geometry/matrix.ts";
import { boundsOf, heightOf, padded, type Rect, touches, widthOf } from "../../geometry/rect.ts";
import type { Bitmap, Scan } from "../../model/marks.ts";
import type { Drawing, Page } from "../../page/types.ts";
import { blankBitmap, levelQuantile } from "../../raster/image/bitmap.ts";
import type { Pixels } from "../../raster/pixels.ts";
import { chromaOf } from "../ink/colour.ts";
import { classOfWriting, expectsWriting, type SigningContext, signingContext } from "../ink/context.ts";
import { inkOf } from "../ink/strokes.ts";
import type { Finding } from "../types.ts";
import { colourUnder, type InkMeasures, isColouredInk, isRound, measureInk } from "./measure.ts";
import { greennessOf, isColoured, scaled, sheetOf, warmthOf } from "./sheet.ts";
import { readStamp } from "./stamp-text.ts";
import { fragmentsIn } from "./survey.ts";

const PIXELS_PER_POINT = 4;
const MIN_INK_CONTRAST = 55;
const MIN_RECTANGLE = 0.6;
const MIN_TILT_IN_DEGREES = 3;
const MAX_STAMP_DENSITY = 0.4;
const MAX_PEN_DENSITY = 0.25;
/** A stamp has one ink. The hues of a picture's pixels, as unit vectors, then have a mean nearly this long. */
const MIN_HUE_AGREEMENT = 0.85;

/** The picture's own ink: what is darker than its paper, less the black print that shows through it. */
function inkIn({ width, height, data }: Bitmap, print: Rect[]): Bitmap {
  const ink = blankBitmap({ width, height });
  const levels = ink.data.map((_, at) => Math.min(data[4 * at], data[4 * at + 1], data[4 * at + 2]));
  const paper = Math.max(200, levelQuantile({ ...ink, data: levels }, 0.7));
  for (let at = 0; at < levels.length; at++) ink.data[at] = Number(levels[at] < paper - MIN_INK_CONTRAST);
  for (const { left, top, right, bottom } of print) {
    for (let y = Math.max(0, Math.floor(top)); y < Math.min(height, bottom); y++) {
      for (let x = Math.max(0, Math.floor(left)); x < Math.min(width, right); x++) {
        if (!isColoured(data, 4 * (y * width + x))) ink.data[y * width + x] = 0;
      }
    }
  }
  return ink;
}

function hueAgreement(ink: Bitmap, { data }: Bitmap): number {
  let [x, y, length] = [0, 0, 0];
  for (let at = 0; at < ink.data.length; at += 3) {
    if (!ink.data[at]) continue;
    const warmth = warmthOf(data, 4 * at);
    const greenness = greennessOf(data, 4 * at);
    x += warmth;
    y += greenness;
    length += Math.hypot(warmth, greenness);
  }
  return Math.hypot(x, y) / (length || 1);
}

type Observed = InkMeasures & SigningContext & Record<"overprint" | "hueAgreement" | "chroma", number>;

function isStamp(seen: Observed): boolean {
  const isTilted = !isRound(seen) && Math.abs(seen.tilt) >= MIN_TILT_IN_DEGREES;
  const isFramed = isRound(seen) || seen.rectangle >= MIN_RECTANGLE;
  const hasOneInk = seen.colouredInk < 0.1 || seen.hueAgreement >= MIN_HUE_AGREEMENT;
  if (!hasOneInk || seen.density > MAX_STAMP_DENSITY || seen.strokeWidth > 5) return false;
  if (!isFramed)
    return isTilted && seen.overprint > 0 && isColouredInk(seen) && seen.longStrokes < 0.5 && !expectsWriting(seen);
  // Letters have a few closed loops, and a halftone has thousands.
  const isLettered = seen.loops >= 3 && seen.loops < 300;
  return (
    isLettered && (isTilted || seen.overprint > 0 || seen.signingWords > 0 || (isRound(seen) && isColouredInk(seen)))
  );
}

function isWriting(seen: Observed, height: number): boolean {
  const isPenLike =
    seen.density < MAX_PEN_DENSITY &&
    seen.strokeWidth < Math.min(4, 0.13 * height) &&
    seen.squareness < 0.55 &&
    seen.printLikeness < 0.5 &&
    seen.rectangle < MIN_RECTANGLE;
  return (
    isPenLike &&
    (expectsWriting(seen) || (seen.nameBeneath > 0 && seen.longStrokes > 0.6 && seen.aspect > 1.5 && height < 80))
  );
}

export async function inspectPicture(picture: Drawing, page: Page, pixels: Pixels): Promise<Finding | undefined> {
  const area = transformRect(page.toDisplay, picture);
  const colour = await pixels.render(page.number, area, PIXELS_PER_POINT);
  const pixelsPerPoint = colour.width / widthOf(area);
  const toPage = (scale: number): Matrix =>
    compose([1 / scale, 0, 0, 1 / scale, area.left, area.top], invert(page.toDisplay));
  const words = page.phrases.flatMap((phrase) => phrase.words).filter((word) => touches(word, picture));
  const print = [...words, ...page.rules].map((piece) =>
    transformRect(invert(toPage(pixelsPerPoint)), padded(piece, 0.5)),
  );
  const scan: Scan = { pixelsPerPoint, ink: inkIn(colour, print), colour };
  const sheet = sheetOf(scan);
  const members = fragmentsIn(sheet);
  if (!members.length) return undefined;
  const inked = boundsOf(members);
  const bounds = transformRect(toPage(sheet.pixelsPerPoint), inked);
  const inkColour = colourUnder(members, colour, pixelsPerPoint / sheet.pixelsPerPoint);
  const context = signingContext(bounds, page);
  const observations = {
    ...measureInk(members, sheet.pixelsPerPoint),
    ...context,
    overprint: Number(words.some((word) => word.marks[0] < picture.marks[0] && touches(word, bounds, -3))),
    hueAgreement: hueAgreement(scan.ink, colour),
    chroma: chromaOf(inkColour),
  };
  const found = { bounds, pieces: [picture], observations, ink: inkOf(inkColour, observations) };
  if (isStamp(observations)) {
    const text = await readStamp(scan, scaled(inked, 1 / sheet.pixelsPerPoint), observations, pixels);
    return { ...found, class: "stamp", confidence: 0.85, text };
  }
  return isWriting(observations, heightOf(bounds)) ? { ...found, ...classOfWriting(bounds, context) } : undefined;
}
