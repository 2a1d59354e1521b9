/** The pixels of an image, where no image codec is needed for them. */
import type { Colour } from "../../model/marks.ts";
import { packedSample } from "../../model/packed-samples.ts";
import { unlessDamaged } from "../on-demand.ts";
import { BLOCK_SIDE, blockMeansOf } from "../syntax/jpeg-means.ts";
import { type Dict, oncePerDict } from "../syntax/objects.ts";
import { decodeStream, filtersOf } from "../syntax/streams.ts";
import type { ColourSpace } from "./colour.ts";
import type { Sheet } from "./sheet.ts";

const MOST_SAMPLES = 40_000_000;
/** Pixels of one colour pack at least this well, beyond a small overhead. No other picture is worth unpacking. */
const MIN_FLAT_PACKING = 200;
const PACKING_OVERHEAD_IN_BYTES = 128;

export interface Samples {
  image: Dict;
  /** They have fractions where a sample stands for a block of pixels, and the last block is not whole. */
  width: number;
  height: number;
  components: number;
  bytes: Uint8Array | Uint8ClampedArray;
  rowBytes: number;
  bits: number;
  /** The highest value that a sample can have. */
  most: number;
}

/** What it unpacks counts towards the page, so that many small images cannot each swell to the limit. */
export function samplesOf(sheet: Sheet, image: Dict, components: number, minPacking: number): Samples | undefined {
  const [width, height] = [Math.floor(image.number("Width") ?? 0), Math.floor(image.number("Height") ?? 0)];
  const bits = image.number("BitsPerComponent") ?? 1;
  const rowBytes = Math.ceil((width * components * bits) / 8);
  const storedBytes = (image.stored?.length ?? 0) - PACKING_OVERHEAD_IN_BYTES;
  const count = width * height * components;
  const fits = width >= 1 && count >= 1 && count <= MOST_SAMPLES && [1, 2, 4, 8].includes(bits);
  if (!fits || storedBytes * minPacking > rowBytes * height) return undefined;
  const bytes = unlessDamaged(() => decodeStream(image))?.bytes;
  sheet.spend(bytes?.length ?? 0);
  if (!bytes || bytes.length < rowBytes * height) return undefined;
  return { image, width, height, components, bytes, rowBytes, bits, most: (1 << bits) - 1 };
}

/** The samples of a mask. Of a JPEG, they are the means of its blocks. */
export function maskSamplesOf(sheet: Sheet, mask: Dict): Samples | undefined {
  const filters = filtersOf(mask);
  if (filters.at(-1) !== "DCTDecode") return samplesOf(sheet, mask, 1, 0);
  const blocks = unlessDamaged(() => {
    const { bytes } = decodeStream(mask, filters.slice(0, -1));
    sheet.spend(bytes.length);
    return blockMeansOf(bytes, MOST_SAMPLES / BLOCK_SIDE ** 2);
  });
  if (!blocks) return undefined;
  const [width, height] = [blocks.width / BLOCK_SIDE, blocks.height / BLOCK_SIDE];
  return {
    image: mask,
    width,
    height,
    components: 1,
    bytes: blocks.means,
    rowBytes: Math.ceil(width),
    bits: 8,
    most: 255,
  };
}

/** The colour of a pixel with these samples, each from 0 to `most`. */
export const colourOfPixel = ({ indexed, toRgb }: ColourSpace, pixel: number[], most: number): Colour =>
  toRgb(indexed ? pixel : pixel.map((sample) => sample / most), 0);

export const flatColourOf = oncePerDict(onlyColourOf);

function onlyColourOf(image: Dict, sheet: Sheet, space: ColourSpace): Colour | undefined {
  const samples = samplesOf(sheet, image, space.components, MIN_FLAT_PACKING);
  if (!samples || image.numbers("Decode")[0]) return undefined;
  const { width, height, components, bytes, rowBytes, bits, most } = samples;
  const first = Array.from({ length: components }, (_, index) => packedSample(bytes, 0, index, bits));
  for (let row = 0; row < height; row++) {
    for (let index = 0; index < width * components; index++) {
      if (packedSample(bytes, row * rowBytes, index, bits) !== first[index % components]) return undefined;
    }
  }
  return colourOfPixel(space, first, most);
}
