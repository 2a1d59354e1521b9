/**
 * A page's picture, as a PNG with a fixed palette. Crops must have the same bytes everywhere, so they are encoded in
 * JavaScript; at that pace whole pages would be half of the work of `inspect`. These use the platform's own zlib.
 */
import crc32 from "crc-32";
import { strFromU8, strToU8 } from "fflate";
import type { Bitmap } from "../model/marks.ts";
import { joinBytes } from "../platform/join-bytes.ts";

const GREYS = 16;
const TINTS = 6;
const WHITE = -1;

const level = (step: number, steps: number): number => Math.round((255 * step) / (steps - 1));
const stepsOf = (steps: number): Uint8Array =>
  Uint8Array.from({ length: 256 }, (_, value) => Math.round((value * (steps - 1)) / 255));

const GREY_STEPS = stepsOf(GREYS);
const TINT_STEPS = stepsOf(TINTS);

const PALETTE = [
  ...Array.from({ length: GREYS }, (_, step) => [step, step, step].map((one) => level(one, GREYS))),
  ...Array.from({ length: TINTS ** 3 }, (_, i) =>
    [TINTS ** 2, TINTS, 1].map((unit) => level(Math.floor(i / unit) % TINTS, TINTS)),
  ),
];

const PNG_SIGNATURE = strToU8("\x89PNG\r\n\x1a\n", true);
/** Eight bits to a pixel, from a palette, with the standard compression and filters and no interlacing. */
const PNG_KIND = Uint8Array.of(8, 3, 0, 0, 0);

function paletteIndex(red: number, green: number, blue: number): number {
  const tint = (TINT_STEPS[red] * TINTS + TINT_STEPS[green]) * TINTS + TINT_STEPS[blue];
  // A pale fill would turn white among the tints; among the greys it still shows.
  const isNearGrey = tint % (TINTS * TINTS + TINTS + 1) === 0;
  return isNearGrey ? GREY_STEPS[green] : GREYS + tint;
}

/** Each row starts with a 0, which says that it is not filtered. */
function scanlinesOf({ width, height, data }: Bitmap): Uint8Array<ArrayBuffer> {
  const lines = new Uint8Array((width + 1) * height).fill(GREYS - 1);
  const pixels = new Int32Array(data.buffer, data.byteOffset, width * height);
  for (let from = 0, to = 0; to < lines.length; ) {
    lines[to++] = 0;
    for (const end = from + width; from < end; from++, to++) {
      // Nine pixels in ten are white paper.
      if (pixels[from] !== WHITE) lines[to] = paletteIndex(data[4 * from], data[4 * from + 1], data[4 * from + 2]);
    }
  }
  return lines;
}

const bigEndian = (value: number): Uint8Array => Uint8Array.of(value >> 24, value >> 16, value >> 8, value);

function chunk(type: string, ...content: Uint8Array[]): Uint8Array {
  const body = joinBytes([strToU8(type), ...content]);
  return joinBytes([bigEndian(body.length - type.length), body, bigEndian(crc32.buf(body))]);
}

/** Takes opaque RGBA, and gives a data URI. */
export async function pictureUri(bitmap: Bitmap): Promise<string> {
  const deflated = new Blob([scanlinesOf(bitmap)]).stream().pipeThrough(new CompressionStream("deflate"));
  const png = joinBytes([
    PNG_SIGNATURE,
    chunk("IHDR", bigEndian(bitmap.width), bigEndian(bitmap.height), PNG_KIND),
    chunk("PLTE", Uint8Array.from(PALETTE.flat())),
    chunk("IDAT", new Uint8Array(await new Response(deflated).arrayBuffer())),
    chunk("IEND"),
  ]);
  return `data:image/png;base64,${btoa(strFromU8(png, true))}`;
}
