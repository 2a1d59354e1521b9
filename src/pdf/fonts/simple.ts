/** Type 1, TrueType and Type 3 fonts, whose codes are single bytes (ISO 32000, 9.6). */
import type { Dict } from "../syntax/objects.ts";
import { type Mapping, nameOf } from "./mapping.ts";
import { textOfTexCode } from "./maths.ts";
import { programOf, programStream } from "./programs/program.ts";
import { encodingNamed, standardFontFor, standardWidth } from "./standard.ts";
import { dingbatAt, textOfGlyphName } from "./unicode.ts";

const NONSYMBOLIC = 1 << 5;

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
  const embedded = programStream(descriptor) !== undefined;
  let codesAreCharacters: boolean | undefined;

  const widthOf = (code: number): number => {
    if (widths.length) return scale * (widths[code - firstCode] ?? descriptor?.number("MissingWidth") ?? 0);
    return scale * standardWidth(standard, differences.get(code) ?? (base ?? usual)[code]);
  };

  const textOf = (code: number): string | undefined => {
    const different = differences.get(code);
    const text = different ? textOfGlyphName(different, name) : /dings/i.test(name) && dingbatAt(code, name);
    if (text) return text;
    if (!different && base?.[code]) return textOfGlyphName(base[code], name);
    const builtIn = different ? undefined : programOf(descriptor).nameOfCode?.(code);
    const own = builtIn && textOfGlyphName(builtIn, name);
    // A symbolic TrueType font gives only U+F000 plus the code, even if it holds plain letters.
    if (own && (own.charCodeAt(0) >> 8 !== 0xf0 || !hasLetterWidths(widthOf))) return own;
    codesAreCharacters ??= !(embedded || isType3) || hasLetterWidths(widthOf) || !isRenumbered(firstCode, widths);
    if (!codesAreCharacters) return undefined;
    if (isType3) return textOfTexCode(code);
    const plain = !embedded || ((descriptor?.number("Flags") ?? 0) & NONSYMBOLIC) !== 0;
    return (plain && !different) || hasLetterWidths(widthOf) ? textOfGlyphName(usual[code], name) : undefined;
  };

  return {
    name,
    descriptor,
    encoding: undefined,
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

/** Whether the widths at the ASCII codes go as letters do: these narrow ones under these middling, under these wide. */
const LETTERS_BY_WIDTH = ["il.,", "aenou02", "mwMW"];

function hasLetterWidths(widthOf: (code: number) => number): boolean {
  const groups = LETTERS_BY_WIDTH.map((letters) =>
    [...letters].map((letter) => widthOf(letter.charCodeAt(0))).filter(Boolean),
  );
  const present = groups.filter((group) => group.length);
  if (present.length < 2 || groups.flat().length < 4) return false;
  return present.every((group, index) => !index || Math.min(...group) > Math.max(...present[index - 1]));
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
