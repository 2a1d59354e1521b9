/** PNG, JPEG and TIFF files as inputs: each page is one picture. */
import { IDENTITY } from "../geometry/matrix.ts";
import type { ImageMark, PageMarks } from "../model/marks.ts";
import type { Settings } from "../model/options.ts";
import type { Source } from "../model/source.ts";
import type { Picture } from "./files/picture.ts";

export type ImageFormat = "png" | "jpeg" | "tiff";

const SIGNATURES: [ImageFormat, number[]][] = [
  ["png", [0x89, 0x50, 0x4e, 0x47]],
  ["jpeg", [0xff, 0xd8, 0xff]],
  ["tiff", [0x49, 0x49, 0x2a, 0]],
  ["tiff", [0x4d, 0x4d, 0, 0x2a]],
  ["tiff", [0x49, 0x49, 0x2b, 0]],
  ["tiff", [0x4d, 0x4d, 0, 0x2b]],
];

export const imageFormatOf = (bytes: Uint8Array): ImageFormat | undefined =>
  SIGNATURES.find(([, signature]) => signature.every((byte, index) => bytes[index] === byte))?.[0];

export const isImageFile = (bytes: Uint8Array): boolean => imageFormatOf(bytes) !== undefined;

function marksOf(number: number, { page, width, height, bilevel }: Picture, storedBytes: number): PageMarks {
  const clip = { left: 0, top: 0, right: page.width, bottom: page.height };
  const image: ImageMark = {
    ...clip,
    clip,
    kind: "image",
    id: 0,
    pixelWidth: width,
    pixelHeight: height,
    storedBytes,
    filter: bilevel ? "CCITTFaxDecode" : undefined,
    opaque: true,
    stencil: undefined,
    hiddenLayer: false,
    tag: undefined,
    artifact: undefined,
    annotation: undefined,
  };
  const none = new Float32Array();
  const glyphs = { x: none, y: none, advance: none, text: [] };
  const content = { markCount: 1, glyphs, runs: [], graphics: [image], failures: [], scan: undefined };
  return { number, ...page, toDisplay: IDENTITY, ...content };
}

export async function openImage(bytes: Uint8Array, settings: Settings): Promise<Source> {
  const pictures = await (await import("./files/open.ts")).openPictures(bytes, settings.limits);
  return {
    pageCount: pictures.length,
    title: undefined,
    outline: () => [],
    readPage: async (number) => marksOf(number, pictures[number - 1], bytes.length / pictures.length),
  };
}
