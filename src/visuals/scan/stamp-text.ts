/** Reads a stamp's words: turned upright, and unwrapped from the rim of a round one. */

import { touchingGroups } from "../../geometry/connect.ts";
import { boundsOf, centreX, centreY, heightOf, padded, type Rect, widthOf } from "../../geometry/rect.ts";
import { maxBy, median, sumOf } from "../../geometry/series.ts";
import type { Bitmap, Scan } from "../../model/marks.ts";
import type { OcrRequest, OcrWord } from "../../model/ocr.ts";
import { isWordLike } from "../../model/ocr.ts";
import { blankBitmap, cutOut, mapLevels } from "../../raster/image/bitmap.ts";
import { type Component, componentsOf, paintRuns } from "../../raster/image/components.ts";
import type { Pixels } from "../../raster/pixels.ts";
import { densityOf } from "../../raster/scan/letters.ts";
import { type InkMeasures, isColouredInk, isRound } from "./measure.ts";
import { isColoured } from "./sheet.ts";

const MIN_WORD_CONFIDENCE = 0.7;
/** A line of only shorter words is noise. */
const MIN_LONGEST_WORD = 4;
const PIXELS_PER_POINT = 4;
const MARGIN_IN_PIXELS = 12;
/** In radii: the band that holds a rim's letters. */
const RIM = { inner: 0.62, outer: 0.93 };
const MIN_PHRASE_GAP_IN_LETTERS = 2;
const GAP_REACH_IN_LAPS = 0.05;

type Locate = (x: number, y: number) => [x: number, y: number];

/** Dark on white, with paper round it. `locate` gives the place in points of each place in the new picture. */
function resample(scan: Scan, onlyColour: boolean, width: number, height: number, locate: Locate): Bitmap {
  const { ink, colour, pixelsPerPoint } = scan;
  const [columns, rows] = [Math.ceil(width * PIXELS_PER_POINT), Math.ceil(height * PIXELS_PER_POINT)];
  const image = blankBitmap({ width: columns + 2 * MARGIN_IN_PIXELS, height: rows + 2 * MARGIN_IN_PIXELS }, 255);
  for (let row = 0; row < 2 * rows; row++) {
    for (let column = 0; column < 2 * columns; column++) {
      const place = locate(column / 2 / PIXELS_PER_POINT, row / 2 / PIXELS_PER_POINT);
      const x = Math.floor(place[0] * pixelsPerPoint);
      const at = Math.floor(place[1] * pixelsPerPoint) * ink.width + x;
      if (x < 0 || x >= ink.width || !ink.data[at] || (onlyColour && colour && !isColoured(colour.data, 4 * at)))
        continue;
      image.data[((row >> 1) + MARGIN_IN_PIXELS) * image.width + (column >> 1) + MARGIN_IN_PIXELS] -= 63;
    }
  }
  return image;
}

const shapesIn = (image: Bitmap): Component[] => componentsOf(mapLevels(image, (level) => Number(level < 255)));

/** Wipes the shapes that would mislead recognition. `all` is the bounds of all of them. */
function wiped(image: Bitmap, isStray: (shape: Component, all: Rect) => boolean): Bitmap {
  const shapes = shapesIn(image);
  const all = boundsOf(shapes);
  for (const shape of shapes) if (isStray(shape, all)) paintRuns(image, shape.runs, 255);
  return image;
}

/** Recognition takes a framed text for a picture. */
const isFrame = (shape: Component, all: Rect): boolean =>
  (widthOf(shape) > 0.6 * widthOf(all) || heightOf(shape) > 0.8 * heightOf(all)) && densityOf(shape) < 0.25;

/** On an unwrapped rim, rings and the dots between phrases are lower than any letter. */
const isTrim = (shape: Component, all: Rect): boolean => heightOf(shape) < 0.22 * heightOf(all);

function uprightView(scan: Scan, onlyColour: boolean, area: Rect, degrees: number): OcrRequest {
  const [cos, sin] = [Math.cos((degrees * Math.PI) / 180), Math.sin((degrees * Math.PI) / 180)];
  const [width, height] = [widthOf(area), heightOf(area)];
  const image = resample(scan, onlyColour, width, height, (x, y) => [
    centreX(area) + (x - width / 2) * cos - (y - height / 2) * sin,
    centreY(area) + (x - width / 2) * sin + (y - height / 2) * cos,
  ]);
  return { image: wiped(image, isFrame), shape: "page" };
}

/** The rim as a line, clockwise from the angle `start`. Letters that face the centre come out upside down. */
function unwrapped(scan: Scan, onlyColour: boolean, area: Rect, start: number): Bitmap {
  const radius = (widthOf(area) + heightOf(area)) / 4;
  const middle = (radius * (RIM.inner + RIM.outer)) / 2;
  const image = resample(scan, onlyColour, 2 * Math.PI * middle, radius * (RIM.outer - RIM.inner), (x, y) => {
    const angle = start + x / middle;
    const share = RIM.outer - y / radius;
    return [
      centreX(area) + (share * widthOf(area) * Math.cos(angle)) / 2,
      centreY(area) + (share * heightOf(area) * Math.sin(angle)) / 2,
    ];
  });
  return wiped(image, isTrim);
}

/** The angle at which a rim that was unwrapped from angle 0 is barest, and can be cut without parting a word. */
function widestGapIn({ width, height, data }: Bitmap): number {
  const lap = width - 2 * MARGIN_IN_PIXELS;
  const light = new Float64Array(lap);
  for (let y = 0; y < height; y++) for (let x = 0; x < lap; x++) light[x] += data[y * width + MARGIN_IN_PIXELS + x];
  const reach = Math.round(GAP_REACH_IN_LAPS * lap);
  const lightRound = (x: number): number => {
    let sum = 0;
    for (let step = -reach; step <= reach; step++) sum += light[(x + step + lap) % lap] * (reach - Math.abs(step));
    return sum;
  };
  return (2 * Math.PI * (maxBy(light.keys(), lightRound) ?? 0)) / lap;
}

/** Each phrase of a rim, closely cut. */
function rimPhrases(scan: Scan, onlyColour: boolean, area: Rect): Bitmap[] {
  const rim = unwrapped(scan, onlyColour, area, widestGapIn(unwrapped(scan, onlyColour, area, 0)));
  const letters = shapesIn(rim);
  const phrases = touchingGroups(letters, MIN_PHRASE_GAP_IN_LETTERS * median(letters.map(heightOf))).map(boundsOf);
  return phrases
    .filter((phrase) => widthOf(phrase) > 1.5 * heightOf(phrase))
    .sort((a, b) => widthOf(b) - widthOf(a))
    .map((phrase) => cutOut(rim, padded(phrase, Math.min(MARGIN_IN_PIXELS, Math.round(heightOf(phrase) / 4)))));
}

/** A phrase faces out or in, and is the way up that reads better. */
async function readEitherWay(image: Bitmap, pixels: Pixels): Promise<OcrWord[]> {
  const upright = await pixels.recognise({ image, shape: "line" });
  const inverted = await pixels.recognise({ image: { ...image, data: image.data.toReversed() }, shape: "line" });
  const worthOf = (words: OcrWord[]): number => sumOf(words, ({ text, confidence }) => confidence * text.length);
  return worthOf(upright) >= worthOf(inverted) ? upright : inverted;
}

/** `area` is in the scan's points. Only words that were read with confidence are given. */
export async function readStamp(scan: Scan, area: Rect, measures: InkMeasures, pixels: Pixels): Promise<string> {
  const onlyColour = isColouredInk(measures);
  const lines: OcrWord[][] = [];
  if (isRound(measures)) {
    for (const phrase of rimPhrases(scan, onlyColour, area)) lines.push(await readEitherWay(phrase, pixels));
    const centre = padded(area, -0.19 * widthOf(area), -0.3 * heightOf(area));
    lines.push(await pixels.recognise(uprightView(scan, onlyColour, centre, 0)));
  } else {
    lines.push(await pixels.recognise(uprightView(scan, onlyColour, area, measures.tilt)));
  }
  return lines
    .map((words) => words.filter(({ text, confidence }) => confidence >= MIN_WORD_CONFIDENCE && isWordLike(text)))
    .filter((words) => words.some(({ text }) => text.length >= MIN_LONGEST_WORD))
    .map((words) => words.map(({ text }) => text).join(" "))
    .join("\n");
}
