/** One ladder of heading levels for the whole document. */
import { median } from "../geometry/series.ts";
import { isSameSize } from "./styles.ts";
import type { Draft, Style } from "./types.ts";

const MAX_LEVEL = 6;
const MAX_COVER_LINES = 4;
const PART = /^(?:part|book|teil)/i;
const NAMED_SUBSECTION = /^\S+ \d+\.\d/;
const CONTENTS = /(?:^|table of )contents$/i;

/** Headings that are set and numbered alike. */
interface Rank {
  headings: Draft[];
  size: number;
  /** Among headings of one size, the more emphatic stand higher. */
  emphasis: number;
  /** Of their decimal numbers, or 0. */
  depth: number;
  /** The level that the outline or the tags state, or 0. */
  outlined: number;
  tagged: number;
}

function lookOf({ style, role }: Draft): string {
  return `${Math.round(style.size * 2)} ${style.bold} ${style.italic} ${style.capitals} ${role}`;
}

const depthOf = ({ number }: Draft): number => (number?.scheme === "decimal" ? number.depth : 0);

function rankOf(headings: Draft[], outlined: ReadonlyMap<Draft, number>): Rank {
  const [first] = headings;
  const { size, bold, italic } = first.style;
  const stated = (levelOf: (heading: Draft) => number): number =>
    median(headings.map(levelOf).filter((level) => level > 0));
  return {
    headings,
    size,
    emphasis: 2 * Number(first.style.capitals) + 2 * Number(bold) - Number(italic),
    depth: stated(depthOf),
    outlined: stated((heading) => outlined.get(heading) ?? 0),
    tagged: Number(/^H(\d)$/.exec(first.role)?.[1] ?? 0),
  };
}

/** Negative where `a` stands above `b`, and 0 where they share a level. */
function compare(a: Rank, b: Rank, body: Style): number {
  if (a.depth && b.depth && a.depth !== b.depth) return a.depth - b.depth;
  if (a.outlined && b.outlined && (a.outlined !== b.outlined || isSameSize(a.size, b.size)))
    return a.outlined - b.outlined;
  if (a.tagged && b.tagged && (a.tagged !== b.tagged || isSameSize(a.size, b.size))) return a.tagged - b.tagged;
  // Up to the size of the text, small bold capitals outrank plain italics.
  const isDisplayed = Math.max(a.size, b.size) > 1.04 * body.size;
  if (!isSameSize(a.size, b.size)) return (isDisplayed ? 0 : b.emphasis - a.emphasis) || b.size - a.size;
  return a.depth && b.depth ? 0 : b.emphasis - a.emphasis;
}

function ranksOf(headings: readonly Draft[], outlined: ReadonlyMap<Draft, number>): Rank[] {
  return [...Map.groupBy(headings, lookOf).values()].flatMap((alike) => {
    // Unnumbered headings, such as "References", go with the highest numbered ones that look like them.
    const highest = alike.reduce((least, heading) => Math.min(least, depthOf(heading) || Infinity), Infinity);
    const byDepth = Map.groupBy(alike, (heading) => depthOf(heading) || highest);
    return [...byDepth.values()].map((group) => rankOf(group, outlined));
  });
}

/** A heading that later ones may stand under. */
interface Section {
  heading: Draft;
  rank: Rank;
  /** The word before its number, as in "Article 5", or "". */
  series: string;
}

function seriesOf({ number, content: { text } }: Draft): string {
  // "Section 2.1" stands under "Section 2".
  const isWhole = number?.scheme === "named" && !NAMED_SUBSECTION.test(text);
  return isWhole ? text.slice(0, Math.max(0, text.indexOf(" "))) : "";
}

/** "Chapter 3" stands at the level of the title under it. */
const isLabelOf = (heading: Draft, title: Draft | undefined): boolean =>
  title?.page === heading.page &&
  title.top - heading.bottom < 4 * title.style.size &&
  heading.number?.length === heading.content.text.length &&
  !title.number;

/** Among headings that are set alike, a part stands over the others, and "Section 4.2" under them. */
function standingOf({ number, content: { text } }: Draft): number {
  if (number?.scheme !== "named") return 0;
  return PART.test(text) ? 1 : -Number(NAMED_SUBSECTION.test(text));
}

function outranks(outer: Section, section: Section, body: Style): boolean {
  const order = compare(outer.rank, section.rank, body);
  return order ? order < 0 : standingOf(outer.heading) > standingOf(section.heading);
}

const parentPathOf = (heading: Draft): string =>
  depthOf(heading) > 1 ? (heading.number?.path.replace(/\.\d+$/, "") ?? "") : "";

/** 5.4 stands directly under 5, or beside 5.3, whatever came between them. `trail` leads to the last such heading. */
function holdersByNumber(heading: Draft, trail: readonly Section[]): Section[] | undefined {
  const path = parentPathOf(heading);
  if (!path) return undefined;
  const sibling = trail.findIndex((section) => parentPathOf(section.heading) === path);
  if (sibling >= 0) return trail.slice(0, sibling);
  const parent = trail.findLastIndex((section) => section.heading.number?.path === path);
  return parent >= 0 ? trail.slice(0, parent + 1) : undefined;
}

function holdersByRank(section: Section, open: readonly Section[], body: Style): Section[] {
  const sibling = section.series ? open.findIndex(({ series }) => series === section.series) : -1;
  let count = sibling >= 0 ? sibling : open.length;
  while (count && !outranks(open[count - 1], section, body)) count--;
  return open.slice(0, count);
}

/** A table of contents has no subsections, nor have the lesser lines of a title page. */
function holdsNothing({ heading, rank }: Section, prosePages: ReadonlySet<number>): boolean {
  if (CONTENTS.test(heading.content.text)) return true;
  const isOnCovers =
    rank.headings.length <= MAX_COVER_LINES && rank.headings.every(({ page }) => !prosePages.has(page));
  return isOnCovers && prosePages.size > 1 && heading.level > 1 && !heading.number && !rank.outlined && !rank.tagged;
}

/** What the levels of headings are judged by, beside their own looks. */
export interface Setting {
  body: Style;
  /** The level that the outline gives to each heading that it names. */
  outlined: ReadonlyMap<Draft, number>;
  /** The numbers of the pages that have running text. */
  prosePages: ReadonlySet<number>;
}

/** Sets each heading's level: one deeper than the nearest heading before it that outranks it. */
export function setHeadingLevels(headings: readonly Draft[], { body, outlined, prosePages }: Setting): void {
  const ranks = new Map<Draft, Rank>();
  for (const rank of ranksOf(headings, outlined)) for (const heading of rank.headings) ranks.set(heading, rank);
  let open: Section[] = [];
  let trail: Section[] = [];
  let labelled: Draft | undefined;
  for (let index = 0; index < headings.length; index++) {
    const heading = headings[index];
    if (heading === labelled && !outlined.has(heading)) {
      heading.level = headings[index - 1].level;
      continue;
    }
    labelled = isLabelOf(heading, headings[index + 1]) ? headings[index + 1] : undefined;
    const shared = ranks.get(labelled ?? heading) ?? rankOf([heading], outlined);
    const stated = outlined.get(heading) ?? shared.outlined;
    const rank = stated === shared.outlined ? shared : { ...shared, outlined: stated };
    const section = { heading, rank, series: seriesOf(heading) };
    open = holdersByNumber(heading, trail) ?? holdersByRank(section, open, body);
    heading.level = Math.min(MAX_LEVEL, open.length + 1);
    if (!holdsNothing(section, prosePages)) open.push(section);
    if (heading.number?.path) trail = open;
  }
}
