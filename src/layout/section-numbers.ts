export interface SectionNumber {
  /** How many characters of the text it takes. */
  length: number;
  /** Numbers of one scheme and depth stand at one level. */
  scheme: "decimal" | "roman" | "letter" | "part" | "chapter";
  /** 2 for "3.1". */
  depth: number;
}

const SCHEMES: [SectionNumber["scheme"], RegExp][] = [
  ["decimal", /^(?:\d{1,2}(?:\.\d{1,2})*|[A-Z](?:\.\d{1,2})+)(?:[.)] ?| )(?=[^\d.])/],
  ["roman", /^[IVX]{1,5}[.)] ?(?=\p{L})/u],
  ["roman", /^[一二三四五六七八九十]{1,3}、/],
  ["letter", /^[A-Z][.)] (?![A-Z]\.)|^[（(][一二三四五六七八九十]{1,3}[)）]/],
  ["part", /^(?:part|book|teil|partie|parte) (?:\d+|[IVX]+|[A-Z])\b[.:]?/i],
  [
    "chapter",
    /^(?:(?:chapter|section|article|appendix|annex|item|kapitel|chapitre|capítulo) (?:\d+[A-C]?|[IVXL]+|[A-Z])\b[.:]?|第.{1,3}[章節节条])/i,
  ],
];

export function sectionNumberOf(text: string): SectionNumber | undefined {
  for (const [scheme, pattern] of SCHEMES) {
    const number = pattern.exec(text)?.[0];
    if (number) return { length: number.length, scheme, depth: scheme === "decimal" ? number.split(/\.\d/).length : 1 };
  }
  return undefined;
}
