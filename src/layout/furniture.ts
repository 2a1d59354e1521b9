/** Running headers, footers and page numbers, from all pages together. */
import { boundsOf, centreY } from "../geometry/rect.ts";
import { concatMap, quantile } from "../geometry/series.ts";
import type { SuppressionReason } from "../model/coverage.ts";
import { hasWord } from "../page/patterns.ts";
import { isFolio } from "./margin-evidence.ts";
import { isSameStyle } from "./styles.ts";
import type { Draft, Side, Style } from "./types.ts";

/** How many neighbours with the same wording are compared. Left and right pages may differ. */
const REACH = 3;
const MAX_DRIFT_IN_EMS = 1;
/** Among several pages, furniture mostly repeats or keeps its place. */
const MIN_LONE_SCORE = 1.4;
/** Where other pages have their body text, what does not repeat needs much plainer signs. */
const MIN_SCORE_IN_BODY = 2.2;
const MIN_REPEATED_SCORE = -0.6;
const MIN_PLACED_SCORE = 0.5;
const MIN_PAGES_IN_STEP = 3;
/** A header comes again on the next page, or on the next of its side. */
const NEAR_PAGES = [-2, -1, 1, 2];

const CONTENT = new Set<Draft["type"]>(["caption", "code", "formula", "contents-entry"]);

const numbersIn = (text: string): number[] => (text.match(/\d+/g) ?? []).map(Number);

const isSamePlace = (a: Draft, b: Draft): boolean =>
  a.margin?.side === "side" || Math.abs(centreY(a) - centreY(b)) <= MAX_DRIFT_IN_EMS * a.style.size;

/** Numbers must stay the same or keep step with the page: an amount that changes from page to page is content. */
export function isSameCount(earlier: string, later: string, pagesApart: number): boolean {
  if (earlier === later) return true;
  const others = numbersIn(later);
  return numbersIn(earlier).every((number, i) => others[i] === number || others[i] - number === pagesApart);
}

const repeats = (a: Draft, b: Draft): boolean =>
  a.page !== b.page && isSamePlace(a, b) && isSameCount(a.content.text, b.content.text, b.page - a.page);

/** Left and right pages often have the same parts in opposite order. */
function wordingOf({ gapped, content }: Draft, side: Side | undefined): string {
  const text = content.text.replace(/\d+/g, "0");
  return `${side} ${gapped ? text.split(" ").sort().join(" ") : text}`;
}

function repeatedAmong(candidates: readonly Draft[], body: Style, pageCount: number): Set<Draft> {
  const repeated = new Set<Draft>();
  if (pageCount < 2) return repeated;
  const wordings = Map.groupBy(candidates, (draft) => wordingOf(draft, draft.margin?.side));
  for (const group of wordings.values()) {
    const found = group.filter((draft, index) =>
      group.slice(Math.max(0, index - REACH), index + REACH + 1).some((other) => repeats(draft, other)),
    );
    if (!found.length) continue;
    const [first] = found;
    const score = first.margin?.score ?? 0;
    if (score < MIN_PLACED_SCORE && found.length < Math.min(score < 0 ? Infinity : 5, 0.5 * pageCount)) continue;
    const isTitle =
      score < 1 && first.margin?.side === "top" && (first.style.size > 1.15 * body.size || first.style.bold);
    for (const draft of found) {
      // A title that every page repeats is kept where it first stands, and wherever it changes.
      if (!isTitle || (draft !== first && draft.content.text === first.content.text && score >= MIN_REPEATED_SCORE))
        repeated.add(draft);
    }
  }
  return repeated;
}

/** Lines in the size of the text that carry their page's number at one end, whatever else they say. */
function numberedInStep(candidates: readonly Draft[], body: Style): Draft[] {
  const sightings = candidates.flatMap((draft) => {
    const { margin, style, lineCount, content, page } = draft;
    if (!margin || margin.score < 0 || lineCount > 1 || style.size > 1.1 * body.size) return [];
    const numbers = content.text.match(/^\d{1,4}(?= )|(?<= )\d{1,4}$/g) ?? [];
    return numbers.map((number) => ({ draft, key: `${placeOf(draft)} ${Number(number) - page}` }));
  });
  const series = [...Map.groupBy(sightings, ({ key }) => key).values()].filter(
    ({ length }) => length >= MIN_PAGES_IN_STEP,
  );
  return series.flat().map(({ draft }) => draft);
}

const placeOf = (draft: Draft): string =>
  `${draft.margin?.side} ${Math.round(draft.top / 2)} ${Math.round(draft.style.size)}`;

/** The score that is enough where other pages have furniture. A header may name the section, and change with it. */
function placedScoreOf({ style }: Draft, others: readonly Draft[] | undefined, body: Style): number {
  if (!others) return Infinity;
  const isQuiet = !style.bold && style.size <= 1.02 * body.size && !isSameStyle(style, body);
  return isQuiet && isSameStyle(style, others[0].style) ? 0 : MIN_PLACED_SCORE;
}

/** Whether a draft stands where the body text of other pages does. */
function bodyZoneOf(all: readonly Draft[][], repeated: ReadonlySet<Draft>): (draft: Draft) => boolean {
  if (all.length < 3) return () => false;
  const isBody = (draft: Draft): boolean =>
    draft.column >= 0 && draft.type !== "visual" && !(draft.margin && repeated.has(draft));
  const pages = all.map((drafts) => boundsOf(drafts.filter(isBody))).filter(({ top, bottom }) => top <= bottom);
  const top = quantile(
    pages.map((page) => page.top),
    0.34,
  );
  const bottom = quantile(
    pages.map((page) => page.bottom),
    0.66,
  );
  return (draft) => draft.margin?.side !== "side" && centreY(draft) > top && centreY(draft) < bottom;
}

/** Whether a page close by has one of `others` in the place of a draft. */
function nearnessTo(others: Iterable<Draft>): (draft: Draft) => boolean {
  const byPage = Map.groupBy(others, ({ page }) => page);
  return (draft) =>
    NEAR_PAGES.some((step) => byPage.get(draft.page + step)?.some((other) => isSamePlace(draft, other)));
}

const reasonFor = (side: Side): SuppressionReason => (side === "bottom" ? "running-footer" : "running-header");

/**
 * Adds the first and last lines of pages that say what the furniture of other pages says, with a number in step. A
 * browser prints its footer under the last line of text, and a table can reach up to a header.
 */
function addStrays(furniture: Map<Draft, SuppressionReason>, pages: readonly Draft[][]): void {
  const models = new Map<string, Draft>();
  for (const draft of furniture.keys()) {
    const { text } = draft.content;
    if (hasWord(text) && /\d/.test(text)) models.set(wordingOf(draft, draft.margin?.side), draft);
  }
  const offer = (draft: Draft | undefined, side: Side): void => {
    if (draft?.lineCount !== 1 || furniture.has(draft)) return;
    const model = models.get(wordingOf(draft, side));
    if (!model || model.content.text === draft.content.text) return;
    if (isSameCount(model.content.text, draft.content.text, draft.page - model.page))
      furniture.set(draft, reasonFor(side));
  };
  for (const drafts of models.size ? pages : []) {
    offer(drafts[0], "top");
    offer(drafts.at(-1), "bottom");
  }
}

/** The drafts that are furniture, each with the reason for the ledger. */
export function findFurniture(pages: readonly Draft[][], body: Style): Map<Draft, SuppressionReason> {
  const pageCount = pages.length;
  const drafts = concatMap(pages, (page) => page);
  const candidates = drafts.filter((draft) => draft.margin && !CONTENT.has(draft.type));
  const repeated = repeatedAmong(candidates, body, pageCount);
  if (repeated.size < candidates.length && pageCount >= MIN_PAGES_IN_STEP)
    for (const draft of numberedInStep(candidates, body)) repeated.add(draft);
  const isInBody = bodyZoneOf(pages, repeated);
  // In a long text, some line of the body will open or close two distant pages by chance.
  const recursNearby = nearnessTo(repeated);
  const running = new Set([...repeated].filter((draft) => !isInBody(draft) || recursNearby(draft)));
  const places = Map.groupBy(running, placeOf);
  const isNearRunning = nearnessTo(running);
  const isPlaced = (draft: Draft, score: number): boolean =>
    score >= placedScoreOf(draft, places.get(placeOf(draft)), body) && (!isInBody(draft) || isNearRunning(draft));
  const furniture = new Map<Draft, SuppressionReason>();
  for (const draft of candidates) {
    const { side, score } = draft.margin ?? { side: "top", score: 0 };
    const loneScore = isInBody(draft) ? MIN_SCORE_IN_BODY : MIN_LONE_SCORE;
    const usualScore =
      pageCount === 1 || (pageCount === 2 && draft.gapped) || isFolio(draft.content.text) ? 1 : loneScore;
    if (running.has(draft) || score >= usualScore || isPlaced(draft, score)) furniture.set(draft, reasonFor(side));
  }
  if (pageCount > 1) addStrays(furniture, pages);
  for (const draft of drafts) if (draft.type === "watermark") furniture.set(draft, "watermark");
  // With nothing beside it, text is the body wherever it stands.
  if (furniture.size < drafts.length) return furniture;
  return new Map([...furniture].filter(([draft]) => isFolio(draft.content.text)));
}
