import UTIF, { type IFD } from "utif2";
import { GridwrightError } from "../../model/errors.ts";
import { onWhite, type Picture, placement } from "./picture.ts";

const TAGS = {
  subfileType: 254,
  width: 256,
  height: 257,
  bitsPerSample: 258,
  compression: 259,
  colourModel: 262,
  stripOffsets: 273,
  orientation: 274,
  samplesPerPixel: 277,
  stripLengths: 279,
  xResolution: 282,
  yResolution: 283,
  planarConfiguration: 284,
  resolutionUnit: 296,
  tileWidth: 322,
};

/** None, CCITT, LZW, JPEG, Deflate and PackBits. */
const COMPRESSIONS = [1, 2, 3, 4, 5, 6, 7, 8, 32773, 32946];
/** The bits to a sample that the decoder knows for grey either way round, RGB, palette and YCbCr. */
const DEPTHS_BY_COLOUR_MODEL: Record<number, number[]> = {
  0: [1, 4, 8],
  1: [1, 2, 8, 16],
  2: [8, 16],
  3: [1, 2, 4, 8],
  6: [8],
};
const JPEG = 7;
const AS_RGB = {
  [`t${TAGS.colourModel}`]: [2],
  [`t${TAGS.samplesPerPixel}`]: [3],
  [`t${TAGS.bitsPerSample}`]: [8, 8, 8],
};
const CENTIMETRES = 3;

function valuesOf(directory: IFD, name: keyof typeof TAGS): number[] {
  const values = (directory[`t${TAGS[name]}`] ?? []) as ArrayLike<number | number[]>;
  return Array.from(values, (value) => (typeof value === "number" ? value : value[0] / value[1]));
}

/** The decoder gives a blank page for what it does not know, which must not pass for an empty one. */
function checkReadable(directory: IFD, fileLength: number): void {
  const tag = (name: keyof typeof TAGS): number | undefined => valuesOf(directory, name)[0];
  const depths: number[] | undefined = DEPTHS_BY_COLOUR_MODEL[tag("colourModel") ?? 0];
  const unsupported = Object.entries({
    "this compression": !COMPRESSIONS.includes(tag("compression") ?? 1),
    "CMYK or Lab colour": !depths,
    "this bit depth": !depths?.includes(tag("bitsPerSample") ?? 1),
    "separate colour planes": tag("planarConfiguration") === 2,
    tiles: tag("tileWidth") !== undefined,
  }).find(([, applies]) => applies);
  if (unsupported) {
    throw new GridwrightError("unsupported", `a TIFF with ${unsupported[0]} is not supported; save it as PNG or PDF`);
  }
  const [offsets, lengths] = [valuesOf(directory, "stripOffsets"), valuesOf(directory, "stripLengths")];
  if (!offsets.length || offsets.some((offset, index) => offset + (lengths[index] ?? 0) > fileLength)) {
    throw new GridwrightError("damaged", "the TIFF file is cut short");
  }
}

export function picturesOf(bytes: Uint8Array): Picture[] {
  const file = new Uint8Array(bytes).buffer;
  const isThumbnail = (directory: IFD): boolean => (valuesOf(directory, "subfileType")[0] & 1) === 1;
  return UTIF.decode(file)
    .filter((directory) => !isThumbnail(directory))
    .map((directory) => {
      checkReadable(directory, bytes.length);
      const tag = (name: keyof typeof TAGS): number => valuesOf(directory, name)[0];
      const size = { width: tag("width"), height: tag("height") };
      const unitsPerInch = tag("resolutionUnit") === CENTIMETRES ? 2.54 : 1;
      return {
        ...size,
        ...placement(size, tag("orientation"), [tag("xResolution") * unitsPerInch, tag("yResolution") * unitsPerInch]),
        bilevel: (tag("bitsPerSample") ?? 1) === 1,
        decode() {
          // The decoder leaves the pixels on the directory that it is given, and makes RGB of any JPEG.
          const isGreyJpeg = tag("compression") === JPEG && tag("colourModel") === 1;
          const decoded = { ...directory, ...(isGreyJpeg && AS_RGB) };
          UTIF.decodeImage(file, decoded);
          return onWhite(size, UTIF.toRGBA8(decoded), 4);
        },
      };
    });
}
