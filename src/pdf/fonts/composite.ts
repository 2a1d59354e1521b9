/** Type 0 fonts and their CIDFonts (ISO 32000, 9.7). */
import { asDict, asNumber, type Dict } from "../syntax/objects.ts";
import { type CMap, embeddedCMap, identity, predefinedCMap } from "./cmap.ts";
import { type Mapping, nameOf } from "./mapping.ts";
import { RangeMap } from "./range-map.ts";

const ADOBE_COLLECTIONS = /^(Japan1|GB1|CNS1|Korea1)$/;

export function compositeMapping(font: Dict): Mapping {
  const cidFont = asDict(font.list("DescendantFonts")[0]) ?? font;
  const encoding = encodingOf(font);
  const { vertical } = encoding;
  const listed: number[] = [];
  const widths = readWidths(cidFont, vertical ? "W2" : "W", vertical ? 3 : 1, listed);
  const defaultWidth = vertical ? (cidFont.numbers("DW2")[1] ?? -1000) : (cidFont.number("DW") ?? 1000);
  const ordering = cidFont.dict("CIDSystemInfo")?.text("Ordering") ?? "";
  const cidOf = (code: number): number => Number(encoding.get(code)) || 0;
  return {
    name: nameOf(cidFont) || nameOf(font),
    descriptor: cidFont.dict("FontDescriptor"),
    encoding,
    emHeight: 1,
    widths: listed,
    widthOf: (code: number): number => (widths.find(cidOf(code))?.value ?? defaultWidth) / 1000,
    textOf: (code: number): string | undefined =>
      ADOBE_COLLECTIONS.test(ordering) ? predefinedCMap(`Adobe-${ordering}-UCS2`)?.textOf(cidOf(code)) : undefined,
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
  };
  const items = cidFont.list(key);
  for (let at = 0; at + 1 < items.length; ) {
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
