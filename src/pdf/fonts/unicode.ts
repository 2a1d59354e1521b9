/** From glyph names and private codes to the text that a reader would type. */

import { withoutPresentationForms } from "../../model/presentation-forms.ts";
import { textOfMathsName, withoutTexSize } from "./maths.ts";
import { DINGBAT_FONTS, DINGBAT_NAMES, GLYPH_LIST } from "./names.generated.ts";
import { encodingNamed } from "./standard.ts";

export const UNMAPPED = "\ufffd";

/** Looks a name up in " name=hex name=hex ". A search costs less than building a map of thousands of names. */
function lookUp(list: string, name: string): string | undefined {
  const at = list.indexOf(` ${name}=`);
  return at < 0
    ? undefined
    : String.fromCodePoint(Number.parseInt(list.slice(at + name.length + 2, at + name.length + 8), 16));
}

/** By the rules of the Adobe Glyph List: "f_i.alt" is "fi", and "uni20AC" is "€". */
export function textOfGlyphName(name: string, fontName: string): string | undefined {
  if (/^[A-Za-z]$/.test(name)) return name;
  const dingbat = /dingbats/i.test(fontName) ? lookUp(DINGBAT_NAMES, name) : undefined;
  return dingbat ?? (name.split(".")[0].split("_").map(textOfComponent).join("") || undefined);
}

function textOfComponent(name: string): string {
  if (/^uni([\dA-F]{4})+$/i.test(name)) {
    return name.slice(3).replace(/..../g, (hex) => String.fromCharCode(Number.parseInt(hex, 16)));
  }
  if (/^u(10|[\dA-F])?[\dA-F]{4}$/.test(name)) return String.fromCodePoint(Number.parseInt(name.slice(1), 16));
  return (
    textOfMathsName(name) ??
    lookUp(GLYPH_LIST, name) ??
    textOfMathsName(withoutTexSize(name)) ??
    lookUp(GLYPH_LIST, withoutTexSize(name)) ??
    ""
  );
}

/** Producers map glyphs that they cannot name to nothing, to control codes or to U+FFFD. */
export function isMeaningful(text: string | undefined): text is string {
  return text !== undefined && /[ -~\u00a0-\ufffc\t\n\r]/.test(text);
}

/** D050000L and StandardSymbols are the free twins of ZapfDingbats and Symbol. */
const SIGN_FONT = /^(?:symbol(?:mt)?(?:$|[,-])|standardsym|d050000l|w(?:ing|eb)dings|(?:itc)?(?:zapf)?dingbats)/i;

export const isSignFont = (name: string): boolean => SIGN_FONT.test(name);

/** Unicode has a rare character for each box, tick and cross of Wingdings. People search for the usual ones. */
const USUAL_SIGNS = new Map(
  Object.entries({ "☐": "🞎🞏🞐", "☒": "🗵🗷⌧⮽", "☑": "🗹", "✓": "🗸", "✗": "🗴🗶" }).flatMap(([usual, rare]) =>
    [...rare].map((sign): [string, string] => [sign, usual]),
  ),
);

/** The character at `code` in Symbol, Wingdings or Webdings, if the font is one of them. */
export function dingbatAt(code: number, fontName: string): string | undefined {
  const family = /^(symbol(?=mt|$|[,-])|webdings|wingdings[ -]?[23]?)/i.exec(fontName)?.[0];
  const codePoint = family && DINGBAT_FONTS.get(family.toLowerCase().replace(/[ -]/, ""))?.[code];
  const character = codePoint ? String.fromCodePoint(codePoint) : undefined;
  return character && (USUAL_SIGNS.get(character) ?? character);
}

/** A font of signs has no Latin letters, so one that a producer maps a glyph to is the key that was typed for it. */
export function signFor(stated: string, fontName: string): string | undefined {
  if (!isSignFont(fontName)) return undefined;
  const code = stated.charCodeAt(0);
  if (/symbol/i.test(fontName)) return /^[A-Za-z]$/.test(stated) ? dingbatAt(code, "Symbol") : undefined;
  if (!/^[!-~\u00a1-\u00ff]$/.test(stated)) return undefined;
  return dingbatAt(code, fontName) ?? lookUp(DINGBAT_NAMES, encodingNamed("ZapfDingbats")?.[code] ?? "");
}

/** Symbol fonts put their glyphs at U+F000 plus the code. */
export const isSymbolCode = (text: string): boolean => text.length === 1 && text.charCodeAt(0) >> 8 === 0xf0;

/** Adobe's private codes from U+F8E5: signs without serifs, and the pieces of tall brackets. */
const FROM_F8E5 = "‾⏐⎯®©™⎛⎜⎝⎡⎢⎣⎧⎨⎩⎪⎮⎞⎟⎠⎤⎥⎦⎫⎬⎭";
const FROM_F6D9 = "©®™1";

export function fromPrivateUse(text: string, fontName: string): string {
  const unit = text.charCodeAt(0);
  if (text.length > 1 || unit < 0xf000) return text;
  if (isSymbolCode(text)) return unit === 0xf020 ? " " : (dingbatAt(unit & 255, fontName) ?? text);
  // Small capitals and old-style figures stand at U+F700 plus their plain forms.
  if (unit > 0xf720 && unit <= 0xf7ff) return String.fromCharCode(unit & 255);
  return FROM_F8E5[unit - 0xf8e5] ?? FROM_F6D9[unit - 0xf6d9] ?? text;
}

/** The text of one glyph, with nothing in it that could break a line or an encoding. */
export function glyphText(text: string): string {
  if (/^[ -~\u00a1-\u2027]*$/.test(text)) return text;
  return withoutPresentationForms(text)
    .replace(/[\t\n\r\u00a0\u2028\u2029]+/g, " ")
    .replace(/[\p{Cc}\ufeff]/gu, "")
    .replace(/[\p{Cs}\ufffe\uffff]/gu, UNMAPPED);
}
