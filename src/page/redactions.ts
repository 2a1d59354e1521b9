/** Black bars over text. Without a sign in its place, "$1,234,567" with three digits blacked out would read "$1 ,567". */

import { touchingGroups } from "../geometry/connect.ts";
import {
  boundsOf,
  centreX,
  centreY,
  heightOf,
  holdsCentre,
  overlapX,
  padded,
  type Rect,
  widthOf,
} from "../geometry/rect.ts";
import { RectIndex } from "../geometry/rect-index.ts";
import { sumOf } from "../geometry/series.ts";
import { contrast } from "../model/colours.ts";
import { inPageOrder, phraseOf } from "./phrase.ts";
import { type Stretch, stretchBounds } from "./stretches.ts";
import { paintsPoint, type Surface, type Surfaces } from "./surfaces.ts";
import type { Page, Phrase, Word } from "./types.ts";
import { plainLettering, wordOf } from "./word.ts";

export const REDACTED = "█";

const MAX_BAR_LEVEL = 64;
/** More black shapes than this are a drawing or a bar code. */
const MAX_BARS = 1000;
const MAX_SPACE_IN_EMS = 0.7;
const MIN_SPACE_IN_EMS = 0.12;
/** A bar with nothing under it must look like words in a sentence, and not like a swatch or the bar of a chart. */
const MIN_BAR_HEIGHT_IN_EMS = 0.7;
const MAX_BAR_HEIGHT_IN_EMS = 1.8;
const MIN_BAR_ASPECT = 1.5;
const MIN_WORDS_AROUND = 4;

const isBlack = ({ opaque, colour }: Surface): boolean =>
  opaque && colour !== undefined && contrast(colour, 0) <= MAX_BAR_LEVEL;

const liesOn = (bar: Surface, rect: Rect): boolean => paintsPoint(bar, centreX(rect), centreY(rect));

const blotOf = ({ left, right }: Rect | Stretch, baseline: number, size: number): Word =>
  wordOf(plainLettering(size), REDACTED, left, right, baseline, []);

/** The phrases that end just before something in their line, or start just after it. */
function phrasesBeside(rect: Rect, phrases: RectIndex<Phrase>): Phrase[] {
  const middle = centreY(rect);
  return phrases
    .meeting(padded({ ...rect, top: middle, bottom: middle }, heightOf(rect), 0))
    .filter((phrase) => !phrase.turn && overlapX(phrase, rect) >= -MAX_SPACE_IN_EMS * phrase.size);
}

/** Whether the text beside a bar is a label that awaits its value, or a sentence that goes on past it. */
function readsAcross(bar: Rect, beside: readonly Phrase[]): boolean {
  const before = beside.find((phrase) => phrase.left < bar.left);
  const after = beside.find((phrase) => phrase.right > bar.right);
  if (!before || before === after || !/\p{L}{2}/u.test(before.text)) return false;
  if (!after) return before.text.endsWith(":");
  return /^[.,;)]|\p{L}{2}/u.test(after.text) && sumOf(beside, ({ words }) => words.length) >= MIN_WORDS_AROUND;
}

/** A proper redaction removes the words, and leaves only the bar. */
function blotInSentence(bar: Surface, phrases: RectIndex<Phrase>): Word[] {
  if (bar.shape || widthOf(bar) < MIN_BAR_ASPECT * heightOf(bar)) return [];
  const beside = phrasesBeside(bar, phrases);
  if (!readsAcross(bar, beside)) return [];
  const [{ baseline, size }] = beside;
  const fits = heightOf(bar) >= MIN_BAR_HEIGHT_IN_EMS * size && heightOf(bar) <= MAX_BAR_HEIGHT_IN_EMS * size;
  return fits ? [blotOf(bar, baseline, size)] : [];
}

/** One sign for each run of words in a line. */
function blotsOver(stretches: readonly Stretch[]): Word[] {
  const blots = stretches.map((stretch) => blotOf(stretch, stretch.baseline, stretch.run.size));
  return [...Map.groupBy(blots, ({ baseline }) => Math.round(baseline)).values()].flatMap((line) =>
    touchingGroups(line, MAX_SPACE_IN_EMS * line[0].size).map((run) =>
      blotOf(boundsOf(run), run[0].baseline, run[0].size),
    ),
  );
}

function blotsOf(bars: Surface[], concealed: readonly Stretch[], phrases: RectIndex<Phrase>, page: Page): Word[] {
  // A bar with words on it is a panel, or says itself why it is there.
  const blank = bars.filter(
    (bar) => !phrases.meeting(bar).some(({ words }) => words.some((word) => liesOn(bar, word))),
  );
  const index = new RectIndex(blank, page);
  const covered = concealed.filter((stretch) => {
    const bounds = stretchBounds(stretch);
    return !stretch.heading && index.meeting(bounds).some((bar) => liesOn(bar, bounds));
  });
  const blots = blotsOver(covered);
  const placed = new RectIndex(blots, page);
  const empty = blank.filter((bar) => !placed.meeting(bar).some((blot) => holdsCentre(bar, blot)));
  return blots.concat(empty.flatMap((bar) => blotInSentence(bar, phrases)));
}

/** One phrase of a sign and the phrases that it stands between. */
function joined(parts: Phrase[]): Phrase {
  const words = parts.flatMap((part) => part.words).sort((a, b) => a.left - b.left);
  const { typeface, bold, tag } = words.find((word) => word.text !== REDACTED) ?? words[0];
  for (const [i, word] of words.entries()) {
    if (word.text === REDACTED) Object.assign(word, { typeface, bold, tag });
    const before = words[i - 1];
    if (before && (before.text === REDACTED || word.text === REDACTED))
      word.glued = word.left - before.right < MIN_SPACE_IN_EMS * word.size;
  }
  return phraseOf(words);
}

/** The page's phrases, with a sign wherever a black bar stands for words. */
export function withRedactions(page: Page, surfaces: Surfaces, concealed: readonly Stretch[]): Phrase[] {
  const bars = surfaces.items.filter(isBlack);
  if (!bars.length || bars.length > MAX_BARS) return page.phrases;
  const phrases = new RectIndex(page.phrases, page);
  const blots = blotsOf(bars, concealed, phrases, page);
  if (!blots.length) return page.phrases;
  const walls = new RectIndex(
    page.rules.filter((rule) => !rule.horizontal),
    page,
  );
  // Signs are taken from the left, so a phrase is only ever asked for through the last one that took it in.
  const holders = new Map<Phrase, Phrase>();
  const result = new Set(page.phrases);
  for (const blot of blots.sort((a, b) => a.left - b.left)) {
    const neighbours = phrasesBeside(blot, phrases).filter((phrase) => {
      const [left, right] = [Math.min(phrase.right, blot.right), Math.max(phrase.left, blot.left)];
      const gap = { left, right, top: centreY(blot), bottom: centreY(blot) };
      return left > right || !walls.meeting(gap).length;
    });
    const parts = neighbours.map((phrase) => holders.get(phrase) ?? phrase).filter((part) => result.delete(part));
    const whole = joined([phraseOf([blot]), ...parts]);
    for (const phrase of neighbours) holders.set(phrase, whole);
    result.add(whole);
  }
  return inPageOrder([...result]);
}
