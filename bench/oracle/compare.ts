import type { PageMarks } from "../../src/model/marks.ts";
import type { Character } from "./pdfium-text.ts";

const TOLERANCE_IN_POINTS = 0.1;

export interface Agreement {
  /** PDFium's characters, and how many of them have a glyph of ours at their origin. */
  origins: number;
  sameOrigins: number;
  /** Those for which PDFium knows the text, and how many of them have the same text in our glyph. */
  characters: number;
  sameCharacters: number;
  /** Our glyphs, and how many have no text. */
  glyphs: number;
  unmapped: number;
  /** How often each kind of disagreement occurs. */
  differences: Map<string, number>;
}

export function noAgreement(): Agreement {
  return {
    origins: 0,
    sameOrigins: 0,
    characters: 0,
    sameCharacters: 0,
    glyphs: 0,
    unmapped: 0,
    differences: new Map(),
  };
}

/** Compatibility forms are folded, since the two readers expand ligatures at different stages. */
const folded = (text: string): string => text.normalize("NFKD").replaceAll("\u00ad", "-");

/** PDFium reports a ligature letter by letter, and a character beyond U+FFFF as its two halves. */
const holds = (ours: string, theirs: string): boolean => ours.includes(theirs) || folded(ours).includes(folded(theirs));

/** Adds one page to each tally. */
export function comparePage({ glyphs, runs }: PageMarks, expected: Character[], tallies: Agreement[]): void {
  const cells = new Map<string, { index: number; font: string }[]>();
  const count = (key: Exclude<keyof Agreement, "differences">): void => {
    for (const tally of tallies) tally[key]++;
  };
  const note = (difference: string): void => {
    for (const { differences } of tallies) differences.set(difference, (differences.get(difference) ?? 0) + 1);
  };
  for (const run of runs) {
    for (let index = run.start; index < run.end; index++) {
      const key = `${Math.floor(glyphs.x[index])} ${Math.floor(glyphs.y[index])}`;
      cells.set(key, [...(cells.get(key) ?? []), { index, font: run.typeface.name }]);
      count("glyphs");
      if (glyphs.text[index] !== "\ufffd") continue;
      count("unmapped");
      note(`unmapped in ${run.typeface.name}`);
    }
  }
  const around = (value: number): number[] => [
    ...new Set([-1, 1].map((sign) => Math.floor(value + sign * TOLERANCE_IN_POINTS))),
  ];
  for (const { x, y, text } of expected) {
    const ours = around(x)
      .flatMap((column) => around(y).flatMap((row) => cells.get(`${column} ${row}`) ?? []))
      .filter(({ index }) => Math.hypot(glyphs.x[index] - x, glyphs.y[index] - y) <= TOLERANCE_IN_POINTS);
    count("origins");
    if (ours.length) count("sameOrigins");
    else note("no glyph at the origin");
    if (text === undefined) continue;
    count("characters");
    if (ours.some(({ index }) => holds(glyphs.text[index], text))) count("sameCharacters");
    else if (ours.length) note(`${spelt(text)} read as ${spelt(glyphs.text[ours[0].index])} in ${ours[0].font}`);
  }
}

const spelt = (text: string): string =>
  `"${text.replace(/\p{C}/gu, (unit) => `U+${unit.codePointAt(0)?.toString(16)}`)}"`;
