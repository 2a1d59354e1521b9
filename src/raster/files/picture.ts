import type { Matrix } from "../../geometry/matrix.ts";
import type { Bitmap } from "../../model/marks.ts";
import type { Size } from "../image/bitmap.ts";

/** One page of an image file. Its width and height are in pixels as stored. */
export interface Picture extends Size {
  /** In points, as displayed. */
  page: Size;
  /** From the unit square of the displayed page to the unit square of the stored pixels. */
  toStored: Matrix;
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

/** Grey or RGB samples, with or without alpha, as opaque RGBA on white. `full` is the highest sample. */
export function onWhite({ width, height }: Size, samples: ArrayLike<number>, channels: number, full = 255): Bitmap {
  const data = new Uint8Array(4 * width * height).fill(255);
  const step = channels > 2 ? 1 : 0;
  for (let from = 0, to = 0; to < data.length; from += channels, to += 4) {
    const cover = channels % 2 ? 1 : samples[from + channels - 1] / full;
    for (let i = 0; i < 3; i++) data[to + i] = 255.5 - (255 * cover * (full - samples[from + i * step])) / full;
  }
  return { width, height, channels: 4, data };
}
