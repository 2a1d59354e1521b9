/** What an embedded font program says about its glyphs (ISO 32000, 9.9). Outlines are never read. */
import { unlessDamaged } from "../../on-demand.ts";
import { spells } from "../../syntax/bytes.ts";
import { type Dict, oncePerDict } from "../../syntax/objects.ts";
import { keptBytes } from "../../syntax/streams.ts";
import { readCff } from "./cff.ts";
import { readTrueType } from "./truetype.ts";
import { readType1 } from "./type1.ts";

export interface Program {
  /** The name of the glyph that its built-in encoding gives a code. */
  nameOfCode?(code: number): string | undefined;
  nameOfGlyph?(index: number): string | undefined;
  /** The lowest and highest ink of a glyph, in ems. */
  heightOfGlyph?(index: number): [bottom: number, top: number] | undefined;
  /** Its own name and style, as words such as "Bold". */
  style?: string;
}

export const programStream = (descriptor: Dict | undefined): Dict | undefined =>
  descriptor?.stream("FontFile2") ?? descriptor?.stream("FontFile3") ?? descriptor?.stream("FontFile");

/** The format is taken from the data, because the key that it is filed under is often wrong. */
const readProgram = oncePerDict((stream: Dict): Program => {
  const bytes = keptBytes(stream);
  const isSfnt = ["\0\x01\0\0", "true", "OTTO"].some((tag) => spells(bytes, 0, tag));
  return unlessDamaged(() => (isSfnt ? readTrueType : bytes[0] === 1 ? readCff : readType1)(bytes)) ?? {};
});

/** A font that is missing or broken says nothing. */
export function programOf(descriptor: Dict | undefined): Program {
  const stream = programStream(descriptor);
  return stream ? readProgram(stream) : {};
}
