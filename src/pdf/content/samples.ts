/** What the pixels of an image say about the text under and on it. Those that need an image codec are not read. */
import { invert, type Matrix, transformRect } from "../../geometry/matrix.ts";
import type { Rect } from "../../geometry/rect.ts";
import type { AreaTest, Colour } from "../../model/marks.ts";
import { unlessDamaged } from "../on-demand.ts";
import { type Dict, oncePerDict } from "../syntax/objects.ts";
import { decodeStream } from "../syntax/streams.ts";
import type { ColourSpace } from "./colour.ts";
import type { Sheet } from "./sheet.ts";

const MOST_SAMPLES = 40_000_000;
/** A mask is kept with at most this many cells along a side: about two points each, if it fills a page. */
const MOST_CELLS = 400;
const MIN_HIDING_ALPHA = 0.97;
/** Pixels of one colour pack at least this well, beyond a small overhead. No other picture is worth unpacking. */
const MIN_FLAT_PACKING = 200;
const PACKING_OVERHEAD_IN_BYTES = 128;

interface Samples {
  width: number;
  height: number;
  /** The highest value that a sample can have. */
  most: number;
  at(row: number, index: number): number;
}

/** What it unpacks counts towards the page, so that many small images cannot each swell to the limit. */
function samplesOf(sheet: Sheet, image: Dict, components: number, minPacking: number): Samples | undefined {
  const [width, height] = [image.number("Width") ?? 0, image.number("Height") ?? 0];
  const bits = image.number("BitsPerComponent") ?? 1;
  const rowBytes = Math.ceil((width * components * bits) / 8);
  const storedBytes = (image.stored?.length ?? 0) - PACKING_OVERHEAD_IN_BYTES;
  const fits = width >= 1 && height >= 1 && width * height * components <= MOST_SAMPLES && [1, 2, 4, 8].includes(bits);
  if (!fits || storedBytes * minPacking > rowBytes * height) return undefined;
  const bytes = unlessDamaged(() => decodeStream(image))?.bytes;
  sheet.spend(bytes?.length ?? 0);
  if (!bytes || bytes.length < rowBytes * height) return undefined;
  const most = (1 << bits) - 1;
  const at = (row: number, index: number): number =>
    (bytes[row * rowBytes + ((index * bits) >> 3)] >> (8 - bits - ((index * bits) & 7))) & most;
  return { width, height, most, at };
}

/** 1 for each cell of a mask in which every pixel is opaque. */
interface Cells {
  columns: number;
  rows: number;
  opaque: Uint8Array;
}

function cellsOf(mask: Dict, sheet: Sheet): Cells | undefined {
  const samples = samplesOf(sheet, mask, 1, 0);
  if (!samples) return undefined;
  const { width, height, most, at } = samples;
  // A stencil paints where it is 0, and a soft mask where it is 1, unless they are decoded the other way round.
  const paintsLow = (mask.get("ImageMask") === true) !== (mask.numbers("Decode")[0] === 1);
  const [columns, rows] = [Math.min(width, MOST_CELLS), Math.min(height, MOST_CELLS)].map(Math.floor);
  const isOpaque = (column: number, row: number): boolean => {
    for (let y = Math.floor((row * height) / rows); y < ((row + 1) * height) / rows; y++) {
      for (let x = Math.floor((column * width) / columns); x < ((column + 1) * width) / columns; x++) {
        if ((paintsLow ? most - at(y, x) : at(y, x)) < MIN_HIDING_ALPHA * most) return false;
      }
    }
    return true;
  };
  const opaque = new Uint8Array(columns * rows).map((_, cell) => +isOpaque(cell % columns, Math.floor(cell / columns)));
  return opaque.includes(1) ? { columns, rows, opaque } : undefined;
}

const knownCellsOf = oncePerDict(cellsOf);

/** Where a mask that is placed by `matrix` is opaque. It is unpacked only if text turns out to lie under it. */
export function maskTest(sheet: Sheet, mask: Dict, matrix: Matrix): AreaTest {
  const toUnitSquare = invert(matrix);
  return (area: Rect): boolean => {
    const cells = knownCellsOf(mask, sheet);
    const { left, top, right, bottom } = transformRect(toUnitSquare, area);
    if (!cells || !(left > -0.001 && top > -0.001 && right < 1.001 && bottom < 1.001)) return false;
    const { columns, rows, opaque } = cells;
    // The first row of an image is at the top of the unit square, where y is 1.
    for (let row = Math.max(0, Math.floor((1 - bottom) * rows)); row < Math.min(1 - top, 1) * rows; row++) {
      for (let column = Math.max(0, Math.floor(left * columns)); column < Math.min(right, 1) * columns; column++) {
        if (!opaque[row * columns + column]) return false;
      }
    }
    return true;
  };
}

export const flatColourOf = oncePerDict(onlyColourOf);

function onlyColourOf(image: Dict, sheet: Sheet, { components, indexed, toRgb }: ColourSpace): Colour | undefined {
  const samples = components ? samplesOf(sheet, image, components, MIN_FLAT_PACKING) : undefined;
  if (!samples || image.numbers("Decode")[0]) return undefined;
  const { width, height, most, at } = samples;
  const first = Array.from({ length: components }, (_, index) => at(0, index));
  for (let row = 0; row < height; row++) {
    for (let index = 0; index < width * components; index++) {
      if (at(row, index) !== first[index % components]) return undefined;
    }
  }
  return toRgb(indexed ? first : first.map((sample) => sample / most), 0);
}
