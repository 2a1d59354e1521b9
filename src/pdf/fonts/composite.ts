/** Type 0 fonts and their CIDFonts (ISO 32000, 9.7). */
import { bigEndian } from "../syntax/bytes.ts";
import { asDict, asNumber, type Dict } from "../syntax/objects.ts";
import { keptBytes } from "../syntax/streams.ts";
import { type CMap, embeddedCMap, identity, predefinedCMap } from "./cmap.ts";
import { hasLetterWidths } from "./letter-widths.ts";
import { type Mapping, nameOf } from "./mapping.ts";
import { programOf } from "./programs/program.ts";
import { RANGE_COST_IN_BYTES, RangeMap } from "./range-map.ts";
import { textOfGlyphName } from "./unicode.ts";

const ADOBE_COLLECTIONS = /^(Japan1|GB1|CNS1|Korea1)$/;

/** Most TrueType fonts start with the Macintosh glyph order, which has the space at 3 and then the rest of ASCII. */
const ASCII_MINUS_MAC_INDEX = 29;

export function compositeMapping(font: Dict): Mapping {
  const cidFont = asDict(font.list("DescendantFonts")[0]) ?? font;
  const encoding = encodingOf(font);
  const { vertical } = encoding;
  const listed: number[] = [];
  const widths = readWidths(cidFont, vertical ? "W2" : "W", vertical ? 3 : 1, listed);
  const defaultWidth = vertical ? (cidFont.numbers("DW2")[1] ?? -1000) : (cidFont.number("DW") ?? 1000);
  const ordering = cidFont.dict("CIDSystemInfo")?.text("Ordering") ?? "";
  const collection = ADOBE_COLLECTIONS.test(ordering) ? ordering : undefined;
  const isUnicode = /^Uni.*-(UCS2|UTF16)-/.test(font.name("Encoding") ?? "") || font.name("ToUnicode") === "Identity-H";
  const name = nameOf(cidFont) || nameOf(font);
  const descriptor = cidFont.dict("FontDescriptor");
  const cidOf = (code: number): number => Number(encoding.get(code)) || 0;
  const indexOf = (cid: number): number => {
    const table = cidFont.stream("CIDToGIDMap");
    return table ? bigEndian(keptBytes(table), 2 * cid, 2 * cid + 2) : cid;
  };
  return {
    name,
    descriptor,
    encoding,
    differences: undefined,
    emHeight: 1,
    widths: listed,
    widthOf: (code: number): number => (widths.find(cidOf(code))?.value ?? defaultWidth) / 1000,
    heightOf: (code: number): [number, number] | undefined =>
      programOf(descriptor).heightOfGlyph?.(indexOf(cidOf(code))),
    textOf: (code: number): string | undefined => {
      if (isUnicode && code <= 0xffff) return String.fromCharCode(code);
      if (collection) return predefinedCMap(`Adobe-${collection}-UCS2`)?.textOf(cidOf(code));
      const cid = cidOf(code);
      const glyphName = programOf(descriptor).nameOfGlyph?.(indexOf(cid));
      const text = glyphName && textOfGlyphName(glyphName, name);
      if (text) return text;
      const ascii = cid + ASCII_MINUS_MAC_INDEX;
      const inMacOrder = hasLetterWidths((letter) => widths.find(letter - ASCII_MINUS_MAC_INDEX)?.value ?? 0);
      return inMacOrder && ascii >= 0x20 && ascii < 0x7f ? String.fromCharCode(ascii) : undefined;
    },
  };
}

function encodingOf(font: Dict): CMap {
  const stream = font.stream("Encoding");
  return (stream ? embeddedCMap(stream) : predefinedCMap(font.name("Encoding") ?? "Identity-H")) ?? identity(false);
}

/** Reads a W or W2 array, in which each glyph has `stride` numbers and the first is its advance. */
function readWidths(cidFont: Dict, key: string, stride: number, listed: number[]): RangeMap<number> {
  const widths = new RangeMap<number>();
  const add = (first: number, last: number, width: number): void => {
    widths.add(first, last, width);
    listed.push(width);
    cidFont.store.spend(RANGE_COST_IN_BYTES);
  };
  const items = cidFont.list(key);
  for (let at = 0; at + 1 < items.length;) {
    const first = asNumber(items[at]);
    const next = items[at + 1];
    if (Array.isArray(next)) {
      for (let index = 0; index * stride < next.length; index++) {
        add(first + index, first + index, asNumber(cidFont.store.resolve(next[index * stride])));
      }
      at += 2;
    } else {
      add(first, asNumber(next), asNumber(items[at + 2]));
      at += 2 + stride;
    }
  }
  return widths;
}
