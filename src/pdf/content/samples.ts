/** What the pixels of an image say about the text under and on it. Those that need an image codec are not read. */
import { invert, type Matrix, transformRect } from "../../geometry/matrix.ts";
import type { Rect } from "../../geometry/rect.ts";
import { type AreaTest, type Colour, MIN_HIDING_OPACITY } from "../../model/marks.ts";
import { packedSample } from "../../model/packed-samples.ts";
import { unlessDamaged } from "../on-demand.ts";
import { type Dict, oncePerDict } from "../syntax/objects.ts";
import { decodeStream } from "../syntax/streams.ts";
import type { ColourSpace } from "./colour.ts";
import type { Sheet } from "./sheet.ts";

const MOST_SAMPLES = 40_000_000;
/** A mask is kept with at most this many cells along a side: about two points each, if it fills a page. */
const MOST_CELLS = 400;
/** Pixels of one colour pack at least this well, beyond a small overhead. No other picture is worth unpacking. */
const MIN_FLAT_PACKING = 200;
const PACKING_OVERHEAD_IN_BYTES = 128;

interface Samples {
  width: number;
  height: number;
  bytes: Uint8Array;
  rowBytes: number;
  bits: number;
  /** The highest value that a sample can have. */
  most: number;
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
  return { width, height, bytes, rowBytes, bits, most: (1 << bits) - 1 };
}

/** 1 for each cell of a mask in which every pixel is opaque. */
interface Cells {
  columns: number;
  rows: number;
  opaque: Uint8Array;
}

/** The cells in which every sample is from `low` to `high`. */
function cellsWithin({ width, height, bytes, rowBytes, bits }: Samples, low: number, high: number): Cells {
  const columns = Math.floor(Math.min(width, MOST_CELLS));
  const rows = Math.floor(Math.min(height, MOST_CELLS));
  const opaque = new Uint8Array(columns * rows).fill(1);
  const strikeOut = (row: number, y: number): void => {
    for (let column = 0, cell = row * columns; column < columns; column++, cell++) {
      for (let x = Math.floor((column * width) / columns); opaque[cell] && x * columns < (column + 1) * width; x++) {
        const sample = packedSample(bytes, y * rowBytes, x, bits);
        if (sample < low || sample > high) opaque[cell] = 0;
      }
    }
  };
  for (let row = 0; row < rows; row++) {
    const cells = opaque.subarray(row * columns, (row + 1) * columns);
    for (let y = Math.floor((row * height) / rows); y * rows < (row + 1) * height && cells.includes(1); y++)
      strikeOut(row, y);
  }
  return { columns, rows, opaque };
}

function cellsOf(mask: Dict, sheet: Sheet): Cells | undefined {
  const samples = samplesOf(sheet, mask, 1, 0);
  if (!samples) return undefined;
  const { most } = samples;
  const dense = Math.ceil(MIN_HIDING_OPACITY * most);
  // A stencil paints where it is 0, and a soft mask where it is 1, unless they are decoded the other way round.
  const paintsLow = (mask.get("ImageMask") === true) !== (mask.numbers("Decode")[0] === 1);
  const cells = paintsLow ? cellsWithin(samples, 0, most - dense) : cellsWithin(samples, dense, most);
  return cells.opaque.includes(1) ? cells : undefined;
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
  const { width, height, bytes, rowBytes, bits, most } = samples;
  const first = Array.from({ length: components }, (_, index) => packedSample(bytes, 0, index, bits));
  for (let row = 0; row < height; row++) {
    for (let index = 0; index < width * components; index++) {
      if (packedSample(bytes, row * rowBytes, index, bits) !== first[index % components]) return undefined;
    }
  }
  return toRgb(indexed ? first : first.map((sample) => sample / most), 0);
}
