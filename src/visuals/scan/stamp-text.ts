/** Reads a stamp's words: turned upright, and unwrapped from the rim of a round one. */
import { boundsOf, centreX, centreY, heightOf, padded, type Rect, widthOf } from "../../geometry/rect.ts";
import type { Bitmap, Scan } from "../../model/marks.ts";
import type { OcrRequest, OcrWord } from "../../model/ocr.ts";
import { blankBitmap, mapLevels } from "../../raster/image/bitmap.ts";
import { componentsOf, paintRuns } from "../../raster/image/components.ts";
import type { Pixels } from "../../raster/pixels.ts";
import type { InkMeasures } from "./measure.ts";
import { isColoured } from "./sheet.ts";

const MIN_WORD_CONFIDENCE = 0.7;
export const MIN_RING = 0.7;
/** A line of only shorter words is noise. */
const MIN_LONGEST_WORD = 4;
const PIXELS_PER_POINT = 4;
const MARGIN_IN_PIXELS = 12;
/** In radii: the band that holds a rim's letters. */
const RIM = { inner: 0.62, outer: 0.93 };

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

function uprightView(scan: Scan, onlyColour: boolean, area: Rect, degrees: number): OcrRequest {
  const [cos, sin] = [Math.cos((degrees * Math.PI) / 180), Math.sin((degrees * Math.PI) / 180)];
  const [width, height] = [widthOf(area), heightOf(area)];
  const image = resample(scan, onlyColour, width, height, (x, y) => [
    centreX(area) + (x - width / 2) * cos - (y - height / 2) * sin,
    centreY(area) + (x - width / 2) * sin + (y - height / 2) * cos,
  ]);
  return { image, shape: "page" };
}

/** The rim as a line: clockwise from the bottom with letters facing out, or back from the top with them facing in. */
function rimView(scan: Scan, onlyColour: boolean, area: Rect, facesOut: boolean): OcrRequest {
  const radius = (widthOf(area) + heightOf(area)) / 4;
  const middle = (radius * (RIM.inner + RIM.outer)) / 2;
  const image = resample(scan, onlyColour, 2 * Math.PI * middle, radius * (RIM.outer - RIM.inner), (x, y) => {
    const angle = facesOut ? x / middle + Math.PI / 2 : -x / middle - Math.PI / 2;
    const share = facesOut ? RIM.outer - y / radius : RIM.inner + y / radius;
    return [
      centreX(area) + (share * widthOf(area) * Math.cos(angle)) / 2,
      centreY(area) + (share * heightOf(area) * Math.sin(angle)) / 2,
    ];
  });
  return { image, shape: "line" };
}

/** Both views of a rim show all of it, one of them upside down. Each stretch goes to the view that read it better. */
function withoutUpsideDown(words: OcrWord[], opposite: OcrWord[], imageWidth: number): OcrWord[] {
  const lap = imageWidth - 2 * MARGIN_IN_PIXELS;
  const worth = ({ text, confidence }: OcrWord): number => confidence * Math.min(4, text.length);
  return words.filter((word) => {
    const x = MARGIN_IN_PIXELS + ((1.5 * lap - (centreX(word) - MARGIN_IN_PIXELS)) % lap);
    return !opposite.some(
      (other) => Math.abs(centreX(other) - x) < (widthOf(other) + widthOf(word)) / 2 && worth(other) > worth(word),
    );
  });
}

/** `area` is in the scan's points. Only words that were read with confidence are given. */
export async function readStamp(
  scan: Scan,
  area: Rect,
  { ring, tilt, colouredInk }: InkMeasures,
  pixels: Pixels,
): Promise<string> {
  const onlyColour = colouredInk > 0.6;
  const read = async (view: OcrRequest): Promise<OcrWord[]> =>
    (await pixels.recognise(view)).filter(
      ({ text, confidence }) => confidence >= MIN_WORD_CONFIDENCE && /[\p{L}\d]{2}/u.test(text),
    );
  const lines: OcrWord[][] = [];
  if (ring >= MIN_RING) {
    const outward = rimView(scan, onlyColour, area, true);
    const [top, bottom] = [await read(outward), await read(rimView(scan, onlyColour, area, false))];
    lines.push(
      withoutUpsideDown(top, bottom, outward.image.width),
      withoutUpsideDown(bottom, top, outward.image.width),
    );
    lines.push(
      await read(uprightView(scan, onlyColour, padded(area, -0.19 * widthOf(area), -0.3 * heightOf(area)), 0)),
    );
  } else {
    lines.push(await read(withoutFrame(uprightView(scan, onlyColour, area, tilt))));
  }
  return lines
    .filter((words) => words.some(({ text }) => text.length >= MIN_LONGEST_WORD))
    .map((words) => words.map(({ text }) => text).join(" "))
    .join("\n");
}

/** Recognition takes a framed text for a picture, so large hollow shapes are wiped. */
function withoutFrame(view: OcrRequest): OcrRequest {
  const { image } = view;
  const components = componentsOf(mapLevels(image, (level) => Number(level < 160)));
  const bounds = boundsOf(components);
  for (const component of components) {
    const isFrame = widthOf(component) > 0.6 * widthOf(bounds) || heightOf(component) > 0.8 * heightOf(bounds);
    if (isFrame && component.pixels < 0.25 * widthOf(component) * heightOf(component))
      paintRuns(image, component.runs, 255);
  }
  return view;
}
