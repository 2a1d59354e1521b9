/** Tells the page's running text from the short texts that may label a figure. */
import { areaOf, holdsCentre, overlapX, type Rect, widthOf } from "../../geometry/rect.ts";
import { RectIndex } from "../../geometry/rect-index.ts";
import { countOf, sumOf } from "../../geometry/series.ts";
import { captionSubject } from "../../model/captions.ts";
import { commonSize } from "../../page/common-size.ts";
import { hasWord, SOURCE_NOTE } from "../../page/patterns.ts";
import type { Page, Phrase } from "../../page/types.ts";

import type { PageTable } from "../../tables/types.ts";

export interface PageText {
  /** The size of the body text, in points. */
  em: number;
  /** Lines of paragraphs, captions and notes. */
  prose: RectIndex<Phrase>;
  /** The others, and small slanted texts. */
  loose: RectIndex<Phrase>;
  /** There is enough of it, tables included, to be what the page is for. */
  isAmple: boolean;
}

/** Fewer words than this on a picture that fills the page are a stamp or a page number on a scan. */
const MIN_AMPLE_WORDS = 25;
const MIN_BODY_SIZE_IN_POINTS = 7;
const MAX_BODY_SIZE_IN_POINTS = 14;
const MIN_PROSE_WORDS = 6;
const MIN_COLUMN_WORDS = 3;
const MIN_PROSE_WIDTH_IN_EMS = 11;
const MAX_LEADING_IN_EMS = 1.7;
/** Larger words on a picture are a title of the page. */
export const MAX_INNER_LABEL_SIZE_IN_EMS = 1.5;

const UNSPACED_SENTENCE = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]{12}/u;

/** A page that holds only a title, or only a map's labels, has no body text to measure. */
const bodySize = (phrases: readonly Phrase[]): number =>
  Math.min(MAX_BODY_SIZE_IN_POINTS, Math.max(MIN_BODY_SIZE_IN_POINTS, commonSize(phrases)));

function hasWords({ words }: Phrase, count: number): boolean {
  let missing = count;
  for (let index = 0; index < words.length && missing > 0; index++) if (hasWord(words[index].text)) missing--;
  return missing === 0;
}

const isWide = (phrase: Phrase): boolean => widthOf(phrase) >= MIN_PROSE_WIDTH_IN_EMS * phrase.size;

const isCaptionOrNote = ({ text }: Phrase): boolean => captionSubject(text) !== undefined || SOURCE_NOTE.test(text);

function isProse(phrase: Phrase): boolean {
  if (phrase.turn !== 0) return false;
  const isSentence = isWide(phrase) && (hasWords(phrase, MIN_PROSE_WORDS) || UNSPACED_SENTENCE.test(phrase.text));
  return isSentence || isCaptionOrNote(phrase);
}

/** Whether two lines stand one under the other as in a paragraph. */
export function adjoin(a: Phrase, b: Phrase): boolean {
  const leading = Math.abs(a.baseline - b.baseline);
  if (leading > MAX_LEADING_IN_EMS * a.size || Math.abs(a.size - b.size) > 0.05 * a.size) return false;
  if (leading < a.size / 2) return overlapX(a, b) > -a.size;
  return (
    overlapX(a, b) > 0 &&
    (Math.abs(a.left - b.left) < 2 * a.size || Math.abs(a.left + a.right - b.left - b.right) < a.size)
  );
}

export function pageText(page: Page, tables: readonly PageTable[]): PageText {
  const { phrases, overlays } = page;
  const em = bodySize(phrases);
  const flags = phrases.map(isProse);
  // A paragraph's short lines are known by their neighbours. Phrases are in the order of their baselines.
  const spread = (index: number, step: number): void => {
    const line = phrases[index];
    if (!flags[index] || !(isWide(line) || hasWords(line, MIN_COLUMN_WORDS) || isCaptionOrNote(line))) return;
    for (let next = index + step; next >= 0 && next < phrases.length; next += step) {
      const other = phrases[next];
      if (other.turn !== 0 || Math.abs(other.baseline - line.baseline) > MAX_LEADING_IN_EMS * line.size) break;
      flags[next] ||= adjoin(line, other);
    }
  };
  for (let index = 0; index < phrases.length; index++) spread(index, 1);
  for (let index = phrases.length - 1; index >= 0; index--) spread(index, -1);
  const prose: Phrase[] = [];
  const loose: Phrase[] = [];
  for (let index = 0; index < phrases.length; index++) (flags[index] ? prose : loose).push(phrases[index]);
  for (const overlay of overlays) if (overlay.size <= MAX_INNER_LABEL_SIZE_IN_EMS * em) loose.push(overlay);
  const wordCount =
    sumOf(phrases, ({ words }) => words.length) +
    sumOf(tables, ({ table }) => countOf(table.cells, ({ text }) => text !== ""));
  return {
    em,
    isAmple: wordCount >= MIN_AMPLE_WORDS,
    prose: new RectIndex(prose, page),
    loose: new RectIndex(loose, page),
  };
}

export const centredIn = <T extends Rect>(area: Rect, index: RectIndex<T>): T[] =>
  index.meeting(area).filter((item) => holdsCentre(area, item));

/** The share of an area that the phrases centred in it take up. */
export const textShare = (area: Rect, phrases: RectIndex<Phrase>): number =>
  sumOf(centredIn(area, phrases), areaOf) / Math.max(1, areaOf(area));
