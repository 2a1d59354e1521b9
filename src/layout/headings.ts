/** Which blocks are headings. */
import { boundsOf, centreX } from "../geometry/rect.ts";
import { concatMap, countOf, maxBy, shareOf } from "../geometry/series.ts";
import type { OutlineEntry } from "../model/source.ts";
import { hasWord, isBullet, plainForm } from "../page/patterns.ts";

import { headingSigns, isTaggedHeading, MIN_TITLE_IN_BODY_SIZES, type Signs } from "./heading-signs.ts";
import weights from "./heading-weights.json" with { type: "json" };
import { type SectionNumber, sectionNumberOf } from "./section-numbers.ts";
import { isSameStyle, styleKey } from "./styles.ts";
import type { Draft, Style } from "./types.ts";

const MAX_LINES = 6;
const MAX_CHARACTERS = 220;
const MAX_PLAIN_CHARACTERS = 80;

const MAX_NEIGHBOURS = 30;
const MAX_TITLE_PAGE_BLOCKS = 20;
const MIN_PEERS = 3;
const ABSTRACT = /^(?:Abstract|ABSTRACT)(?:$| ?[.:—–-])/;

function hasHeadingShape({ type, marker, lineCount, content: { text } }: Draft): boolean {
  if (lineCount === 0 || lineCount > MAX_LINES || text.length > MAX_CHARACTERS) return false;
  return type === "paragraph" || type === "heading" || (type === "list-item" && !isBullet(marker));
}

/** Set as the body is, only a short line that is no sentence has a chance. */
function isPlainText(draft: Draft, body: Style): boolean {
  const { text } = draft.content;
  const isSentence = text.length > MAX_PLAIN_CHARACTERS || ".,;".includes(text[text.length - 1]);
  return isSentence && draft.type !== "heading" && isSameStyle(draft.style, body) && !isTaggedHeading(draft);
}

const titleForm = (text: string, number: SectionNumber | undefined): string => plainForm(text.slice(number?.length));

/** The level that the PDF's outline gives to each block that it names. */
export function outlineLevels(
  byPage: ReadonlyMap<number, Draft[]>,
  outline: readonly OutlineEntry[],
): Map<Draft, number> {
  const levels = new Map<Draft, number>();
  for (const [page, entries] of Map.groupBy(outline, (entry) => entry.page ?? 0)) {
    const longest = entries.reduce((most, { title }) => Math.max(most, title.length), 0);
    const candidates = (byPage.get(page) ?? []).filter(
      (draft) => draft.content.text.length < longest + 20 && hasHeadingShape(draft),
    );
    const byTitle = Map.groupBy(candidates, (draft) => titleForm(draft.content.text, draft.number));
    for (const { title, level } of entries) {
      const matches =
        byTitle.get(titleForm(title, sectionNumberOf(title)))?.filter((draft) => !levels.has(draft)) ?? [];
      const match = maxBy(matches, ({ style }) => style.size + Number(style.bold));
      if (match) levels.set(match, level);
    }
  }
  return levels;
}

/** What a block is compared with on its own page. */
interface PageFacts {
  largestSize: number;
  abstractTop: number;
  isCover: boolean;
  isTitlePage: boolean;
  /** The styles of its paragraphs of several lines. A cover or a slide may have none. */
  proseStyles: Style[];
}

/** A few short texts on one axis: a title, and who wrote it where and when. */
function isTitlePage(drafts: readonly Draft[]): boolean {
  if (drafts.length > MAX_TITLE_PAGE_BLOCKS) return false;
  const isDisplayed = ({ type, lineCount, centred }: Draft): boolean =>
    type === "visual" || (type === "paragraph" && (lineCount < 3 || centred));
  if (!drafts.every(isDisplayed)) return false;
  const middle = centreX(boundsOf(drafts));
  const onAxis = countOf(drafts, (draft) => !draft.ready && Math.abs(centreX(draft) - middle) < draft.style.size);
  return onAxis >= Math.max(3, 0.6 * drafts.length);
}

function factsOf(drafts: readonly Draft[]): PageFacts {
  const facts: PageFacts = {
    largestSize: 0,
    abstractTop: -Infinity,
    isCover: true,
    isTitlePage: isTitlePage(drafts),
    proseStyles: [],
  };
  for (let index = drafts.length - 1; index >= 0; index--) {
    const {
      type,
      style,
      lineCount,
      top,
      content: { text },
    } = drafts[index];
    const isShort = text.length <= MAX_PLAIN_CHARACTERS;
    // A paper's number may be set larger than its title.
    if (style.size > facts.largestSize && !/^\S*\d{3}\S*$/.test(text)) facts.largestSize = style.size;
    if (text[0] === "A" && ABSTRACT.test(text)) facts.abstractTop = top;
    facts.isCover &&= type === "visual" || (type === "paragraph" && isShort);
    const isProse = type === "paragraph" && lineCount > 1 && !isShort && text.endsWith(".");
    if (isProse && facts.proseStyles.length < MAX_NEIGHBOURS) facts.proseStyles.push(style);
  }
  return facts;
}

/** How many lines near it on its page, itself included, have the same words. */
function recurrencesOf(drafts: readonly Draft[], index: number): number {
  const { page, content } = drafts[index];
  const end = Math.min(drafts.length, index + MAX_NEIGHBOURS);
  let count = 0;
  for (let near = Math.max(0, index - MAX_NEIGHBOURS); near < end; near++) {
    if (drafts[near].page === page && drafts[near].content.text === content.text) count++;
  }
  return count;
}

function pageSigns(draft: Draft, page: PageFacts, body: Style): Signs {
  const { style } = draft;
  const isLargest = style.size > 0.95 * page.largestSize;
  return {
    title: isLargest && style.size > MIN_TITLE_IN_BODY_SIZES * body.size,
    largest: isLargest && style.size > 1.04 * body.size,
    // Between a paper's title and its abstract stand its authors, however large they are set.
    byline: draft.bottom < page.abstractTop && !isLargest && !draft.number,
    setAsProse:
      !isSameStyle(style, body) && page.proseStyles.some((other) => other !== style && isSameStyle(style, other)),
    onTitlePage: page.isTitlePage && !isLargest && !draft.number,
    onCover: page.isCover && !isLargest,
  };
}

interface Scored {
  draft: Draft;
  score: number;
}

const isHeading = ({ score }: Scored): boolean => score >= 1;

/** A document keeps a style for one purpose, so the clear cases of a style lift the doubtful ones. */
function addPeerScores(scored: readonly Scored[], body: Style): void {
  const styled = scored.filter(({ draft }) => !isSameStyle(draft.style, body));
  if (styled.length < MIN_PEERS) return;
  for (const peers of Map.groupBy(styled, ({ draft }) => styleKey(draft.style)).values()) {
    if (peers.length < MIN_PEERS) continue;
    const lift = Math.max(0, shareOf(peers, isHeading) - 0.3);
    for (const peer of peers) peer.score += lift;
  }
}

/** A block that may be a heading. */
export interface Candidate {
  draft: Draft;
  signs: Signs[];
}

export function candidatesAmong(
  byPage: ReadonlyMap<number, Draft[]>,
  body: Style,
  outlined: ReadonlyMap<Draft, number>,
): Candidate[] {
  const drafts = concatMap([...byPage.values()], (page) => page);
  const candidates: Candidate[] = [];
  let facts: PageFacts | undefined;
  drafts.forEach((draft, index) => {
    if (index && drafts[index - 1].page !== draft.page) facts = undefined;
    if (draft.type !== "heading" && !hasHeadingShape(draft)) return;
    // The outline names it, or it was split from the start of a paragraph.
    const stated = draft.type === "heading" || outlined.has(draft);
    if ((!stated && isPlainText(draft, body)) || !hasWord(draft.content.text)) return;
    facts ??= factsOf(byPage.get(draft.page) ?? []);
    const signs = headingSigns(drafts, index, body);
    signs.push(pageSigns(draft, facts, body), { stated, recurring: recurrencesOf(drafts, index) >= MIN_PEERS });
    candidates.push({ draft, signs });
  });
  return candidates;
}

/** A score of 1 or more makes a heading. */
export function headingScore(groups: readonly Signs[], factors: Record<string, number>): number {
  let score = 0;
  for (const signs of groups) for (const name in signs) if (signs[name]) score += Number(signs[name]) * factors[name];
  return score;
}

export function findHeadings(
  candidates: readonly Candidate[],
  body: Style,
  factors: Record<string, number> = weights,
): Draft[] {
  const scored = candidates.map(({ draft, signs }): Scored => ({ draft, score: headingScore(signs, factors) }));
  addPeerScores(scored, body);
  return scored.filter(isHeading).map(({ draft }) => draft);
}
