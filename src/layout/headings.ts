/** Which blocks are headings. */
import { groupBy, maxBy, shareOf, sumOf } from "../geometry/series.ts";
import type { OutlineEntry } from "../model/source.ts";
import { endsSentence, isBullet, isCapitals, plainForm, SOURCE_NOTE, startsLowerCase } from "../page/patterns.ts";
import { type Evidence, scoreOf, when } from "./evidence.ts";
import { sectionNumberOf } from "./section-numbers.ts";
import type { Draft, Style } from "./types.ts";

const MAX_LINES = 6;
/** How far the verdict on the other blocks of its style moves a block's own score. */
const PEER_WEIGHT = 0.5;
const MIN_PEERS = 3;
const MAX_CHARACTERS = 220;

const STANDARD_SECTION =
  /^(?:abstract|summary|introduction|background|methods?|results|discussion|conclusions?|acknowledge?ments?|references|bibliography|appendix|(?:table of )?contents|preface|foreword|index|glossary):?$/i;

/** "Article 12" in any language. */
const CLAUSE_LABEL = /^(?:\p{Lu}\p{L}{2,12}|§) (?:\d{1,3}[a-z]?|[IVXL]+)\.?$/u;

export const styleKey = ({ size, font, bold, italic, colour }: Style): string =>
  `${Math.round(size * 2)} ${font} ${bold} ${italic} ${colour}`;

/** On a title page or a slide, the display type is the longest text and still not the body. */
const bulkOf = ({ style, content: { text } }: Draft): number =>
  (style.size > 15 && text.length < 150 ? 0.15 : 1) * text.length;

/** The style that most running text is set in. */
export function bodyStyleOf(drafts: readonly Draft[]): Style {
  const prose = drafts.filter((draft) => draft.lineCount > 0 && draft.type !== "code");
  const weigh = (group: Draft[]): number => sumOf(group, bulkOf);
  const sizes = [...groupBy(prose, (draft) => Math.round(draft.style.size * 2)).values()];
  const most = weigh(maxBy(sizes, weigh) ?? []);
  // Notes and references can outweigh the text that they belong to.
  const isRunning = (group: Draft[]): boolean => weigh(group.filter((draft) => draft.lineCount > 2)) > 0.4 * most;
  const size = maxBy(sizes, (group) => (weigh(group) === most || isRunning(group) ? group[0].style.size : 0)) ?? [];
  const style = maxBy(groupBy(size, (draft) => styleKey(draft.style)).values(), weigh)?.[0].style;
  return style ?? { size: 10, font: "", colour: 0, bold: false, italic: false, underline: false };
}

function canBeHeading({ type, marker, lineCount, content: { text } }: Draft): boolean {
  if (type === "heading") return true;
  if (type !== "paragraph" && (type !== "list-item" || isBullet(marker))) return false;
  return lineCount > 0 && lineCount <= MAX_LINES && text.length <= MAX_CHARACTERS && /\p{L}{2}|\p{Lo}/u.test(text);
}

/** The evidence about one block. Each is a weight; they add up to 1 where it is a heading. */
function observe(draft: Draft, previous: Draft | undefined, next: Draft | undefined, body: Style): Evidence {
  const {
    style,
    content: { text },
  } = draft;
  const scale = style.size / body.size;
  const number = sectionNumberOf(text);
  const title = number ? text.slice(number.length).trimStart() : text;
  const words = title.split(" ").length;
  const isBold = style.bold && !body.bold;
  const above = draft.spaceAbove / body.size;
  const isLarge = scale > 1.12;
  const isSameAs = (other: Draft | undefined): boolean =>
    other !== undefined &&
    !other.ready &&
    other.role === draft.role &&
    styleKey(other.style) === styleKey(style) &&
    isCapitals(other.content.text) === isCapitals(text);

  return {
    size: scale > 1.45 ? 1.4 : isLarge ? 1 : scale > 1.04 ? 0.45 : scale > 0.93 ? 0 : scale > 0.78 ? -0.3 : -0.9,
    bold: when(isBold, 0.85),
    face: when(!isBold && style.font !== body.font, style.italic ? 0.3 : 0.4),
    colour: when(style.colour !== body.colour && !draft.content.styles?.some((run) => run.link), 0.25),
    underline: when(style.underline, 0.6),
    capitals: when(isCapitals(title), 0.5),
    centred: when(draft.centred, CLAUSE_LABEL.test(text) ? 0.9 : 0.1),
    numbered: when(
      number !== undefined,
      number && number.depth > 1 ? 0.55 : draft.type === "list-item" && !isBold && !isLarge ? 0.1 : 0.3,
    ),
    standard: when(STANDARD_SECTION.test(title), 0.7),
    tagged: when(/^(?:H\d?|Title)$/.test(draft.role), 1.3),
    spaceAbove: above > 0.45 ? 0.2 : above > 0.2 || (previous && previous.style.size > 1.1 * style.size) ? 0 : -0.3,
    nearerItsText: when(draft.spaceAbove > draft.spaceBelow + 0.2 * body.size, 0.1),
    long: words > 24 ? -0.8 : words > 14 ? -0.3 : 0,
    manyLines: when(draft.lineCount > 2 && scale < 1.45, -0.3 * (draft.lineCount - 2)),
    gapped: when(draft.gapped, -0.9),
    sentence: when(/[.,;]$/.test(title), words > 5 ? -0.9 : -0.4),
    lowerCase: when(startsLowerCase(title), -0.6),
    labelAndValue: when(/@|https?:|www\.|[=]|: .*\d/.test(title) || SOURCE_NOTE.test(title), -0.6),
    figures: when((title.match(/\d/g)?.length ?? 0) > 0.25 * title.length, -0.6),
    names: when((title.match(/[,¹²³⁴∗*†]/g)?.length ?? 0) > Math.max(1, 0.25 * words), -0.7),
    oneOfMany: when(isSameAs(next) && !(next && sectionNumberOf(next.content.text)?.depth !== number?.depth), -0.5),
    afterItsLike: when(isSameAs(previous) && !number, -0.3),
    beforeLarger: when(
      next !== undefined &&
        next.page === draft.page &&
        next.style.size > 1.1 * style.size &&
        next.column === draft.column &&
        !number,
      -0.6,
    ),
    runsOn: when(
      next !== undefined &&
        !isLarge &&
        startsLowerCase(next.content.text) &&
        next.type === "paragraph" &&
        draft.endsFull,
      -0.6,
    ),
    midSentence: when(
      previous?.type === "paragraph" &&
        previous.endsFull &&
        previous.lineCount > 1 &&
        above < 0.2 &&
        !endsSentence(previous.content.text),
      -0.5,
    ),
    afterCaption: when(previous?.type === "caption" && previous.content.text.length < 16 && above < 1, -1),
    last: when(next === undefined, -0.4),
  };
}

const lookOf = (draft: Draft): string => `${styleKey(draft.style)} ${isCapitals(draft.content.text)}`;

const titleForm = (text: string): string => plainForm(text.slice(sectionNumberOf(text)?.length ?? 0));

/** The level that the PDF's outline gives to each block that it names. */
export function outlineLevels(drafts: readonly Draft[], outline: readonly OutlineEntry[]): Map<Draft, number> {
  const levels = new Map<Draft, number>();
  if (!outline.length) return levels;
  const candidates = groupBy(drafts.filter(canBeHeading), (draft) => `${draft.page} ${titleForm(draft.content.text)}`);
  for (const { title, level, page } of outline) {
    const matches = candidates.get(`${page} ${titleForm(title)}`) ?? [];
    const match = maxBy(
      matches.filter((draft) => !levels.has(draft)),
      (draft) => draft.style.size + Number(draft.style.bold),
    );
    if (match) levels.set(match, level);
  }
  return levels;
}

/** Between a paper's title and its abstract stand its authors, however large they are set. */
function withoutBylines(headings: Draft[]): Draft[] {
  const abstract = headings.findIndex(({ content }) => /^abstract\b.?$/i.test(content.text));
  const front = headings.slice(0, Math.max(0, abstract)).filter(({ page }) => page === headings[abstract].page);
  const title = maxBy(front, ({ style }) => style.size);
  const bylines = new Set(
    front.filter(
      (draft) =>
        title &&
        draft.style.size < 0.95 * title.style.size &&
        draft.top < headings[abstract].top - draft.style.size &&
        !sectionNumberOf(draft.content.text),
    ),
  );
  return headings.filter((draft) => !bylines.has(draft));
}

export function findHeadings(drafts: readonly Draft[], body: Style, outlined: ReadonlyMap<Draft, number>): Draft[] {
  const scores = new Map<Draft, number>();
  drafts.forEach((draft, index) => {
    if (!canBeHeading(draft)) return;
    const isStated = draft.type === "heading" || outlined.has(draft);
    const observations = observe(draft, drafts[index - 1], drafts[index + 1], body);
    scores.set(draft, scoreOf([observations]) + (isStated ? 2 : 0));
  });
  const passes = (draft: Draft): boolean => (scores.get(draft) ?? 0) >= 1;
  // A document keeps a style for one purpose, so the clear cases of a style decide the doubtful ones.
  const leanings = new Map<string, number>();
  for (const [look, peers] of groupBy(
    drafts.filter((draft) => draft.lineCount > 0),
    lookOf,
  )) {
    if (peers.length >= MIN_PEERS) leanings.set(look, Math.max(0, 2 * shareOf(peers, passes) - 0.6));
  }
  const headings = [...scores.keys()].filter(
    (draft) => (scores.get(draft) ?? 0) + PEER_WEIGHT * (leanings.get(lookOf(draft)) ?? 0) >= 1,
  );
  return withoutBylines(headings);
}
