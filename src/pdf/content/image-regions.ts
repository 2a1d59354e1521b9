/** Where an image is opaque, white or black. It is unpacked only if that turns out to matter to some text. */

import { invert, type Matrix, transformRect } from "../../geometry/matrix.ts";
import type { Rect } from "../../geometry/rect.ts";
import { toneOf } from "../../model/colours.ts";
import { type AreaTest, MIN_HIDING_OPACITY, type Tone, type ToneTest } from "../../model/marks.ts";
import { packedSample } from "../../model/packed-samples.ts";
import { type Dict, oncePerDict } from "../syntax/objects.ts";
import { type ColourSpace, DEVICE_GREY, DEVICE_RGB } from "./colour.ts";
import { colourOfPixel, maskSamplesOf, type Samples, samplesOf } from "./samples.ts";
import type { Sheet } from "./sheet.ts";

/** A region is kept with at most this many cells along a side: about two points each, if it fills a page. */
const MOST_CELLS = 400;
const EDGE_SLACK_IN_SIDES = 0.001;
/** A picture that is mostly blank packs at least this well. Others are not unpacked for the text that is on them. */
const MIN_BLANK_PACKING = 40;
const STEPS_PER_SAMPLE = 4;

/** 1 for each cell of an image whose pixels all belong to it. */
interface Region {
  cells: Uint8Array;
  columns: number;
  /** The size of the image in cells, of which the last may be cut off. */
  width: number;
  height: number;
}

type SampleTest = (sample: number, component: number) => boolean;

/** The region of the pixels whose samples all pass, or if `inverted`, of the other pixels. Undefined if it is empty. */
function regionOf(sheet: Sheet, samples: Samples, passes: SampleTest, inverted = false): Region | undefined {
  const { image, width, height, components, bytes, rowBytes, bits } = samples;
  sheet.exert(STEPS_PER_SAMPLE * width * height * components);
  const passing = new Uint8Array(components << bits).map((_, at) => +passes(at & samples.most, at >> bits));
  const [cellWidth, cellHeight] = [Math.ceil(width / MOST_CELLS), Math.ceil(height / MOST_CELLS)];
  const columns = Math.ceil(width / cellWidth);
  const cells = new Uint8Array(columns * Math.ceil(height / cellHeight)).fill(1);
  const strikeOut = (row: Uint8Array, rowStart: number): void => {
    for (let column = row.indexOf(1); column >= 0 && column < columns; column++) {
      const end = Math.min(width, (column + 1) * cellWidth);
      for (let x = column * cellWidth; row[column] && x < end; x++) {
        let all = 1;
        for (let i = 0; i < components; i++)
          all &= passing[(i << bits) + packedSample(bytes, rowStart, x * components + i, bits)];
        row[column] = inverted ? 1 - all : all;
      }
    }
  };
  for (let y = 0; y < height; y++) {
    const start = Math.floor(y / cellHeight) * columns;
    strikeOut(cells.subarray(start, start + columns), y * rowBytes);
  }
  if (!cells.includes(1)) return undefined;
  // It is kept for the other pages that show the image.
  image.store.spend(cells.length);
  return { cells, columns, width: width / cellWidth, height: height / cellHeight };
}

/** Whether the region of an image that is placed by `matrix` holds all of an area of the page. */
function holds(sheet: Sheet, region: Region | undefined, matrix: Matrix, area: Rect): boolean {
  const { left, top, right, bottom } = transformRect(invert(matrix), area);
  const isInside = region && Math.max(-left, -top, right - 1, bottom - 1) < EDGE_SLACK_IN_SIDES;
  sheet.exert(isInside ? ((right - left) * region.width + 1) * ((bottom - top) * region.height + 1) : 0);
  if (!isInside) return false;
  const { cells, columns, width, height } = region;
  // The first row of an image is at the top of the unit square, where y is 1.
  for (let row = Math.max(0, Math.floor((1 - bottom) * height)); row < Math.min(1 - top, 1) * height; row++) {
    for (let column = Math.max(0, Math.floor(left * width)); column < Math.min(right, 1) * width; column++) {
      if (!cells[row * columns + column]) return false;
    }
  }
  return true;
}

const WHOLE_IMAGE: Region = { cells: Uint8Array.of(1), columns: 1, width: 1, height: 1 };

/** Where a tilted image lies. */
export function outlineTest(sheet: Sheet, matrix: Matrix): AreaTest {
  return (area: Rect): boolean => holds(sheet, WHOLE_IMAGE, matrix, area);
}

const opaqueRegionOf = oncePerDict((mask: Dict, sheet: Sheet): Region | undefined => {
  const samples = maskSamplesOf(sheet, mask);
  if (!samples) return undefined;
  const { most } = samples;
  // A stencil paints where it is 0, and a soft mask where it is 1, unless they are decoded the other way round.
  const paintsLow = (mask.get("ImageMask") === true) !== (mask.numbers("Decode")[0] === 1);
  return regionOf(sheet, samples, (sample) => (paintsLow ? most - sample : sample) >= MIN_HIDING_OPACITY * most);
});

/** Where a mask is opaque. */
export function maskTest(sheet: Sheet, mask: Dict, matrix: Matrix): AreaTest {
  return (area: Rect): boolean => holds(sheet, opaqueRegionOf(mask, sheet), matrix, area);
}

const unkeyedRegionOf = oncePerDict((image: Dict, sheet: Sheet, { components }: ColourSpace): Region | undefined => {
  const ranges = image.numbers("Mask");
  const samples = ranges.length === 2 * components ? samplesOf(sheet, image, components, 0) : undefined;
  return (
    samples && regionOf(sheet, samples, (sample, i) => sample >= ranges[2 * i] && sample <= ranges[2 * i + 1], true)
  );
});

/** Where a picture is opaque whose mask is a range of colours. */
export function colourKeyTest(sheet: Sheet, image: Dict, space: ColourSpace, matrix: Matrix): AreaTest {
  return (area: Rect): boolean => holds(sheet, unkeyedRegionOf(image, sheet, space), matrix, area);
}

function toneRegionOf(tone: Tone, image: Dict, sheet: Sheet, space: ColourSpace): Region | undefined {
  const isReadable = (space.components === 1 || space === DEVICE_RGB) && !image.numbers("Decode")[0];
  const samples = isReadable ? samplesOf(sheet, image, space.components, MIN_BLANK_PACKING) : undefined;
  // Red, green and blue are each high in white and low in black, just as grey is.
  const channel = space === DEVICE_RGB ? DEVICE_GREY : space;
  return (
    samples && regionOf(sheet, samples, (sample) => toneOf(colourOfPixel(channel, [sample], samples.most)) === tone)
  );
}

const TONE_REGIONS = {
  white: oncePerDict((image: Dict, sheet: Sheet, space: ColourSpace) => toneRegionOf("white", image, sheet, space)),
  black: oncePerDict((image: Dict, sheet: Sheet, space: ColourSpace) => toneRegionOf("black", image, sheet, space)),
};

/** Where a picture is white, and where it is black. */
export function toneTest(sheet: Sheet, image: Dict, space: ColourSpace, matrix: Matrix): ToneTest {
  return (area: Rect, tone: Tone): boolean => holds(sheet, TONE_REGIONS[tone](image, sheet, space), matrix, area);
}
