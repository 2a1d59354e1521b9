/** What is laid over words to style them: underlines, strike-throughs and links. */
import { centreY, heightOf, holdsCentre, overlapX, padded, type Rect, widthOf } from "../geometry/rect.ts";
import { RectIndex } from "../geometry/rect-index.ts";
import { rankIn } from "../geometry/series.ts";
import type { AnnotationMark } from "../model/marks.ts";
import { giveMarks, restyle } from "./phrase.ts";
import { REDACTED } from "./redactions.ts";
import type { Page, Phrase, Rule, Word } from "./types.ts";

const MAX_UNDERLINE_DROP_IN_EMS = 0.27;
const MIN_STRIKE_RISE_IN_EMS = 0.15;
const MAX_STRIKE_RISE_IN_EMS = 0.45;
/** An underline may run on beneath a space, and may stop short of a word's punctuation. */
const MAX_OVERHANG_IN_EMS = 0.4;
const MAX_SHORTFALL_IN_EMS = 0.9;
const MAX_THICKNESS_IN_EMS = 0.16;
const MAX_REACH_IN_POINTS = 12;
const SAFE_LINK = /^(?:https?:\/\/|mailto:)[^\s\p{Cc}]+$/iu;

const wordsAlong = (phrase: Phrase, rect: Rect): Word[] =>
  phrase.words.filter((word) => overlapX(word, rect) >= widthOf(word) / 2);

/** Styles the words that the rule fits closely, if it does. */
function stylesWords(rule: Rule, phrase: Phrase, meetsUpright: (rule: Rule) => boolean): boolean {
  const { size } = phrase;
  const overhang = MAX_OVERHANG_IN_EMS * size;
  if (rule.left < phrase.left - overhang || rule.right > phrase.right + overhang) return false;
  const drop = (centreY(rule) - phrase.baseline) / size;
  const isStrike = drop <= -MIN_STRIKE_RISE_IN_EMS && drop >= -MAX_STRIKE_RISE_IN_EMS;
  if (!isStrike && !(drop > -0.05 && drop <= MAX_UNDERLINE_DROP_IN_EMS)) return false;
  const words = wordsAlong(phrase, rule);
  if (!words.length || heightOf(rule) > MAX_THICKNESS_IN_EMS * size * (rule.style === "double" ? 2 : 1)) return false;
  const ends = [words[0].left - rule.left, rule.right - words[words.length - 1].right];
  if (ends.some((excess) => excess > overhang || excess < -MAX_SHORTFALL_IN_EMS * size)) return false;
  // A line under figures closes a sum, which is evidence of a table.
  const isUnderFigures = !isStrike && !/\p{L}/u.test(phrase.text);
  const isFractionBar = isStrike && words.some((word) => word.script || word.typeface.math);
  if (isUnderFigures || isFractionBar || meetsUpright(rule)) return false;
  restyle(phrase, words, isStrike ? { strike: true } : { underline: true });
  giveMarks(phrase, words[0], rule.marks);
  return true;
}

/** Moves underlines and strike-throughs into their words, and returns the other rules. */
export function takeTextLines(page: Page): Rule[] {
  if (!page.rules.length) return page.rules;
  const phrases = page.phrases.filter((phrase) => !phrase.turn);
  const baselines = phrases.map((phrase) => phrase.baseline);
  let uprights: RectIndex<Rule> | undefined;
  const meetsUpright = (rule: Rule): boolean => {
    uprights ??= new RectIndex(
      page.rules.filter((other) => !other.horizontal),
      page,
    );
    return uprights.meeting(padded(rule, 1)).length > 0;
  };
  return page.rules.filter((rule) => {
    if (!rule.horizontal) return true;
    const last = rankIn(baselines, rule.bottom + MAX_REACH_IN_POINTS);
    for (let i = rankIn(baselines, rule.top - MAX_REACH_IN_POINTS); i < last; i++) {
      if (stylesWords(rule, phrases[i], meetsUpright)) return false;
    }
    return true;
  });
}

/** Gives each word the address of the link that lies over it, unless the address may spell out a redaction. */
export function applyLinks(page: Page, annotations: readonly AnnotationMark[]): void {
  const links = annotations.filter(({ uri }) => uri !== undefined && SAFE_LINK.test(uri.trim()));
  if (!links.length) return;
  const phrases = new RectIndex(page.phrases, page);
  for (const link of links) {
    const near = phrases.meeting(link);
    const linked = near.map(({ words }) => words.filter((word) => holdsCentre(link, word)));
    if (linked.some((words) => words.some((word) => word.text === REDACTED))) continue;
    for (let i = 0; i < near.length; i++) restyle(near[i], linked[i], { link: link.uri?.trim() });
  }
}
