/** Type 1, TrueType and Type 3 fonts, whose codes are single bytes (ISO 32000, 9.6). */
import type { Dict } from "../syntax/objects.ts";
import { hasLetterWidths, holdsLetters, setsProse } from "./letter-widths.ts";
import { type Mapping, nameOf } from "./mapping.ts";
import { textOfTexCode } from "./maths.ts";
import { programOf, programStream } from "./programs/program.ts";
import { encodingNamed, standardFontFor, standardWidth } from "./standard.ts";
import { dingbatAt, isSignFont, isSymbolCode, textOfGlyphName } from "./unicode.ts";

const NONSYMBOLIC = 1 << 5;
const WHITE_SPACE = [0, 9, 10, 13];

export function simpleMapping(font: Dict): Mapping {
  const name = nameOf(font);
  const descriptor = font.dict("FontDescriptor");
  const widths = font.numbers("Widths");
  const firstCode = font.number("FirstChar") ?? 0;
  const isType3 = font.name("Subtype") === "Type3";
  const scale = isType3 ? (font.matrix("FontMatrix")?.[0] ?? 0.001) : 0.001;
  const standard = standardFontFor(name);
  const differences = differencesOf(font.dict("Encoding"));
  // Symbol and ZapfDingbats keep their own encoding, whatever base the font names.
  const base =
    encodingNamed(standard) ??
    encodingNamed(font.name("Encoding") ?? font.dict("Encoding")?.name("BaseEncoding") ?? "");
  const usual = encodingNamed(font.name("Subtype") === "TrueType" ? "WinAnsiEncoding" : "StandardEncoding") ?? [];
  const different = (code: number): string | undefined => differences.get(code);

  const widthOf = (code: number): number => {
    if (widths.length) return scale * (widths[code - firstCode] ?? descriptor?.number("MissingWidth") ?? 0);
    return scale * standardWidth(standard, different(code) ?? (base ?? usual)[code]);
  };

  const listedWidthOf = (code: number): number => (widths.length ? (widths[code - firstCode] ?? 0) : widthOf(code));

  /** For a glyph whose name says nothing, if there is reason to think that the producer kept the character codes. */
  const textOfCode = (code: number, glyphName: string | undefined): string | undefined => {
    if (encodingNamed(standard) && glyphName?.endsWith(String(code))) return textOfGlyphName(base?.[code] ?? "", name);
    // Tabs and line ends that slip into strings have no glyph in a standard encoding, and paint nothing.
    if (!glyphName && !isType3 && WHITE_SPACE.includes(code) && (base || !programStream(descriptor))) return " ";
    const renumbered = isRenumbered(firstCode, widths);
    if (isType3)
      return renumbered && !hasLetterWidths(listedWidthOf) ? undefined : textOfTexCode(code, setsProse(widthOf));
    const latin = ((descriptor?.number("Flags") ?? 0) & NONSYMBOLIC) !== 0 && !renumbered;
    const plain = !different(code) && (latin || !programStream(descriptor));
    return plain || hasLetterWidths(listedWidthOf) ? textOfGlyphName(usual[code], name) : undefined;
  };

  const textOf = (code: number): string | undefined => {
    const dingbat = !different(code) && /dings/i.test(name) && dingbatAt(code, name);
    if (dingbat) return dingbat;
    const glyphName = different(code) || base?.[code] || programOf(descriptor).nameOfCode?.(code);
    const text = glyphName && textOfGlyphName(glyphName, name);
    // A symbolic TrueType font gives only U+F000 plus the code, even if it holds plain letters.
    if (text && isSymbolCode(text) && !isSignFont(name) && holdsLetters(listedWidthOf))
      return textOfGlyphName(usual[code], name);
    return text || textOfCode(code, glyphName);
  };

  return {
    name,
    descriptor,
    encoding: undefined,
    differences,
    emHeight: isType3 ? emHeightOf(widths, scale) : 1,
    widths,
    widthOf,
    textOf,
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

/** A subset that numbers its glyphs in order of use has no gaps, and its codes say nothing. */
function isRenumbered(firstCode: number, widths: number[]): boolean {
  return firstCode <= 33 && widths.slice(1).every(Boolean);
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
