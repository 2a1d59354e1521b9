/** In TeX's fonts, roots, large operators and tall brackets hang from an origin far above the line that they stand in. */
import { maxBy } from "../geometry/series.ts";
import type { Glyphs, TextRun } from "../model/marks.ts";

const LARGE_SIGNS_FONT = /^(?:cm|tx|px)ex|^LMMathExtension/i;
const SYMBOLS_FONT = /^(?:cm|tx|px)b?sy|^LMMathSymbols/i;
const PLAIN_ROOT_HANG_IN_EMS = 0.75;

const BRACKET_HANGS = [0.81, 1.11, 1.41, 1.71];

/** The sizes of each sign, told apart by their widths, and how far each hangs. All are in ems. */
const SIZES: { signs: string; widths: number[]; hangs: number[] }[] = [
  { signs: "()⟨⟩", widths: [0.46, 0.6, 0.74, 0.79], hangs: BRACKET_HANGS },
  { signs: "[]", widths: [0.42, 0.47, 0.53, 0.58], hangs: BRACKET_HANGS },
  { signs: "{}", widths: [0.58, 0.67, 0.75, 0.81], hangs: BRACKET_HANGS },
  { signs: "∑∏∐⋃⋂", widths: [0.94, 1.28], hangs: [0.75, 0.95] },
  { signs: "∫∮", widths: [0.47, 0.56], hangs: [0.81, 1.36] },
  { signs: "√", widths: [1], hangs: [0.9] },
];

function largeSignHang(sign: string, widthInEms: number): number {
  const sizes = sign.length === 1 ? SIZES.find(({ signs }) => signs.includes(sign)) : undefined;
  return sizes?.hangs[maxBy(sizes.widths.keys(), (size) => -Math.abs(sizes.widths[size] - widthInEms)) ?? 0] ?? 0;
}

/** Moves such signs down to their lines. */
export function lowerHangingSigns({ y, advance, text }: Glyphs, { start, end, size, typeface }: TextRun): void {
  const isLarge = LARGE_SIGNS_FONT.test(typeface.name);
  if (!isLarge && !SYMBOLS_FONT.test(typeface.name)) return;
  for (let i = start; i < end; i++) {
    if (isLarge) y[i] += largeSignHang(text[i], advance[i] / size) * size;
    else if (text[i] === "√") y[i] += PLAIN_ROOT_HANG_IN_EMS * size;
  }
}
