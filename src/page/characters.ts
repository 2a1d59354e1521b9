/** What the page stage needs to know about characters. */
import { withoutPresentationForms } from "../model/presentation-forms.ts";

export const SPACE = 1;
export const LETTER = 2;
/** What leaders and the level lines of typed borders are made of. */
export const FILLER = 4;
/** A bar, which is a word of its own because it may be a border. */
export const UPRIGHT = 8;
/** It may have to be normalised, reordered or dropped. */
export const UNUSUAL = 16;
export const SOFT_HYPHEN = 32;
/** Arabic or Hebrew, which stands in reverse order. */
export const REVERSED = 64;
export const UNMAPPED = 128;
/** Its text is not one ASCII character. */
export const SPELT = 256;

function kindsByCode(): Uint16Array {
  const kinds = new Uint16Array(0x10000).fill(UNUSUAL | SPELT);
  const range = (kind: number, first: string, last: string): void => {
    kinds.fill(first >= " " && first <= "~" ? kind : kind | SPELT, first.charCodeAt(0), last.charCodeAt(0) + 1);
  };
  const each = (kind: number, characters: string): void => {
    for (const character of characters) range(kind, character, character);
  };
  range(0, "!", "~");
  range(0, "¡", "¿");
  range(0, "\u2010", "\u2027");
  range(LETTER | UNUSUAL, "\u0250", "\u1fff");
  range(LETTER | UNUSUAL, "\ufb00", "\ufb1c");
  for (const [first, last] of ["\u0590\u08ff", "\ufb1d\ufdff", "\ufe70\ufefc"])
    range(LETTER | UNUSUAL | REVERSED, first, last);
  for (const [first, last] of ["az", "AZ", "Àɏ", "Αώ", "Ѐҁ"]) range(LETTER, first, last);
  range(FILLER, "─", "╬");
  each(FILLER, ".-_=+·․‥…⋯");
  each(UPRIGHT, "|│┃║");
  range(SPACE, "\t", "\r");
  range(SPACE, "\u2000", "\u200b");
  each(SPACE, " \u00a0\u202f\u3000");
  each(UNMAPPED, "\ufffd");
  each(SOFT_HYPHEN, "\u00ad");
  return kinds;
}

const KINDS = kindsByCode();
const LATIN_LIGATURE = /^[A-Za-z]{2,3}$/;

/** Fills in each glyph's flags and, unless it is spelt, its character. Returns all the flags together. */
export function classify(text: readonly string[], kinds: Uint16Array, ascii: Uint8Array): number {
  let all = 0;
  for (let i = 0; i < text.length; i++) {
    const letters = text[i];
    const code = letters.length === 1 ? letters.charCodeAt(0) : 0;
    const kind = code ? KINDS[code] : kindOf(letters);
    kinds[i] = kind;
    ascii[i] = code & 127;
    all |= kind;
  }
  return all;
}

/** The flags for a glyph's text. */
export function kindOf(text: string): number {
  if (text.length === 1) return KINDS[text.charCodeAt(0)];
  if (!text) return UNUSUAL | SPELT;
  if (LATIN_LIGATURE.test(text)) return LETTER | SPELT;
  if (!text.trim()) return SPACE | SPELT;
  const inherited = KINDS[text.charCodeAt(0)] & (LETTER | FILLER | UNMAPPED);
  return inherited | UNUSUAL | SPELT | (RIGHT_TO_LEFT.test(text) ? REVERSED : 0);
}

export const isDigit = (code: number): boolean => code >= 48 && code <= 57;

/** Chinese and Japanese, with their punctuation: scripts that put no space between words. */
export function isUnspaced(code: number): boolean {
  if (code < 0x2e80) return false;
  return (
    code <= 0x312f ||
    (code >= 0x3190 && code <= 0x9fff) ||
    (code >= 0xf900 && code <= 0xfaff) ||
    (code >= 0xff00 && code <= 0xff9f)
  );
}

export const lastCode = (text: string): number => text.charCodeAt(text.length - 1);

export const RIGHT_TO_LEFT = /[\u0590-\u065f\u066e-\u06ef\u06fa-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]/;

/** Strokes that only stretch an Arabic word to justify its line. */
const KASHIDAS = /(?<=[\u0621-\u063f\u0641-\u0652])\u0640+(?=[\u0621-\u063f\u0641-\u06d3])/g;
const UNPRINTED = /(?<=-)\u00ad\u2010|[\p{Cc}\u00ad\u200b\u200e\u200f\u202a-\u202e\ufeff]/gu;

/** The plain characters that a glyph's text stands for. */
export function plainText(text: string): string {
  const plain = withoutPresentationForms(text);
  return plain.replace(/\s+/g, " ").replace(UNPRINTED, "").replace(KASHIDAS, "").normalize("NFC").trim();
}

/** The combining form of each accent that typesetters draw as a glyph of its own. */
export const COMBINING_ACCENTS: ReadonlyMap<string, string> = new Map(
  Object.entries({
    "`": "\u0300",
    ˋ: "\u0300",
    "´": "\u0301",
    ˊ: "\u0301",
    "^": "\u0302",
    ˆ: "\u0302",
    "~": "\u0303",
    "˜": "\u0303",
    "¯": "\u0304",
    ˉ: "\u0304",
    "˘": "\u0306",
    "˙": "\u0307",
    "¨": "\u0308",
    "˚": "\u030a",
    "˝": "\u030b",
    ˇ: "\u030c",
    "¸": "\u0327",
    "˛": "\u0328",
  }),
);
