import type { Matrix } from "../../geometry/matrix.ts";
import type { Bitmap } from "../../model/marks.ts";
import type { Size } from "../image/bitmap.ts";

/** One page of an image file. Its width and height are in pixels as stored. */
export interface Picture extends Size {
  /** In points, as displayed. */
  page: Size;
  /** From the unit square of the displayed page to the unit square of the stored pixels. */
  toStored: Matrix;
  /** More than its area where tiles reach past its edges. */
  storedPixels: number;
  bilevel: boolean;
  decode(): Bitmap;
}

/** By the Orientation tag of TIFF and Exif, from 1. */
const ORIENTATIONS: Matrix[] = [
  [1, 0, 0, 1, 0, 0],
  [-1, 0, 0, 1, 1, 0],
  [-1, 0, 0, -1, 1, 1],
  [1, 0, 0, -1, 0, 1],
  [0, 1, 1, 0, 0, 0],
  [0, -1, 1, 0, 0, 1],
  [0, -1, -1, 0, 1, 1],
  [0, 1, -1, 0, 1, 0],
];

const SCREEN_DPI = 96;
/** That of a sheet of office paper. */
const SHEET_SQUARE_INCHES = 93.5;

/** Cameras and screens state 72 or 96 dpi whatever they show, so such a picture is taken to be a sheet of paper. */
export function placement(size: Size, orientation = 1, dpi: number[] = []): Pick<Picture, "page" | "toStored"> {
  const assumed = Math.max(SCREEN_DPI, Math.sqrt((size.width * size.height) / SHEET_SQUARE_INCHES));
  const [across, down] = dpi[0] > SCREEN_DPI && dpi[1] >= SCREEN_DPI && dpi[0] < 4800 ? dpi : [assumed, assumed];
  const [width, height] = [(72 * size.width) / across, (72 * size.height) / down];
  const toStored = ORIENTATIONS[orientation - 1] ?? ORIENTATIONS[0];
  return { toStored, page: toStored[0] ? { width, height } : { width: height, height: width } };
}

/** Makes RGBA opaque in place, as it shows on white. */
export function onWhite({ width, height }: Size, data: Uint8Array): Bitmap {
  for (let at = 0; at < data.length; at += 4) {
    const alpha = data[at + 3];
    if (alpha === 255) continue;
    for (let i = at; i < at + 3; i++) data[i] = 255.5 - (alpha * (255 - data[i])) / 255;
    data[at + 3] = 255;
  }
  return { width, height, channels: 4, data };
}
