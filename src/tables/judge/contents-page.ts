/** Recognises contents pages, whose rows end in page numbers. */
import { contains } from "../../geometry/rect.ts";
import { countOf } from "../../geometry/series.ts";
import type { Observations } from "../../model/common.ts";
import { rounded } from "../../model/display.ts";
import { PAGE_LABEL } from "../../page/patterns.ts";
import type { Page } from "../../page/types.ts";
import type { Proposal } from "../propose/proposal.ts";
import { phrasesBetween } from "./nearby.ts";

const MAX_HEADING_GAP_IN_EMS = 10;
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

/** Leaders that run to page numbers settle the matter, so these observations are made before any grid is built. */
export function leadsToPages(proposal: Proposal, page: Page): Observations | undefined {
  const { lines } = proposal;
  const level = phrasesBetween(page, proposal.top, proposal.bottom + lines[0].size);
  const leaders =
    countOf(level, (phrase) => phrase.words[0].leader && contains(proposal, phrase, phrase.size)) / lines.length;
  if (leaders < 0.4) return undefined;
  const em = lines[0].size;
  if (isUnderContentsHeading(proposal, page, em)) return { leaders: rounded(Math.min(1, leaders)), contentsHeading: 1 };
  // A row with a figure before its last one is data, whatever leads to it.
  const ends = lines
    .filter(({ chunks }) => chunks.length > 1 && chunks[chunks.length - 2].shape === "text")
    .map(({ chunks }) => chunks[chunks.length - 1].text);
  const pageNumbers = pageNumberShare(ends, lines.length);
  return pageNumbers > 0.5 ? { leaders: rounded(Math.min(1, leaders)), pageNumbers: rounded(pageNumbers) } : undefined;
}
