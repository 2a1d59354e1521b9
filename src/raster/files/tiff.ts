import UTIF, { type IFD } from "utif2";
import { GridwrightError } from "../../model/errors.ts";
import type { Bitmap } from "../../model/marks.ts";
import { mapLevels, type Size } from "../image/bitmap.ts";
import { onWhite, type Picture, placement } from "./picture.ts";
import {
  FAX_COMPRESSIONS,
  firstOf,
  JPEG_COMPRESSIONS,
  piecesOf,
  type Samples,
  samplesOf,
  valuesOf,
} from "./tiff-samples.ts";

/** The others are none, LZW, Deflate and PackBits. */
const COMPRESSIONS = [...FAX_COMPRESSIONS, ...JPEG_COMPRESSIONS, 1, 5, 8, 32946, 32773];
const DEPTHS = [1, 2, 4, 8, 16];
const [WHITE_IS_ZERO, BLACK_IS_ZERO, RGB, PALETTE, CMYK] = [0, 1, 2, 3, 5];
const MAX_SAMPLES_PER_PIXEL = 8;
const BIG_TIFF = 0x2b;
const CENTIMETRES = 3;

function refuse(what: string): never {
  throw new GridwrightError("unsupported", `a TIFF with ${what} is not supported; save it as PNG or PDF`);
}

const isJpeg = (directory: IFD): boolean => JPEG_COMPRESSIONS.includes(firstOf(directory, "compression"));
const colourModelOf = (directory: IFD): number => (isJpeg(directory) ? RGB : firstOf(directory, "colourModel"));

/** The decoder gives a blank page for what it does not know, which must not pass for an empty one. */
function checkReadable(directory: IFD): void {
  if (!COMPRESSIONS.includes(firstOf(directory, "compression", 1))) refuse("this compression");
  if (![WHITE_IS_ZERO, BLACK_IS_ZERO, RGB, PALETTE, CMYK].includes(colourModelOf(directory))) {
    refuse("Lab, YCbCr or raw colour");
  }
  if (isJpeg(directory) && firstOf(directory, "colourModel") === CMYK) refuse("CMYK in JPEG compression");
  if (!DEPTHS.includes(firstOf(directory, "bitsPerSample", 1))) refuse("this bit depth");
  if (firstOf(directory, "samplesPerPixel") > MAX_SAMPLES_PER_PIXEL) refuse("so many channels");
}

function pixelsOf(directory: IFD, size: Size, { data, channels }: Samples): Bitmap {
  const model = colourModelOf(directory);
  const scale = 255 / (2 ** Math.min(8, firstOf(directory, "bitsPerSample", 1)) - 1);
  const greyOf = (sample: number): number => (model === WHITE_IS_ZERO ? 255 - scale * sample : scale * sample);
  if (channels === 1 && model !== PALETTE) return mapLevels({ ...size, channels, data }, greyOf);
  const palette = valuesOf(directory, "palette");
  const colourOf = (at: number, primary: number): number => {
    if (model === RGB) return scale * data[at + primary];
    if (model === CMYK) return ((255 - scale * data[at + primary]) * (255 - scale * data[at + 3])) / 255;
    return model === PALETTE ? palette[(primary * palette.length) / 3 + data[at]] >> 8 : greyOf(data[at]);
  };
  const alphaAt = model === CMYK ? 4 : model === RGB ? 3 : 1;
  const hasAlpha = channels > alphaAt && firstOf(directory, "extraSamples") > 0;
  const rgba = new Uint8Array(4 * size.width * size.height);
  for (let from = 0, to = 0; from < data.length; from += channels) {
    for (let primary = 0; primary < 3; primary++) rgba[to++] = colourOf(from, primary);
    rgba[to++] = hasAlpha ? scale * data[from + alphaAt] : 255;
  }
  return onWhite(size, rgba);
}

export function picturesOf(bytes: Uint8Array): Picture[] {
  if (bytes.subarray(2, 4).includes(BIG_TIFF)) refuse("64-bit offsets (BigTIFF)");
  const file = new Uint8Array(bytes);
  const isThumbnail = (directory: IFD): boolean => (firstOf(directory, "subfileType") & 1) === 1;
  return UTIF.decode(file.buffer)
    .filter((directory) => !isThumbnail(directory))
    .map((directory) => {
      checkReadable(directory);
      const size = { width: firstOf(directory, "width"), height: firstOf(directory, "height") };
      const pieces = piecesOf(directory, size, file.length);
      const unitsPerInch = firstOf(directory, "resolutionUnit") === CENTIMETRES ? 2.54 : 1;
      const dpi = (["xResolution", "yResolution"] as const).map((tag) => firstOf(directory, tag) * unitsPerInch);
      return {
        ...size,
        ...placement(size, firstOf(directory, "orientation", 1), dpi),
        storedPixels: pieces.reduce((sum, piece) => (piece.plane ? sum : sum + piece.width * piece.height), 0),
        bilevel: firstOf(directory, "bitsPerSample", 1) === 1,
        decode: () => pixelsOf(directory, size, samplesOf(file, directory, size, pieces)),
      };
    });
}
