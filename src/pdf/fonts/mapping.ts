import type { Dict } from "../syntax/objects.ts";
import { decodeText } from "../syntax/text.ts";
import type { CMap } from "./cmap.ts";

/** What a simple or composite font says about its codes, ToUnicode aside. */
export interface Mapping {
  name: string;
  descriptor: Dict | undefined;
  /** The CMap of a composite font. */
  encoding: CMap | undefined;
  /** The glyph names that a simple font gives some of its codes. */
  differences: Map<number, string> | undefined;
  emHeight: number;
  /** The widths that the font lists, in any order and unit. */
  widths: number[];
  widthOf(code: number): number;
  textOf(code: number): string | undefined;
  /** The lowest and highest ink of a glyph in ems, where the font program makes that easy to find. */
  heightOf?(code: number): [bottom: number, top: number] | undefined;
}

/** The font's name without the tag of a subset. */
export function nameOf(font: Dict): string {
  const name = font.get("BaseFont") ?? font.dict("FontDescriptor")?.get("FontName");
  const text = name instanceof Uint8Array ? decodeText(name) : typeof name === "string" ? name : "";
  return text.replace(/^([A-Z]{6}\+)+/, "");
}
