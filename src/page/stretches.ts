/** Glyphs to stretches: the pieces of a line that were painted in one go. */
import { transformRect } from "../geometry/matrix.ts";
import type { Rect } from "../geometry/rect.ts";
import type { MarkList, TextRun } from "../model/marks.ts";
import { LETTER, SPACE } from "./characters.ts";
import { ASCENT_IN_EMS, DESCENT_IN_EMS, headingOf, headingToPage, type Lettering } from "./lettering.ts";
import { addMarks, markRange } from "./mark-list.ts";
import type { Suppressed } from "./suppressed.ts";

const MAX_GAP_IN_EMS = 1;
const MAX_DRIFT_IN_EMS = 0.12;
/** Kerning never moves a glyph back over more than this share of the one before. */
const MAX_KERN_IN_ADVANCES = 0.55;
/** A glyph narrower than this does not move the pen: it is a mark on its neighbour. */
export const MAX_MARK_ADVANCE_IN_EMS = 0.02;

/** Wider than kerning, narrower than the tightest word space. */
const MIN_SPACE_IN_EMS = 0.11;
/** Where spaces are typed, or the font is mathematical, a gap must be plainer than that to part words. */
export const MIN_CLEAR_SPACE_IN_EMS = 0.15;
const MIN_TRACKING_IN_EMS = 0.06;
/** Single letters further apart than this, with no typed space to part their words, are columns. */
const MAX_UNSPACED_TRACKING_IN_EMS = 0.45;
const MIN_TRACKED_SHARE = 0.75;

/** Consecutive glyphs of one run that advance along one baseline. It starts with ink, and its bounds exclude spaces. */
export interface Stretch {
  run: TextRun;
  heading: number;
  start: number;
  end: number;
  left: number;
  right: number;
  baseline: number;
  /** Its place in its line: its left, except that a script is read after the one that it is stacked under. */
  place: number;
  /** Its letter-spacing, in points. */
  tracking: number;
  /** The widest gap within one of its words, letter-spacing included. */
  maxLetterGap: number;
  /** Marks of other runs that go with it: the spaces painted after it, and accents. */
  extras: MarkList | undefined;
  /** Printed more than once, to look bold. */
  overprinted: boolean;
  /** It runs into the text before it in its line, and is no part of it. */
  collides: boolean;
}

/** The stretch that starts at glyph `start` and ends at or before `limit`. */
function stretchFrom({ x, y, advance, kinds }: Lettering, run: TextRun, start: number, limit: number): Stretch {
  const { size } = run;
  const maxGap = MAX_GAP_IN_EMS * size;
  const maxDrift = MAX_DRIFT_IN_EMS * size;
  const maxMarkAdvance = MAX_MARK_ADVANCE_IN_EMS * size;
  const minTracking = MIN_TRACKING_IN_EMS * size;
  // Of the last glyph that moved the pen.
  let lastY = y[start];
  let lastAdvance = advance[start];
  let lastKind = kinds[start];
  let right = x[start] + lastAdvance;
  let letterPairs = 0;
  let openPairs = 0;
  let openWidth = 0;
  let hasSpaces = false;
  let end = start + 1;
  for (; end < limit; end++) {
    const kind = kinds[end];
    if (kind & SPACE) continue;
    const left = x[end];
    const width = advance[end];
    const gap = left - right;
    const drift = Math.abs(y[end] - lastY);
    if (width < maxMarkAdvance && Math.abs(gap) < size && drift < size) continue;
    if (!(gap <= maxGap && gap >= -MAX_KERN_IN_ADVANCES * lastAdvance && drift <= maxDrift)) break;
    if (kinds[end - 1] & SPACE) hasSpaces = true;
    else if (kind & lastKind & LETTER) {
      letterPairs++;
      const isOpen = gap > minTracking ? 1 : 0;
      openPairs += isOpen;
      openWidth += isOpen * gap;
    }
    lastY = y[end];
    lastAdvance = width;
    lastKind = kind;
    right = left + width;
  }
  const isMath = run.typeface.math;
  const tracking = openWidth / Math.max(1, openPairs);
  const isPlausible = hasSpaces || tracking <= MAX_UNSPACED_TRACKING_IN_EMS * size;
  const isTracked =
    openPairs >= 2 && openPairs >= MIN_TRACKED_SHARE * letterPairs && isPlausible && !isMath && run.confidence === 1;
  const space = hasSpaces || isMath || isTracked || !letterPairs ? MIN_CLEAR_SPACE_IN_EMS : MIN_SPACE_IN_EMS;
  return {
    run,
    heading: headingOf(run),
    start,
    end,
    left: x[start],
    right,
    baseline: y[start],
    place: x[start],
    tracking: isTracked ? tracking : 0,
    // Each glyph of recognised text is a whole word.
    maxLetterGap: run.confidence < 1 ? -Infinity : (isTracked ? tracking : 0) + space * size,
    extras: undefined,
    overprinted: false,
    collides: false,
  };
}

/** Spaces that lead a run go with the stretch before them, or into `strays` if the page has none yet. */
function addStretchesOf(lettering: Lettering, run: TextRun, stretches: Stretch[], strays: MarkList): void {
  let start = run.start;
  while (start < run.end && lettering.kinds[start] & SPACE) start++;
  if (start > run.start) {
    const spaces = markRange(run.firstMark, start - run.start);
    if (stretches.length) addExtras(stretches[stretches.length - 1], spaces);
    else addMarks(strays, spaces);
  }
  while (start < run.end) {
    const stretch = stretchFrom(lettering, run, start, run.end);
    stretches.push(stretch);
    start = stretch.end;
  }
}

/** Every glyph is in one of the stretches, unless the page has nothing but spaces. */
export function stretchesOf(lettering: Lettering, runs: readonly TextRun[], suppressed: Suppressed): Stretch[] {
  const stretches: Stretch[] = [];
  const strays: MarkList = [];
  for (let i = 0; i < runs.length; i++) addStretchesOf(lettering, runs[i], stretches, strays);
  if (!strays.length) return stretches;
  if (stretches.length) addExtras(stretches[0], strays);
  else suppressed.add("decoration", { left: 0, top: 0, right: 0, bottom: 0 }, strays);
  return stretches;
}

export function addExtras(stretch: Stretch, marks: MarkList): void {
  if (stretch.extras) addMarks(stretch.extras, marks);
  else stretch.extras = marks;
}

/** Cuts a stretch before each glyph for which `startsPart` holds. Spaces stay with the glyph before them. */
export function cutStretch(lettering: Lettering, stretch: Stretch, startsPart: (glyph: number) => boolean): Stretch[] {
  const parts: Stretch[] = [];
  let start = stretch.start;
  for (let glyph = start + 1; glyph <= stretch.end; glyph++) {
    if (glyph < stretch.end && (lettering.kinds[glyph] & SPACE || !startsPart(glyph))) continue;
    const part = stretchFrom(lettering, stretch.run, start, glyph);
    part.end = glyph;
    part.tracking = stretch.tracking;
    part.maxLetterGap = stretch.maxLetterGap;
    parts.push(part);
    start = glyph;
  }
  parts[parts.length - 1].extras = stretch.extras;
  return parts;
}

export function marksOf({ run, start, end, extras }: Stretch): MarkList {
  const marks = markRange(run.firstMark + start - run.start, end - start);
  if (extras) addMarks(marks, extras);
  return marks;
}

/** Its bounds on the page. */
export function stretchBounds({ run, heading, left, right, baseline }: Stretch): Rect {
  const rect = { left, top: baseline - ASCENT_IN_EMS * run.size, right, bottom: baseline + DESCENT_IN_EMS * run.size };
  return heading ? transformRect(headingToPage(heading), rect) : rect;
}
