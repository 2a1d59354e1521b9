/** Recognises contents pages, whose rows end in page numbers. */
import { contains, holdsCentre } from "../../geometry/rect.ts";
import { clusterBy, concatMap, countOf, shareOf } from "../../geometry/series.ts";
import type { Observations } from "../../model/common.ts";
import { rounded } from "../../model/display.ts";
import { PAGE_LABEL } from "../../page/patterns.ts";
import type { Page } from "../../page/types.ts";
import { type Chunk, chunksIn, isLeader, isValue, type Line } from "../chunks.ts";
import { isSplit } from "../lines.ts";
import { phrasesBetween } from "../nearby.ts";
import type { Proposal } from "../propose/proposal.ts";

const MAX_HEADING_GAP_IN_EMS = 10;
/** The entries of chapters often have no leader. */
const MIN_LED_SHARE = 0.2;
const MIN_PAGE_LISTS = 4;
const CONTENTS_HEADING =
  /^(?:(?:table of |brief )?contents|inhalt(?:sverzeichnis)?|sommaire|table des matières|[ií]ndice|contenido|sumário|содержание|目次|目录|목차)$/i;

/** Filings link to their contents from the head of every page, but in plain type. */
export const isUnderContentsHeading = ({ top }: Proposal, page: Page, em: number): boolean =>
  phrasesBetween(page, top - MAX_HEADING_GAP_IN_EMS * em, top + 2 * em).some(
    ({ size, words, text }) => (words[0].bold || size > 1.15 * em) && CONTENTS_HEADING.test(text),
  );

/** The share of `rowCount` rows whose text is a page number, if those numbers hardly ever fall. */
export function pageNumberShare(texts: string[], rowCount: number): number {
  const numbers = texts.filter((text) => PAGE_LABEL.test(text)).map(Number);
  if (numbers.length < 3) return 0;
  const falls = numbers.filter((number, index) => number < numbers[index - 1]).length;
  return falls <= 0.1 * numbers.length ? numbers.length / rowCount : 0;
}

/** The page numbers that end entries. A figure beside another is data, whatever leads to it. */
const pageNumbersIn = ({ chunks }: Line): Chunk[] =>
  chunks.filter(
    ({ text }, index) =>
      index > 0 &&
      PAGE_LABEL.test(text) &&
      !isValue(chunks[index - 1]) &&
      (index === chunks.length - 1 || chunks.slice(index + 1, index + 3).some((next) => !isValue(next))),
  );

/** What a page's leaders lead to. A candidate may be only a few entries of a list, so the whole page is looked at. */
export interface PageList {
  /** The page numbers that stand in ascending columns, with leaders to some of them. */
  numbers: Chunk[];
  /** Several leaders end at lists of pages. */
  isIndex: boolean;
}

export function pageListOf(page: Page, lines: readonly Line[]): PageList {
  if (!page.phrases.some(isLeader)) return { numbers: [], isIndex: false };
  const isLed = ({ left, baseline, size }: Chunk): boolean =>
    phrasesBetween(page, baseline - size / 2, baseline + size / 2).some(
      (phrase) => isLeader(phrase) && Math.abs(left - phrase.right) < 3 * size,
    );
  const columns = clusterBy(concatMap(lines, pageNumbersIn), ({ right }) => right, lines[0].size / 2);
  const numbers = concatMap(columns, (column) => {
    const texts = column.sort((a, b) => a.baseline - b.baseline).map(({ text }) => text);
    return pageNumberShare(texts, texts.length) && shareOf(column, isLed) >= MIN_LED_SHARE ? column : [];
  });
  const lists = countOf(chunksIn(lines), (chunk) => /^\d{1,4}, \d/.test(chunk.text) && isLed(chunk));
  return { numbers, isIndex: lists >= MIN_PAGE_LISTS };
}

/** Leaders that run to page numbers settle the matter, so these observations are made before any grid is built. */
export function leadsToPages(proposal: Proposal, page: Page, { numbers, isIndex }: PageList): Observations | undefined {
  const { lines } = proposal;
  const em = lines[0].size;
  const level = phrasesBetween(page, proposal.top, proposal.bottom + em);
  const leaders = rounded(
    Math.min(1, countOf(level, (phrase) => isLeader(phrase) && contains(proposal, phrase, em)) / lines.length),
  );
  if (leaders && isIndex) return { leaders, pageLists: 1 };
  if (leaders >= 0.4 && isUnderContentsHeading(proposal, page, em)) return { leaders, contentsHeading: 1 };
  const own = countOf(numbers, (number) => holdsCentre(proposal, number));
  const ends = leaders < 0.4 ? [] : concatMap(lines, pageNumbersIn).map(({ text }) => text);
  const pageNumbers = Math.max(own && Math.min(1, own / countOf(lines, isSplit)), pageNumberShare(ends, lines.length));
  return pageNumbers > 0.5 ? { leaders, pageNumbers: rounded(pageNumbers) } : undefined;
}
