export interface SectionNumber {
  /** How many characters of the text it takes. */
  length: number;
  /** A named one has a word with it, as "Chapter 3" does. */
  scheme: "decimal" | "ordinal" | "named";
  /** 2 for "3.1". */
  depth: number;
  /** Its figures alone, as in "3.1", or "" if it has none. */
  path: string;
}

const DECIMAL = /^(?:\d{1,2}(?:\.\d{1,2})*|[A-Z](?:\.\d{1,2})+)(?:[.)] ?| )(?=[^\d.])/;
const ORDINAL =
  /^(?:[IVX]{1,5}[.)] ?(?=[A-Za-zÀ-\uD7FF])|[IVX]{1,5} (?=[A-Z]{3})|[A-Z][.)] (?![A-Z]\.)|[一二三四五六七八九十]{1,3}、|[（(][一二三四五六七八九十０-９]{1,3}[)）]|[０-９]{1,2}(?:．|(?=【)))/;
const NAMED =
  /^(?:(?:part|book|teil|partie|parte|chapter|section|article|appendix|annex|item|kapitel|chapitre|capítulo|capitolo|hoofdstuk|rozdział|appendice|anhang|annexe|anexo) (?:\d+[A-C]?|[IVXL]+|[A-Z])\b[.:]?|第.{1,3}[章節节条])/i;

const ANY_NUMBER = new RegExp(`${DECIMAL.source}|${ORDINAL.source}|${NAMED.source}`, "i");

const pathIn = (number: string): string => /(?:\d+|\b[A-Z]\b)(?:\.\d+)*/.exec(number)?.[0] ?? "";

export function sectionNumberOf(text: string): SectionNumber | undefined {
  if (!ANY_NUMBER.test(text)) return undefined;
  const decimal = DECIMAL.exec(text)?.[0];
  const ordinal = decimal ? undefined : ORDINAL.exec(text)?.[0];
  const number = decimal ?? ordinal ?? NAMED.exec(text)?.[0];
  if (!number) return undefined;
  return {
    length: number.length,
    scheme: decimal ? "decimal" : ordinal ? "ordinal" : "named",
    depth: decimal ? decimal.split(/\.\d/).length : 1,
    path: pathIn(number),
  };
}
