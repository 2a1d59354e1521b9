import type { Typeface } from "../../model/marks.ts";
import { type Dict, oncePerDict } from "../syntax/objects.ts";
import { type CMap, embeddedCMap } from "./cmap.ts";
import { compositeMapping } from "./composite.ts";
import { unfolded } from "./folded.ts";
import type { Mapping } from "./mapping.ts";
import { type Correction, correctionFor } from "./misnamed.ts";
import { simpleMapping } from "./simple.ts";
import { typefaceOf } from "./typeface.ts";
import { fromPrivateUse, glyphText, isMeaningful, signFor, textOfGlyphName, UNMAPPED } from "./unicode.ts";

export interface Glyph {
  text: string;
  /** The advance in text space: negative, for downwards, in vertical writing. */
  width: number;
}

const FONT_COST_IN_BYTES = 4096;
/** Fonts have their Latin, Greek and Cyrillic letters among their first glyphs. */
const LOW_TWO_BYTE_CODES = 768;

/** A font of any type. Each glyph is worked out when it is first shown. */
export class Font {
  readonly typeface: Typeface;
  /** The same, for text that the page slants itself. */
  readonly slanted: Typeface;
  readonly vertical: boolean;
  /** The length of every code, or 0 if they differ. */
  readonly codeBytes: number;
  /** In text space: 1, except in a Type 3 font with a scale of its own. */
  readonly emHeight: number;
  /** Damage to the file has destroyed part of what says which characters its codes stand for. */
  readonly incomplete: boolean;
  private readonly mapping: Mapping;
  private readonly correction: Correction | undefined;
  private readonly toUnicode: CMap | undefined;
  /** The glyphs of the low codes that have been shown: a quicker way to them than `glyph`. */
  readonly lowGlyphs: (Glyph | undefined)[];
  private readonly glyphs = new Map<number, Glyph>();

  constructor(dict: Dict) {
    const mapping = dict.name("Subtype") === "Type0" ? compositeMapping(dict) : simpleMapping(dict);
    const lengths = new Set(mapping.encoding?.spaces.map((space) => space.bytes) ?? [1]);
    const toUnicode = dict.stream("ToUnicode");
    this.mapping = mapping;
    this.correction = correctionFor(mapping.name);
    this.toUnicode = toUnicode && embeddedCMap(toUnicode);
    this.typeface = typefaceOf(mapping);
    this.slanted = this.typeface.italic ? this.typeface : { ...this.typeface, italic: true };
    this.vertical = mapping.encoding?.vertical ?? false;
    this.codeBytes = lengths.size > 1 ? 0 : ([...lengths][0] ?? 2);
    this.lowGlyphs = new Array(this.codeBytes === 1 ? 256 : LOW_TWO_BYTE_CODES).fill(undefined);
    this.incomplete = ["Encoding", "ToUnicode", "DescendantFonts"].some((key) =>
      dict.store.isLost(dict.entries.get(key)),
    );
    dict.store.spend(FONT_COST_IN_BYTES);
    this.emHeight = mapping.emHeight;
  }

  codeLength(bytes: Uint8Array, at: number): number {
    return this.mapping.encoding?.codeLength(bytes, at) ?? 1;
  }

  glyph(code: number): Glyph {
    const known = this.glyphs.get(code);
    if (known) return known;
    const glyph = this.describe(code);
    if (code < this.lowGlyphs.length) this.lowGlyphs[code] = glyph;
    else this.glyphs.set(code, glyph);
    return glyph;
  }

  /** A ToUnicode that does more than repeat the glyph's false name has been put right already. */
  private corrected(code: number, stated: string | undefined): string | undefined {
    if (!this.correction) return undefined;
    const named = this.mapping.textOf(code);
    if (isMeaningful(stated) && stated !== named) return undefined;
    return this.correction(named ?? "", this.mapping.differences?.get(code) ?? "");
  }

  private describe(code: number): Glyph {
    const { mapping } = this;
    const width = mapping.widthOf(code);
    const written = this.toUnicode?.textOf(code);
    const stated = written && this.toUnicode?.isGhostscripts ? unfolded(written, mapping, code) : written;
    const found =
      this.corrected(code, stated) ?? (isMeaningful(stated) ? improved(stated, mapping, code) : mapping.textOf(code));
    let text = found === undefined ? UNMAPPED : glyphText(fromPrivateUse(found, mapping.name));
    // Word maps each letter of an equation to two copies of itself.
    if (text.length === 4) text = text.replace(/^([\u{1d400}-\u{1d7ff}])\1$/u, "$1");
    // The glyph list gives the name of a capital delta to the increment sign, which no author using TeX has typed.
    if (text === "\u2206" && /^[CL]M/.test(mapping.name)) text = "Δ";
    return { text, width };
  }
}

const PRIVATE_USE = /^[\ue000-\uefff\uf100-\uf8ff]$/;

/** Some producers map a ligature to one of its letters, or a variant of a letter to a private code. Its name knows better. */
function improved(stated: string, mapping: Mapping, code: number): string {
  const sign = signFor(stated, mapping.name);
  if (sign) return sign;
  const name = mapping.differences?.get(code);
  const ligature = name && /^(?:f[filt]|[A-Za-z]_[a-z])/.test(name) ? glyphText(textOfGlyphName(name, "") ?? "") : "";
  if (ligature.length > 1 && ligature.includes(stated)) return ligature;
  return (stated >= "\ue000" && PRIVATE_USE.test(stated) && mapping.textOf(code)) || stated;
}

export const fontOf = oncePerDict((dict: Dict): Font => new Font(dict));
