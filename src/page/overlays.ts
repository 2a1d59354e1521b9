/** Text that belongs to no line of the page: watermarks, and lettering along a curve. */

import { boundsOf, holdsCentre } from "../geometry/rect.ts";
import { countOf, median, runsOf } from "../geometry/series.ts";
import { contrast } from "../model/colours.ts";
import type { Glyphs, TextRun } from "../model/marks.ts";
import { kindOf, plainText, SPACE } from "./characters.ts";
import { phraseOf } from "./phrase.ts";
import { marksOf, type Stretch, stretchBounds } from "./stretches.ts";
import { onPaper, PAPER } from "./surfaces.ts";
import type { Phrase } from "./types.ts";
import { changedWord, wordOf } from "./word.ts";

const MIN_WATERMARK_SIZE_IN_POINTS = 24;
const MAX_WATERMARK_CONTRAST_IN_LEVELS = 140;
const MAX_CROSSED_SIZE_RATIO = 0.5;
const MAX_BEND_IN_DEGREES = 40;
const MIN_BEND_IN_DEGREES = 0.3;
const MAX_CURVED_GAP_IN_EMS = 1.5;
const MIN_CURVED_SPACE_IN_EMS = 0.2;
const MIN_CURVED_GLYPHS = 4;

const isFaint = ({ colour, opacity }: TextRun): boolean =>
  opacity > 0 && contrast(onPaper({ colour, opacity, pattern: false }), PAPER) <= MAX_WATERMARK_CONTRAST_IN_LEVELS;

export const mayBeWatermark = (run: TextRun): boolean =>
  run.artifact === "Watermark" || (run.size >= MIN_WATERMARK_SIZE_IN_POINTS && isFaint(run));

/** The runs that are tagged as watermarks, or are large and faint with smaller text across them. */
export function watermarkRuns(stretches: readonly Stretch[]): Set<TextRun> {
  const runs = new Set<TextRun>();
  let tried = 0;
  for (const stretch of stretches) {
    const { run } = stretch;
    if (run.artifact === "Watermark") runs.add(run);
    if (!mayBeWatermark(run) || runs.has(run) || tried++ > 100) continue;
    const bounds = stretchBounds(stretch);
    const crosses = (other: Stretch): boolean =>
      other.run.size <= MAX_CROSSED_SIZE_RATIO * run.size && holdsCentre(bounds, stretchBounds(other));
    if (countOf(stretches, crosses) >= 2) runs.add(run);
  }
  return runs;
}

/** The distance from where one stretch ends to where the next begins, in ems. */
function gapBetween({ x, y }: Glyphs, a: Stretch, b: Stretch): number {
  return (Math.hypot(x[b.start] - x[a.start], y[b.start] - y[a.start]) - (a.right - a.left)) / a.run.size;
}

function curvedPhrase(glyphs: Glyphs, curve: readonly Stretch[]): Phrase {
  const usualGap = median(curve.slice(1).map((stretch, i) => gapBetween(glyphs, curve[i], stretch)));
  const isOneWord = (a: Stretch, b: Stretch): boolean =>
    !(kindOf(glyphs.text[b.start - 1]) & SPACE) && gapBetween(glyphs, a, b) < usualGap + MIN_CURVED_SPACE_IN_EMS;
  const words = runsOf(curve, isOneWord).map((letters) => {
    const text = plainText(letters.flatMap(({ start, end }) => glyphs.text.slice(start, end)).join("")).trim();
    const bounds = boundsOf(letters.map(stretchBounds));
    return changedWord(wordOf(letters[0].run, text, 0, 0, bounds.bottom, letters.flatMap(marksOf)), bounds);
  });
  return phraseOf(words);
}

/** Takes out lettering that bends from one glyph to the next, as around a seal. */
export function takeCurvedText(glyphs: Glyphs, stretches: Stretch[]): { curved: Phrase[]; straight: Stretch[] } {
  if (stretches.every((stretch) => stretch.heading % 90 === 0)) return { curved: [], straight: stretches };
  const bends = (a: Stretch, b: Stretch): boolean => {
    const bend = Math.abs(((b.run.angle - a.run.angle + 540) % 360) - 180);
    const isNext = b.start - a.start <= 3 && gapBetween(glyphs, a, b) <= MAX_CURVED_GAP_IN_EMS;
    return isNext && bend >= MIN_BEND_IN_DEGREES && bend <= MAX_BEND_IN_DEGREES;
  };
  const chains = runsOf(stretches, bends);
  return {
    curved: chains.filter((chain) => chain.length >= MIN_CURVED_GLYPHS).map((chain) => curvedPhrase(glyphs, chain)),
    straight: chains.filter((chain) => chain.length < MIN_CURVED_GLYPHS).flat(),
  };
}
