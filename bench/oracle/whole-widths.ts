/**
 * PDFium drops the fraction of each glyph width, so along a line its glyphs fall behind where the standard puts them.
 * Dropping it for our reader too separates that one known difference from all others.
 */
import type { PdfFile } from "../../src/pdf/syntax/file.ts";
import { Dict, type Direct, type Value } from "../../src/pdf/syntax/objects.ts";

export function truncateWidths(file: PdfFile): void {
  const truncated = (value: Value, depth: number): Value => {
    const direct = file.resolve(value);
    if (Array.isArray(direct) && depth < 2) return direct.map((item) => truncated(item, depth + 1));
    return typeof direct === "number" ? Math.trunc(direct) : direct;
  };
  const reached = new Set<Direct>([file.trailer]);
  for (const object of reached) {
    if (Array.isArray(object)) for (const item of object) reached.add(file.resolve(item));
    if (!(object instanceof Dict)) continue;
    const truncates = /^(Type1|MMType1|TrueType|CIDFontType[02])$/.test(object.name("Subtype") ?? "");
    for (const [key, value] of object.entries) {
      if (truncates && ["Widths", "W", "DW"].includes(key)) object.entries.set(key, truncated(value, 0));
      else if (key !== "StructTreeRoot") reached.add(file.resolve(value));
    }
  }
}
