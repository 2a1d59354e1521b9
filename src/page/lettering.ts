/** A page's glyphs, made ready for the loops that visit every one of them. */
import { IDENTITY, type Matrix } from "../geometry/matrix.ts";
import type { Glyphs, PageMarks, TextRun } from "../model/marks.ts";
import { classify, kindOf, REVERSED, SOFT_HYPHEN, UNMAPPED } from "./characters.ts";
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
  kinds: Uint8Array;
  hasRightToLeft: boolean;
}

/** The direction in which a run's glyphs advance, in whole degrees. */
export function headingOf(run: TextRun): number {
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

function straighten(lettering: Lettering, { x, y }: Glyphs, turned: readonly TextRun[]): void {
  for (const run of turned) {
    const [cos, sin] = headingToPage(headingOf(run));
    // A column of vertical writing is centred on its origins.
    const drop = run.vertical ? (ASCENT_IN_EMS - 0.5) * run.size : 0;
    for (let i = run.start; i < run.end; i++) {
      lettering.x[i] = x[i] * cos + y[i] * sin;
      lettering.y[i] = y[i] * cos - x[i] * sin + drop;
    }
  }
}

/** A soft hyphen that takes room is printed as a hyphen; one that the next glyph is set on top of is not printed. */
function resolveSoftHyphens({ x, y, advance, text, kinds }: Lettering): void {
  for (let i = kinds.indexOf(SOFT_HYPHEN); i >= 0; i = kinds.indexOf(SOFT_HYPHEN, i + 1)) {
    const isUnder = y[i + 1] === y[i] && Math.abs(x[i + 1] - x[i]) < advance[i] / 3;
    text[i] = isUnder || !advance[i] ? "" : "-";
    kinds[i] = kindOf(text[i]);
  }
}

/** A long row of narrow glyphs that have no known text is a row of dots. */
function resolveUnmappedLeaders({ advance, text, kinds }: Lettering, runs: readonly TextRun[]): void {
  for (const { start, end, size } of runs) {
    for (let from = start, to = start + 1; from < end; from = to++) {
      if (!text[from].startsWith("\ufffd")) continue;
      while (to < end && advance[to] === advance[from] && (text[to] === "\ufffd" || !text[to])) to++;
      if (to - from < MIN_UNMAPPED_DOTS || advance[from] > MAX_DOT_ADVANCE_IN_EMS * size) continue;
      text.fill(".", from, to);
      kinds.fill(kindOf("."), from, to);
    }
  }
}

export function letteringOf({ glyphs, runs }: PageMarks): Lettering {
  const { x, y, advance, text } = glyphs;
  const kinds = new Uint8Array(text.length);
  const allKinds = classify(text, kinds);
  const lettering = { x, y, advance, text: text.slice(), kinds, hasRightToLeft: (allKinds & REVERSED) !== 0 };
  const turned = runs.filter((run) => run.vertical || headingOf(run));
  const mathematical = runs.filter((run) => run.typeface.math);
  if (turned.length || mathematical.length) [lettering.x, lettering.y] = [x.slice(), y.slice()];
  straighten(lettering, glyphs, turned);
  lowerHangingSigns(lettering, mathematical);
  if (allKinds & SOFT_HYPHEN) resolveSoftHyphens(lettering);
  if (allKinds & UNMAPPED) resolveUnmappedLeaders(lettering, runs);
  return lettering;
}
