/** What the page stage needs to know about characters. The tests on codes are for loops over every glyph. */

export function isSpace(code: number): boolean {
  if (code > 32 && code < 0xa0) return false;
  return (
    code === 32 || code === 0xa0 || code === 0x3000 || (code >= 9 && code <= 13) || (code >= 0x2000 && code <= 0x200b)
  );
}

export const isDigit = (code: number): boolean => code >= 48 && code <= 57;

/** Roughly: a letter of any script. */
export const isLetter = (code: number): boolean =>
  ((code | 32) >= 97 && (code | 32) <= 122) || (code >= 0xc0 && code < 0x2000) || (code >= 0xfb00 && code < 0xfe00);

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

/** Ligatures, Kangxi radicals and the Arabic, Hebrew and vertical presentation forms: shapes, not characters. */
const PRESENTATION_FORMS = /[\u2f00-\u2fd5\ufb00-\ufdff\ufe10-\ufe19\ufe30-\ufe44\ufe70-\ufefc]/g;
const UNPRINTED = /[\p{Cc}\u200b\u200e\u200f\u202a-\u202e\ufeff]/gu;

/** The plain characters that a glyph's text stands for. */
export function plainText(text: string): string {
  return text.replace(PRESENTATION_FORMS, (form) => form.normalize("NFKC").trim()).replace(UNPRINTED, "");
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
