/** The character maps, glyph names and style of a TrueType or OpenType font, of which a subset may have any or none. */
import { bigEndian } from "../../syntax/bytes.ts";
import { searchableText } from "../../syntax/text.ts";
import { encodingNamed } from "../standard.ts";
import { readCff } from "./cff.ts";
import type { Program } from "./program.ts";

/** A platform and an encoding, as they head a character map. */
const UNICODE_MAPS = [0x3_000a, 0x0_0004, 0x3_0001, 0x0_0003, 0x0_0001, 0x0_0000];
const SYMBOL_MAP = 0x3_0000;
const MAC_ROMAN_MAP = 0x1_0000;

/** More characters than any font has. Overlapping ranges could otherwise be made to take very long. */
const MOST_CHARACTERS = 1 << 17;

const uint16 = (bytes: Uint8Array, at: number): number => (bytes[at] << 8) | bytes[at + 1];
const uint32 = (bytes: Uint8Array, at: number): number => bigEndian(bytes, at, at + 4);

export function readTrueType(bytes: Uint8Array): Program {
  const tables = new Map<string, Uint8Array>();
  for (let left = uint16(bytes, 4), at = 12; left > 0 && at + 16 <= bytes.length; left--, at += 16) {
    const start = uint32(bytes, at + 8);
    tables.set(
      String.fromCharCode(...bytes.subarray(at, at + 4)),
      bytes.subarray(start, start + uint32(bytes, at + 12)),
    );
  }
  const none = new Uint8Array(0);
  const cmap = tables.get("cmap") ?? none;
  const symbols = readCharacterMap(cmap, [SYMBOL_MAP]);
  const macRoman = readCharacterMap(cmap, [MAC_ROMAN_MAP]);
  const characters = new Map<number, number>();
  // Where characters share a glyph, the lowest is the plain one: the space, and not the no-break space.
  for (const [character, glyph] of [...readCharacterMap(cmap, UNICODE_MAPS), ...symbols]) {
    if (character >= 0x20 && !characters.has(glyph)) characters.set(glyph, character);
  }
  const names = readGlyphNames(tables.get("post") ?? none);
  const cff = tables.get("CFF ");
  const outlines = cff ? readCff(cff) : {};
  const nameOfGlyph = (index: number | undefined): string | undefined => {
    if (!index) return undefined;
    const character = characters.get(index);
    const name = names[index] ?? outlines.nameOfGlyph?.(index);
    const telling = character && (character >> 8 !== 0xf0 || !name);
    return telling ? `u${character.toString(16).toUpperCase().padStart(4, "0")}` : name;
  };
  const head = tables.get("head") ?? none;
  const macStyle = uint16(head, 44);
  return {
    heightOfGlyph: (index: number): [number, number] | undefined =>
      glyphHeight(head, tables.get("loca") ?? none, tables.get("glyf") ?? none, index),
    nameOfGlyph,
    nameOfCode: (code: number): string | undefined =>
      nameOfGlyph(symbols.get(0xf000 + code) ?? symbols.get(code) ?? macRoman.get(code)) ?? outlines.nameOfCode?.(code),
    style: `${macStyle & 1 ? "Bold" : ""}${macStyle & 2 ? "Italic" : ""}`,
  };
}

/** From the bounds that head each outline. A blank glyph has none. */
function glyphHeight(
  head: Uint8Array,
  loca: Uint8Array,
  glyf: Uint8Array,
  index: number,
): [number, number] | undefined {
  const startOf = (glyph: number): number => (uint16(head, 50) ? uint32(loca, 4 * glyph) : 2 * uint16(loca, 2 * glyph));
  const start = startOf(index);
  if (!(startOf(index + 1) > start) || start + 10 > glyf.length) return undefined;
  const inEms = (at: number): number => ((uint16(glyf, at) << 16) >> 16) / uint16(head, 18);
  return [inEms(start + 4), inEms(start + 8)];
}

/** The glyph of each character, from the first of the wanted maps that the font has. */
function readCharacterMap(cmap: Uint8Array, wanted: number[]): Map<number, number> {
  const starts = new Map<number, number>();
  for (let left = uint16(cmap, 2), at = 4; left > 0; left--, at += 8)
    starts.set(uint32(cmap, at), uint32(cmap, at + 4));
  const table = cmap.subarray(wanted.map((kind) => starts.get(kind)).find(Boolean) ?? cmap.length);
  const glyphs = new Map<number, number>();
  let room = MOST_CHARACTERS;
  const add = (first: number, last: number, glyphOf: (step: number) => number): void => {
    for (let character = first; character <= last && room-- > 0; character++) {
      const glyph = glyphOf(character - first);
      if (glyph) glyphs.set(character, glyph);
    }
  };
  const format = uint16(table, 0);
  if (format === 0) add(0, 255, (step) => table[6 + step]);
  else if (format === 6)
    add(uint16(table, 6), uint16(table, 6) + uint16(table, 8) - 1, (step) => uint16(table, 10 + 2 * step));
  else if (format === 12) {
    for (let left = uint32(table, 12), at = 16; left > 0 && at < table.length; left--, at += 12) {
      add(uint32(table, at), uint32(table, at + 4), (step) => uint32(table, at + 8) + step);
    }
  } else if (format === 4) {
    const column = uint16(table, 6);
    for (let at = 16; at < 16 + column; at += 2) {
      const [first, delta, offset] = [1, 2, 3].map((index) => uint16(table, at + index * column));
      add(first, Math.min(0xfffe, uint16(table, at - 2)), (step) => {
        const glyph = offset ? uint16(table, at + 3 * column + offset + 2 * step) : first + step;
        return offset && !glyph ? 0 : (glyph + delta) & 0xffff;
      });
    }
  }
  return glyphs;
}

function readGlyphNames(post: Uint8Array): (string | undefined)[] {
  if (uint32(post, 0) !== 0x2_0000) return [];
  const count = uint16(post, 32);
  const names = [...(encodingNamed("MacGlyphs") ?? [])];
  const text = searchableText(post);
  for (let at = 34 + 2 * count; at < post.length && names.length <= 0xffff; at += post[at] + 1) {
    names.push(text.slice(at + 1, at + 1 + post[at]));
  }
  return Array.from({ length: count }, (_, glyph) => {
    const number = uint16(post, 34 + 2 * glyph);
    return number ? names[number] : undefined;
  });
}
