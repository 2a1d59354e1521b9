/** A page's glyphs, made ready for the loops that visit every one of them. */
import { IDENTITY, type Matrix } from "../geometry/matrix.ts";
import type { Glyphs, PageMarks, TextRun } from "../model/marks.ts";
import { classify, kindOf, REVERSED, SOFT_HYPHEN, SPELT, UNMAPPED } from "./characters.ts";
import { lowerHangingSigns } from "./hanging-signs.ts";

export const ASCENT_IN_EMS = 0.8;
export const DESCENT_IN_EMS = 0.2;

/** Text within this of a quarter turn, as in the OCR layer of a crooked scan, is taken to be square. */
const MAX_SKEW_IN_DEGREES = 4;

const MIN_UNMAPPED_DOTS = 6;
const MAX_DOT_ADVANCE_IN_EMS = 0.35;

/** Each glyph is placed in the frame where its own run reads from left to right. */
export interface Lettering {
  x: Float32Array;
  y: Float32Array;
  advance: Float32Array;
  /** A copy, since accents are moved into their letters. */
  text: string[];
  /** The flags of characters.ts. */
  kinds: Uint16Array;
  /** One character for each glyph: its text, unless it is spelt. Most words are cut from this in one piece. */
  ascii: string;
  hasRightToLeft: boolean;
}

/** The direction in which a run's glyphs advance, in whole degrees. */
export function headingOf(run: TextRun): number {
  if (run.angle === 0 && !run.vertical) return 0;
  const angle = run.vertical ? run.angle + 90 : run.angle;
  const square = Math.round(angle / 90) * 90;
  return ((Math.abs(angle - square) <= MAX_SKEW_IN_DEGREES ? square : Math.round(angle)) % 360) | 0;
}

/** The map to the page from the frame of text with this heading. */
export function headingToPage(heading: number): Matrix {
  if (!heading) return IDENTITY;
  const exact = heading % 90 ? (value: number): number => value : Math.round;
  const cos = exact(Math.cos((heading * Math.PI) / 180));
  const sin = exact(Math.sin((heading * Math.PI) / 180));
  return [cos, sin, -sin, cos, 0, 0];
}

function straighten(lettering: Lettering, { x, y }: Glyphs, run: TextRun): void {
  const [cos, sin] = headingToPage(headingOf(run));
  // A column of vertical writing is centred on its origins.
  const drop = run.vertical ? (ASCENT_IN_EMS - 0.5) * run.size : 0;
  for (let i = run.start; i < run.end; i++) {
    lettering.x[i] = x[i] * cos + y[i] * sin;
    lettering.y[i] = y[i] * cos - x[i] * sin + drop;
  }
}

/** Gives a glyph another text, of the same kind unless a kind is given. */
export function respell(lettering: Lettering, glyph: number, text: string, kind = lettering.kinds[glyph]): void {
  lettering.text[glyph] = text;
  lettering.kinds[glyph] = kind | SPELT;
}

/** A soft hyphen that takes room is printed as a hyphen; one that the next glyph is set on top of is not printed. */
function resolveSoftHyphens(lettering: Lettering): void {
  const { x, y, advance, text } = lettering;
  for (let i = text.indexOf("\u00ad"); i >= 0; i = text.indexOf("\u00ad", i + 1)) {
    const isUnder = y[i + 1] === y[i] && Math.abs(x[i + 1] - x[i]) < advance[i] / 3;
    const printed = isUnder || !advance[i] ? "" : "-";
    respell(lettering, i, printed, kindOf(printed));
  }
}

/** A long row of narrow glyphs that have no known text is a row of dots. */
function resolveUnmappedLeaders(lettering: Lettering, runs: readonly TextRun[]): void {
  const { advance, text, kinds } = lettering;
  for (const { start, end, size } of runs) {
    for (let from = start, to = start + 1; from < end; from = to++) {
      if (!(kinds[from] & UNMAPPED)) continue;
      while (to < end && advance[to] === advance[from] && (text[to] === "\ufffd" || !text[to])) to++;
      if (to - from < MIN_UNMAPPED_DOTS || advance[from] > MAX_DOT_ADVANCE_IN_EMS * size) continue;
      for (let dot = from; dot < to; dot++) respell(lettering, dot, ".", kindOf("."));
    }
  }
}

const decoder = new TextDecoder();

export function letteringOf({ glyphs, runs }: PageMarks): Lettering {
  const { x, y, advance, text } = glyphs;
  // Allocating a buffer costs more than filling it.
  const buffer = new ArrayBuffer(3 * text.length);
  const kinds = new Uint16Array(buffer, 0, text.length);
  const bytes = new Uint8Array(buffer, kinds.byteLength);
  const allKinds = classify(text, kinds, bytes);
  const hasRightToLeft = (allKinds & REVERSED) !== 0;
  const displaced = runs.filter((run) => run.angle !== 0 || run.vertical || run.typeface.math);
  const lettering = {
    x: displaced.length ? x.slice() : x,
    y: displaced.length ? y.slice() : y,
    advance,
    text: text.slice(),
    kinds,
    ascii: decoder.decode(bytes),
    hasRightToLeft,
  };
  for (const run of displaced) {
    if (run.vertical || headingOf(run)) straighten(lettering, glyphs, run);
    if (run.typeface.math) lowerHangingSigns(lettering, run);
  }
  if (allKinds & SOFT_HYPHEN) resolveSoftHyphens(lettering);
  if (allKinds & UNMAPPED) resolveUnmappedLeaders(lettering, runs);
  return lettering;
}
