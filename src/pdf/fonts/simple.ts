/** Type 1, TrueType and Type 3 fonts, whose codes are single bytes (ISO 32000, 9.6). */
import type { Dict } from "../syntax/objects.ts";
import { type Mapping, nameOf } from "./mapping.ts";
import { encodingNamed, standardFontFor, standardWidth } from "./standard.ts";
import { textOfGlyphName } from "./unicode.ts";

export function simpleMapping(font: Dict): Mapping {
  const name = nameOf(font);
  const descriptor = font.dict("FontDescriptor");
  const widths = font.numbers("Widths");
  const firstCode = font.number("FirstChar") ?? 0;
  const isType3 = font.name("Subtype") === "Type3";
  const scale = isType3 ? (font.matrix("FontMatrix")?.[0] ?? 0.001) : 0.001;
  const differences = differencesOf(font.dict("Encoding"));
  const standard = standardFontFor(name);
  const base =
    encodingNamed(standard) ??
    encodingNamed(font.name("Encoding") ?? font.dict("Encoding")?.name("BaseEncoding") ?? "") ??
    encodingNamed(font.name("Subtype") === "Type1" ? "StandardEncoding" : "WinAnsiEncoding");
  const glyphName = (code: number): string => differences.get(code) ?? base?.[code] ?? "";
  return {
    name,
    descriptor,
    encoding: undefined,
    emHeight: isType3 ? emHeightOf(widths, scale) : 1,
    widths,
    widthOf: (code: number): number =>
      scale *
      (widths.length
        ? (widths[code - firstCode] ?? descriptor?.number("MissingWidth") ?? 0)
        : standardWidth(standard, glyphName(code))),
    textOf: (code: number): string | undefined => textOfGlyphName(glyphName(code), name),
  };
}

function differencesOf(encoding: Dict | undefined): Map<number, string> {
  const names = new Map<number, string>();
  let code = 0;
  for (const item of encoding?.list("Differences") ?? []) {
    if (typeof item === "number") code = item;
    else if (typeof item === "string") names.set(code++, item);
  }
  return names;
}

const TYPICAL_WIDTH_IN_EMS = 0.52;
const PLAUSIBLE_WIDTHS_IN_EMS = [0.2, 1.5];

/** A Type 3 font need not make its em one unit of text space: bitmap fonts measure in pixels. */
function emHeightOf(widths: number[], scale: number): number {
  const used = widths.filter((width) => width > 0).sort((a, b) => a - b);
  const typical = Math.abs((used[used.length >> 1] ?? 0) * scale);
  const [least, most] = PLAUSIBLE_WIDTHS_IN_EMS;
  return !typical || (typical >= least && typical <= most) ? 1 : typical / TYPICAL_WIDTH_IN_EMS;
}
