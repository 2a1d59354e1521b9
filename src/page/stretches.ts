/** Glyphs to stretches: the pieces of a line that were painted in one go. */
import { IDENTITY, type Matrix, transformRect } from "../geometry/matrix.ts";
import type { Rect } from "../geometry/rect.ts";
import type { MarkId, PageMarks, TextRun } from "../model/marks.ts";
import { isLetter, isSpace } from "./characters.ts";
import type { Suppressed } from "./suppressed.ts";
import { headingOf } from "./turn.ts";

export const ASCENT_IN_EMS = 0.8;
export const DESCENT_IN_EMS = 0.2;

const MAX_GAP_IN_EMS = 1;
const MAX_DRIFT_IN_EMS = 0.12;
/** Kerning never moves a glyph back over more than this share of the one before. */
const MAX_KERN_IN_ADVANCES = 0.55;
const MIN_TRACKING_IN_EMS = 0.06;
/** A glyph narrower than this does not move the pen: it is a mark on its neighbour. */
export const MAX_MARK_ADVANCE_IN_EMS = 0.02;

/** The page's glyphs, each placed in the frame where its own run reads from left to right. */
export interface Lettering {
  x: Float32Array;
  y: Float32Array;
  advance: Float32Array;
  /** A copy, since accents are moved into their letters. */
  text: string[];
}

/** Consecutive glyphs of one run that advance along one baseline. It starts with ink, and its bounds exclude spaces. */
export interface Stretch {
  run: TextRun;
  heading: number;
  start: number;
  end: number;
  left: number;
  right: number;
  baseline: number;
  /** The letter-spacing, in points. */
  tracking: number;
  /** Spaces from other runs that were painted next to it. */
  blanks: MarkId[] | undefined;
  /** Printed more than once, to look bold. */
  overprinted: boolean;
  /** It runs into the text before it in its line, and is no part of it. */
  collides: boolean;
}

/** The map to the page from the frame of text with this heading. */
export function headingToPage(heading: number): Matrix {
  if (!heading) return IDENTITY;
  const exact = heading % 90 ? (value: number): number => value : Math.round;
  const cos = exact(Math.cos((heading * Math.PI) / 180));
  const sin = exact(Math.sin((heading * Math.PI) / 180));
  return [cos, sin, -sin, cos, 0, 0];
}

export function letteringOf({ glyphs, runs }: PageMarks): Lettering {
  const turned = runs.filter((run) => run.vertical || headingOf(run));
  const x = turned.length ? glyphs.x.slice() : glyphs.x;
  const y = turned.length ? glyphs.y.slice() : glyphs.y;
  for (const run of turned) {
    const [cos, sin] = headingToPage(headingOf(run));
    // A column of vertical writing is centred on its origins.
    const drop = run.vertical ? (ASCENT_IN_EMS - 0.5) * run.size : 0;
    for (let i = run.start; i < run.end; i++) {
      x[i] = glyphs.x[i] * cos + glyphs.y[i] * sin;
      y[i] = glyphs.y[i] * cos - glyphs.x[i] * sin + drop;
    }
  }
  return { x, y, advance: glyphs.advance, text: glyphs.text.slice() };
}

/** The stretch that starts at glyph `start` and ends at or before `limit`. */
export function stretchFrom({ x, y, advance, text }: Lettering, run: TextRun, start: number, limit: number): Stretch {
  const { size } = run;
  let last = start;
  let right = x[start] + advance[start];
  let letterPairs = 0;
  let openPairs = 0;
  let openWidth = 0;
  let afterLetter = isLetter(text[start].charCodeAt(0));
  let end = start + 1;
  for (; end < limit; end++) {
    const code = text[end].charCodeAt(0);
    if (isSpace(code)) {
      afterLetter = false;
      continue;
    }
    const gap = x[end] - right;
    const drift = Math.abs(y[end] - y[last]);
    if (advance[end] < MAX_MARK_ADVANCE_IN_EMS * size && Math.abs(gap) < size && drift < size) continue;
    if (gap > MAX_GAP_IN_EMS * size || gap < -MAX_KERN_IN_ADVANCES * advance[last]) break;
    if (!(drift <= MAX_DRIFT_IN_EMS * size)) break;
    const letter = isLetter(code);
    if (letter && afterLetter) {
      letterPairs++;
      if (gap > MIN_TRACKING_IN_EMS * size) {
        openPairs++;
        openWidth += gap;
      }
    }
    afterLetter = letter;
    last = end;
    right = x[end] + advance[end];
  }
  const isTracked = openPairs >= 2 && openPairs >= 0.75 * letterPairs && !run.typeface.math && run.confidence === 1;
  return {
    run,
    heading: headingOf(run),
    start,
    end,
    left: x[start],
    right,
    baseline: y[start],
    tracking: isTracked ? openWidth / openPairs : 0,
    blanks: undefined,
    overprinted: false,
    collides: false,
  };
}

/** Every glyph is in one of the stretches, unless the page has nothing but spaces. */
export function stretchesOf(lettering: Lettering, runs: readonly TextRun[], suppressed: Suppressed): Stretch[] {
  const stretches: Stretch[] = [];
  const leading: MarkId[] = [];
  for (const run of runs) {
    for (let start = run.start; start < run.end; ) {
      const { text } = lettering;
      if (isSpace(text[start].charCodeAt(0)) && !text[start].trim()) {
        const previous = stretches.at(-1);
        if (previous) previous.blanks ??= [];
        (previous?.blanks ?? leading).push(run.firstMark + start++ - run.start);
      } else {
        const stretch = stretchFrom(lettering, run, start, run.end);
        stretches.push(stretch);
        start = stretch.end;
      }
    }
  }
  if (leading.length && stretches.length) stretches[0].blanks = leading.concat(stretches[0].blanks ?? []);
  else if (leading.length) suppressed.add("decoration", { left: 0, top: 0, right: 0, bottom: 0 }, leading);
  return stretches;
}

/** Cuts a stretch before each glyph for which `startsPart` holds. Spaces stay with the glyph before them. */
export function cutStretch(lettering: Lettering, stretch: Stretch, startsPart: (glyph: number) => boolean): Stretch[] {
  const parts: Stretch[] = [];
  let start = stretch.start;
  for (let glyph = start + 1; glyph <= stretch.end; glyph++) {
    if (glyph < stretch.end && (isSpace(lettering.text[glyph].charCodeAt(0)) || !startsPart(glyph))) continue;
    const part = stretchFrom(lettering, stretch.run, start, glyph);
    part.end = glyph;
    part.tracking = stretch.tracking;
    parts.push(part);
    start = glyph;
  }
  parts[parts.length - 1].blanks = stretch.blanks;
  return parts;
}

export function marksOf({ run, start, end, blanks }: Stretch): MarkId[] {
  return Array.from({ length: end - start }, (_, i) => run.firstMark + start - run.start + i).concat(blanks ?? []);
}

/** Its bounds on the page. */
export function stretchBounds({ run, heading, left, right, baseline }: Stretch): Rect {
  const rect = { left, top: baseline - ASCENT_IN_EMS * run.size, right, bottom: baseline + DESCENT_IN_EMS * run.size };
  return heading ? transformRect(headingToPage(heading), rect) : rect;
}
