/** Images and shadings. Their pixels are left to the renderer (ISO 32000, 8.7.4 and 8.9). */
import { type Matrix, transformRect } from "../../geometry/matrix.ts";
import { intersection, type Rect } from "../../geometry/rect.ts";
import type { AreaTest } from "../../model/marks.ts";
import { afterPadding, BYTE_CLASS, findWord, SPACE, spells } from "../syntax/bytes.ts";
import type { Lexer } from "../syntax/lexer.ts";
import { Dict } from "../syntax/objects.ts";
import { readValue } from "../syntax/parser.ts";
import { filtersOf } from "../syntax/streams.ts";
import { type ColourSpace, colourSpaceOf } from "./colour.ts";
import { colourKeyTest, maskTest, outlineTest, toneTest } from "./image-regions.ts";
import { isEndless, opaqueParts, showsThrough } from "./opacity.ts";
import type { Resources } from "./resources.ts";
import { flatColourOf } from "./samples.ts";
import type { Sheet } from "./sheet.ts";
import type { State } from "./state.ts";

export const UNIT_SQUARE: Rect = { left: 0, top: 0, right: 1, bottom: 1 };

/** A side that leans by no more than this leaves no room for a glyph between the image and its bounds. */
const MAX_LEAN_IN_POINTS = 1;

const isUpright = ([a, b, c, d]: Matrix): boolean =>
  Math.max(Math.min(Math.abs(a), Math.abs(b)), Math.min(Math.abs(c), Math.abs(d))) <= MAX_LEAN_IN_POINTS;

const hasMask = (image: Dict): boolean =>
  image.get("ImageMask") === true ||
  image.entries.has("SMask") ||
  image.entries.has("Mask") ||
  Boolean(image.number("SMaskInData"));

/** Where an image is surely opaque by its own outline and mask. */
function opaquePartsOfImage(sheet: Sheet, state: State, image: Dict, space: ColourSpace): AreaTest | undefined {
  const { matrix, fillSpace } = state;
  const stencil = image.get("ImageMask") === true;
  if (stencil && fillSpace.pattern) return undefined;
  const mask = stencil ? image : (image.stream("SMask") ?? image.stream("Mask"));
  if (mask) return opaqueParts(sheet, state, undefined, maskTest(sheet, mask, matrix));
  const isInImage = hasMask(image) ? colourKeyTest(sheet, image, space, matrix) : outlineTest(sheet, matrix);
  return opaqueParts(sheet, state, undefined, isInImage);
}

export function paintImage(sheet: Sheet, state: State, image: Dict, resources: Resources): void {
  const area = transformRect(state.matrix, UNIT_SQUARE);
  const { left, top, right, bottom } = area;
  if (image.cutShort) sheet.fail(intersection(state.clip, area), "an image is cut short");
  const stencil = image.get("ImageMask") === true;
  const space = colourSpaceOf(image.get("ColorSpace"), resources);
  const opaque = !hasMask(image) && state.fillAlpha * state.groupAlpha === 1 && !showsThrough(state, area, undefined);
  const fillsBounds = opaque && isUpright(state.matrix);
  sheet.graphics.push({
    kind: "image",
    id: sheet.nextId(),
    left,
    top,
    right,
    bottom,
    clip: state.clip,
    hiddenLayer: sheet.hiddenLayer,
    tag: sheet.tag,
    artifact: sheet.artifact,
    annotation: sheet.annotation,
    pixelWidth: image.number("Width") ?? 0,
    pixelHeight: image.number("Height") ?? 0,
    storedBytes: image.stored?.length ?? 0,
    filter: filtersOf(image).at(-1),
    opaque,
    isOpaqueOver: fillsBounds ? undefined : opaquePartsOfImage(sheet, state, image, space),
    flatColour: fillsBounds ? flatColourOf(image, sheet, space) : undefined,
    hasToneOver: opaque ? toneTest(sheet, image, space, state.matrix) : undefined,
    stencil: stencil ? state.fillColour : undefined,
  });
}

/** A shading fills the clip, as far as its own box allows. */
export function paintShading(sheet: Sheet, state: State, shading: Dict | undefined): void {
  if (!shading) return;
  const { clip, matrix } = state;
  const box = shading.rect("BBox");
  const { left, top, right, bottom } = box ? intersection(clip, transformRect(matrix, box)) : clip;
  if (!(right > left && bottom > top)) return;
  const { hiddenLayer, tag, artifact, annotation } = sheet;
  const id = sheet.nextId();
  const isOpaqueOver = isEndless(shading) ? opaqueParts(sheet, state, undefined) : undefined;
  sheet.graphics.push({
    kind: "shading",
    id,
    left,
    top,
    right,
    bottom,
    clip,
    hiddenLayer,
    tag,
    artifact,
    annotation,
    isOpaqueOver,
  });
}

const FULL_KEYS = new Map([
  ["W", "Width"],
  ["H", "Height"],
  ["BPC", "BitsPerComponent"],
  ["CS", "ColorSpace"],
  ["F", "Filter"],
  ["IM", "ImageMask"],
  ["L", "Length"],
]);

/** Reads from after BI to after EI. */
export function readInlineImage(lexer: Lexer, resources: Resources): Dict {
  const image = new Dict(resources.owner.store);
  while (lexer.peek() === 0x2f) {
    const key = lexer.readName();
    image.entries.set(FULL_KEYS.get(key) ?? key, readValue(lexer, resources.owner.store, undefined, 0));
  }
  if (!lexer.accept("ID")) return image;
  const { bytes } = lexer;
  const start = lexer.position + 1;
  const length = Math.floor(image.entries.has("Filter") ? (image.number("Length") ?? 0) : rawLength(image, resources));
  let end = afterPadding(bytes, start + length);
  if (length > 0 && spells(bytes, end, "EI")) {
    image.stored = bytes.subarray(start, start + length);
    lexer.position = end + 2;
    return image;
  }
  end = findWord(bytes, "EI", start);
  while (end >= 0 && !operatorsFollow(bytes, end + 2)) end = findWord(bytes, "EI", end + 2);
  image.stored = bytes.subarray(start, end < 0 ? bytes.length : end);
  image.cutShort = end < 0;
  lexer.position = end < 0 ? bytes.length : end + 2;
  return image;
}

function rawLength(image: Dict, resources: Resources): number {
  const { components } = colourSpaceOf(image.get("ColorSpace"), resources);
  const rowBits = (image.number("Width") ?? 0) * components * (image.number("BitsPerComponent") ?? 1);
  return Math.ceil(rowBits / 8) * (image.number("Height") ?? 0);
}

const LOOKAHEAD_BYTES = 10;

/** "EI" also turns up inside image data, but there it is not followed by white space and plain ASCII. */
function operatorsFollow(bytes: Uint8Array, at: number): boolean {
  if (at < bytes.length && BYTE_CLASS[bytes[at]] !== SPACE) return false;
  return bytes
    .subarray(at, at + LOOKAHEAD_BYTES)
    .every((byte) => byte < 0x7f && (byte >= 0x20 || (byte >= 9 && byte <= 13)));
}
