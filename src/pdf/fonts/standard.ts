/** The standard encodings, and the widths of the 14 standard fonts (ISO 32000, 9.6.2.2 and annex D). */
import { GLYPH_ORDERS, STANDARD_WIDTHS } from "./names.generated.ts";

const orders = new Map<string, string[]>();
const widths = new Map<string, Record<string, number>>();

/** The glyph names of a standard encoding or character set, with "" for an unused code. */
export function encodingNamed(name: string): string[] | undefined {
  let names = orders.get(name);
  if (!names) {
    names = GLYPH_ORDERS.get(name)?.split(" ");
    if (names) orders.set(name, names);
  }
  return names;
}

/** The standard font that viewers show in place of this one when it is not embedded. */
export function standardFontFor(name: string): string {
  if (/^Symbol(MT)?($|[,-])/i.test(name)) return "Symbol";
  if (/^(ITC)?(Zapf)?Dingbats/i.test(name)) return "ZapfDingbats";
  if (/courier/i.test(name)) return "Courier";
  const bold = /bold/i.test(name) ? "Bold" : "";
  if (/times/i.test(name)) return `Times-${bold + (/italic/i.test(name) ? "Italic" : "") || "Roman"}`;
  return bold ? "Helvetica-Bold" : "Helvetica";
}

const COURIER_WIDTH = 600;

/** In thousandths of the em. A glyph that the font lacks is as wide as its space. */
export function standardWidth(font: string, glyphName: string): number {
  if (font === "Courier") return COURIER_WIDTH;
  const table: Record<string, number> = widths.get(font) ?? JSON.parse(STANDARD_WIDTHS.get(font) ?? "{}");
  widths.set(font, table);
  return Object.hasOwn(table, glyphName) ? table[glyphName] : table.space;
}
