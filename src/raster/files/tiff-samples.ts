/**
 * The samples of one page of a TIFF. The library is sound only for whole pixels in strips, so each strip or tile of
 * each plane is given to it as a picture of its own.
 */
import UTIF, { type IFD } from "utif2";
import { GridwrightError } from "../../model/errors.ts";
import { packedSample } from "../../model/packed-samples.ts";
import type { Size } from "../image/bitmap.ts";

const TAGS = {
  subfileType: 254,
  width: 256,
  height: 257,
  bitsPerSample: 258,
  compression: 259,
  colourModel: 262,
  fillOrder: 266,
  stripOffsets: 273,
  orientation: 274,
  samplesPerPixel: 277,
  rowsPerStrip: 278,
  stripLengths: 279,
  xResolution: 282,
  yResolution: 283,
  planarConfiguration: 284,
  resolutionUnit: 296,
  palette: 320,
  tileWidth: 322,
  tileHeight: 323,
  tileOffsets: 324,
  tileLengths: 325,
  extraSamples: 338,
};

type Tag = keyof typeof TAGS;

export function valuesOf(directory: IFD, tag: Tag): number[] {
  const values = (directory[`t${TAGS[tag]}`] ?? []) as ArrayLike<number | number[]>;
  return Array.from(values, (value) => (typeof value === "number" ? value : value[0] / value[1]));
}

export const firstOf = (directory: IFD, tag: Tag, otherwise = 0): number => valuesOf(directory, tag)[0] ?? otherwise;

function withTags(directory: IFD, tags: Partial<Record<Tag, number[] | undefined>>): IFD {
  const entries = Object.entries(tags).map(([tag, values]) => [`t${TAGS[tag as Tag]}`, values]);
  return { ...directory, ...Object.fromEntries(entries) };
}

export const FAX_COMPRESSIONS = [2, 3, 4];
const OLD_JPEG = 6;
export const JPEG_COMPRESSIONS = [OLD_JPEG, 7];
const SEPARATE_PLANES = 2;
const LOWEST_BIT_FIRST = 2;

/** Strips or a tile. A tile may reach past the page. */
export interface Piece extends Size {
  left: number;
  top: number;
  plane: number;
  offsets: number[];
  lengths: number[];
}

const planeCountOf = (directory: IFD): number =>
  firstOf(directory, "planarConfiguration") === SEPARATE_PLANES ? firstOf(directory, "samplesPerPixel", 1) : 1;

export function piecesOf(directory: IFD, page: Size, fileLength: number): Piece[] {
  const isTiled = firstOf(directory, "tileWidth") > 0;
  const offsets = valuesOf(directory, isTiled ? "tileOffsets" : "stripOffsets");
  const lengths = valuesOf(directory, isTiled ? "tileLengths" : "stripLengths");
  const width = firstOf(directory, "tileWidth") || page.width;
  const rows = firstOf(directory, isTiled ? "tileHeight" : "rowsPerStrip") || page.height;
  const across = Math.ceil(page.width / width);
  const inPlane = across * Math.ceil(page.height / rows);
  const count = inPlane * planeCountOf(directory);
  if (offsets.length < count || offsets.some((offset, index) => offset + (lengths[index] ?? 0) > fileLength)) {
    throw new GridwrightError("damaged", "the TIFF file is cut short");
  }
  // These strips continue one another.
  if (firstOf(directory, "compression") === OLD_JPEG) return [{ ...page, left: 0, top: 0, plane: 0, offsets, lengths }];
  return offsets.slice(0, count).map((offset, index) => {
    const top = Math.floor((index % inPlane) / across) * rows;
    return {
      left: (index % across) * width,
      top,
      width,
      height: isTiled ? rows : Math.min(rows, page.height - top),
      plane: Math.floor(index / inPlane),
      offsets: [offset],
      lengths: [lengths[index] ?? fileLength - offset],
    };
  });
}

/** One byte for each sample, those of a pixel together. Sixteen bits are cut to eight; fewer stay as they are. */
export interface Samples {
  data: Uint8Array;
  channels: number;
}

const REVERSED_BITS = Uint8Array.from({ length: 256 }, (_, byte) =>
  Number.parseInt([...byte.toString(2).padStart(8, "0")].reverse().join(""), 2),
);

export function samplesOf(file: Uint8Array<ArrayBuffer>, directory: IFD, page: Size, pieces: Piece[]): Samples {
  const compression = firstOf(directory, "compression", 1);
  const bits = firstOf(directory, "bitsPerSample", 1);
  const planes = planeCountOf(directory);
  // Whatever a JPEG holds is decoded to RGB.
  const isJpeg = JPEG_COMPRESSIONS.includes(compression);
  const decoded = isJpeg ? 3 : firstOf(directory, "samplesPerPixel", 1) / planes;
  const used = planes > 1 ? 1 : decoded;
  const channels = used * planes;
  const isReversed =
    firstOf(directory, "fillOrder") === LOWEST_BIT_FIRST && !isJpeg && !FAX_COMPRESSIONS.includes(compression);
  const { buffer } = isReversed ? file.map((byte, at) => (at < 2 ? byte : REVERSED_BITS[byte])) : file;
  const data = new Uint8Array(page.width * page.height * channels);
  for (const piece of pieces) {
    const alone = withTags(directory, {
      width: [piece.width],
      height: [piece.height],
      samplesPerPixel: [decoded],
      stripOffsets: piece.offsets,
      stripLengths: piece.lengths,
      tileWidth: undefined,
      planarConfiguration: undefined,
      ...(piece.offsets.length === 1 && { rowsPerStrip: [piece.height] }),
    });
    UTIF.decodeImage(buffer, alone);
    const packed = alone.data;
    const rowBytes = Math.ceil((piece.width * decoded * bits) / 8);
    const columns = Math.min(piece.width, page.width - piece.left);
    for (let y = 0; y < Math.min(piece.height, page.height - piece.top); y++) {
      for (let channel = 0; channel < used; channel++) {
        let to = ((piece.top + y) * page.width + piece.left) * channels + piece.plane + channel;
        for (let x = 0, index = channel; x < columns; x++, index += decoded, to += channels) {
          data[to] =
            bits === 16 ? packed[y * rowBytes + 2 * index + 1] : packedSample(packed, y * rowBytes, index, bits);
        }
      }
    }
  }
  return { data, channels };
}
