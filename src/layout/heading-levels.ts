/** One ladder of heading levels for the whole document. */
import { groupBy, median } from "../geometry/series.ts";
import { isSameSize } from "./styles.ts";
import type { Draft } from "./types.ts";

const MAX_LEVEL = 6;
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
function compare(a: Rank, b: Rank): number {
  if (a.depth && b.depth && a.depth !== b.depth) return a.depth - b.depth;
  if (a.outlined && b.outlined && (a.outlined !== b.outlined || isSameSize(a.size, b.size)))
    return a.outlined - b.outlined;
  if (a.tagged && b.tagged && (a.tagged !== b.tagged || isSameSize(a.size, b.size))) return a.tagged - b.tagged;
  if (!isSameSize(a.size, b.size)) return b.size - a.size;
  return a.depth && b.depth ? 0 : b.emphasis - a.emphasis;
}

function ranksOf(headings: readonly Draft[], outlined: ReadonlyMap<Draft, number>): Rank[] {
  return [...groupBy(headings, lookOf).values()].flatMap((alike) => {
    // Unnumbered headings, such as "References", go with the highest numbered ones that look like them.
    const highest = alike.reduce((least, heading) => Math.min(least, depthOf(heading) || Infinity), Infinity);
    const byDepth = groupBy(alike, (heading) => depthOf(heading) || highest);
    return [...byDepth.values()].map((group) => rankOf(group, outlined));
  });
}

/** A heading that later ones may stand under. */
interface Section {
  rank: Rank;
  /** The word before its number, as in "Article 5", or "". */
  series: string;
}

function seriesOf({ number, content: { text } }: Draft): string {
  // "Section 2.1" stands under "Section 2".
  const isWhole = number?.scheme === "named" && !/^\S+ \d+\.\d/.test(text);
  return isWhole ? text.slice(0, Math.max(0, text.indexOf(" "))) : "";
}

/** "Chapter 3" stands at the level of the title under it. */
const isLabelOf = (heading: Draft, title: Draft | undefined): boolean =>
  title?.page === heading.page &&
  title.top - heading.bottom < 4 * title.style.size &&
  heading.number?.length === heading.content.text.length &&
  !title.number;

/** Sets each heading's level: one deeper than the nearest heading before it that outranks it. */
export function setHeadingLevels(headings: readonly Draft[], outlined: ReadonlyMap<Draft, number>): void {
  const ranks = new Map<Draft, Rank>();
  for (const rank of ranksOf(headings, outlined)) for (const heading of rank.headings) ranks.set(heading, rank);
  const open: Section[] = [];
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
    const series = seriesOf(heading);
    const sibling = series ? open.findIndex((section) => section.series === series) : -1;
    if (sibling >= 0) open.length = sibling;
    while (open.length && compare(open[open.length - 1].rank, rank) >= 0) open.pop();
    heading.level = Math.min(MAX_LEVEL, open.length + 1);
    // A table of contents has no subsections.
    if (!CONTENTS.test(heading.content.text)) open.push({ rank, series });
  }
}
