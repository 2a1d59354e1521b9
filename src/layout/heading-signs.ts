/** What speaks for or against a block being a heading: its type, its words, and its place among its neighbours. */
import { overlapX } from "../geometry/rect.ts";
import { endsSentence, SOURCE_NOTE, startsLowerCase } from "../page/patterns.ts";
import { isSameSize, isSameStyle } from "./styles.ts";
import type { Draft, Style } from "./types.ts";

/** Whether each named sign is seen, or how many times. */
export type Signs = Record<string, boolean | number>;

const MIN_LARGE_IN_BODY_SIZES = 1.12;
export const MIN_TITLE_IN_BODY_SIZES = 1.45;

/** Larger than this, the last text of a document is the title of a cover or a part. */
const MAX_CLOSING_IN_BODY_SIZES = 2;
const MIN_PROSE_CHARACTERS = 120;
const MAX_SHORT_LINE_CHARACTERS = 50;
/** How many of the following blocks are looked at. */
const REACH = 3;

const STANDARD_SECTION =
  /^(?:abstract|summary|introduction|background|methods?|results|discussion|conclusions?|acknowledge?ments?|references|bibliography|appendix|(?:table of )?contents|preface|foreword|index|glossary)[:.]?$/i;

/** "Article 12" in any language. */
const CLAUSE_LABEL = /^(?:[^\s\da-z][^\s\d]{2,12}|§) (?:\d{1,3}[a-z]?|[IVXL]+|\( ?\d{1,3} ?\))(?:\.| ?:)?$/;

/** Two or more words, the longer ones with capitals, and no figure, comma or stop. */
const PLAIN_TITLE = /^(?!.* [a-z]{5})[A-Z][^\d,: ]* [^\d,:]{1,50}[A-Za-z?)]$/;

/** A title before a name, or an initial inside it. */
const PERSON =
  /^(?:(?:Prof|Dr|Ing|Mrs?|Ms)\. [A-Za-z]|(?!(?:Appendix|Annex|Part|Section|Table|Figure) )[A-Z][a-z]+ (?:[A-Z]\. ?){1,2} ?[A-Z][a-z]+(?: [IVJ]\w?\.?)?\W*$|[A-Z]\. ?[A-Z]\. (?:[A-Z]\. )?[A-Z][a-z]+(?:$|,| and ))/;

const DATE = /^(?:\d\d?\.? )?(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)\w*[.,]? (?:\d\d?, )?\d{4}$/;

export const isTaggedHeading = ({ role }: Draft): boolean => role[0] === "H" || role === "Title";

function typeSigns(draft: Draft, body: Style): Signs {
  const { style } = draft;
  const scale = style.size / body.size;
  const isBold = style.bold && !body.bold;
  return {
    base: true,
    larger: scale > 1.04,
    large: scale > MIN_LARGE_IN_BODY_SIZES,

    huge: scale > MIN_TITLE_IN_BODY_SIZES,
    smaller: scale <= 0.93,
    tiny: scale <= 0.78,
    bold: isBold,
    boldAndLarge: isBold && scale > MIN_LARGE_IN_BODY_SIZES,

    face: !isBold && style.font !== body.font,

    underline: style.underline && style.colour === body.colour,
    linkLike: style.underline && style.colour !== body.colour,
    capitals: style.capitals && !body.capitals,
    centred: draft.centred,
    centredCapitals: draft.centred && style.capitals && !style.bold && scale <= MIN_LARGE_IN_BODY_SIZES,
    plain: isSameStyle(style, body),
    tagged: isTaggedHeading(draft),
    extraLines: scale < MIN_TITLE_IN_BODY_SIZES ? Math.max(0, draft.lineCount - 2) : 0,
    adrift: !draft.centred && draft.indent > 16 * body.size && scale < MIN_LARGE_IN_BODY_SIZES,
    gapped: draft.gapped,
  };
}

/** The pattern is global, so each test goes on from the last match. */
function countIn(text: string, pattern: RegExp): number {
  let count = 0;
  while (pattern.test(text)) count++;
  return count;
}

function wordSigns(draft: Draft, body: Style): Signs {
  const {
    number,
    style,
    content: { text },
  } = draft;
  const title = number ? text.slice(number.length).trimStart() : text;
  const words = 1 + countIn(title, / /g);
  const isLarge = style.size > MIN_LARGE_IN_BODY_SIZES * body.size;
  const isStyled = style.italic || style.capitals || style.underline;
  const isStopped = /[.,;]$/.test(title);
  return {
    numbered: number !== undefined,
    // A decimal in front of a word is rarely anything else; a single number or letter also opens a list item.
    subnumbered: number !== undefined && (number.depth > 1 || isStyled),
    deeplyNumbered: number !== undefined && number.depth > 2,
    plainItem: draft.type === "list-item" && style.bold === body.bold && !isLarge && !isStyled && number?.depth === 1,
    standard: STANDARD_SECTION.test(title),
    // Company filings open every page with a link back to their contents.
    backLink: !isLarge && style.colour !== body.colour && draft.margin !== undefined && /contents$/i.test(text),
    clause: (draft.centred || style.font !== body.font) && CLAUSE_LABEL.test(text),
    titleCase: words > 1 && !style.capitals && /^[A-Z]/.test(title) && !/ [a-z]{5}/.test(title),
    long: words > 14 && style.size < MIN_TITLE_IN_BODY_SIZES * body.size,
    veryLong: words > 24,
    stopped: isStopped,
    sentence: isStopped && words > 5,
    bracketed: !isLarge && /^\([^)]*\)$/.test(text),

    comma: title.endsWith(","),

    runInLabel:
      draft.content.styles?.[0]?.start === 0 && title.includes(": ") && draft.content.styles[0].end < text.length - 2,
    leadIn: words > 5 && title.endsWith(":"),
    lowerCase: startsLowerCase(title),
    labelAndValue: /@|https?:|www\.|=|^[^(]*: .*\d/.test(title) || SOURCE_NOTE.test(title),
    figures: countIn(title, /\d/g) > 0.25 * title.length,
    person: words < 9 && !number && PERSON.test(text),
    date: words < 5 && DATE.test(text),
    names: countIn(title, /[,¹²³⁴∗*†]/g) > Math.max(1, 0.25 * words) || / et al\b/.test(title),
  };
}

const isAlike = (a: Draft, b: Draft): boolean =>
  b.type !== "caption" &&
  (b.lineCount < 2 || b.type !== "paragraph") &&
  a.role === b.role &&
  isSameStyle(a.style, b.style);

const isProse = ({ type, lineCount }: Draft): boolean =>
  (type === "paragraph" && lineCount > 1) || type === "list-item" || type === "code";

const isShort = ({ content }: Draft): boolean => content.text.length <= MAX_SHORT_LINE_CHARACTERS;

const isShortLine = (draft: Draft): boolean => draft.type === "paragraph" && isShort(draft);

function signsAbove(draft: Draft, previous: Draft | undefined, body: Style): Signs {
  const isNumbered = draft.number !== undefined;
  const space = draft.spaceAbove / body.size;
  const isUnderLarger = previous !== undefined && previous.style.size > 1.1 * draft.style.size;
  const isAfterOpenProse =
    previous?.type === "paragraph" &&
    previous.endsFull &&
    previous.lineCount > 1 &&
    !endsSentence(previous.content.text);
  return {
    first: previous === undefined,
    spaceAbove: space > 0.45,
    crowded: space <= 0.2 && !isUnderLarger,
    afterItsLike: previous !== undefined && !isNumbered && isAlike(draft, previous),
    midSentence: isAfterOpenProse && space < 0.2,
    afterCaption: previous?.type === "caption" && previous.content.text.length < 16 && space < 1,
    underCaption: previous?.type === "caption" && space < 0.5,
    inContents:
      previous?.type === "contents-entry" &&
      previous.page === draft.page &&
      draft.style.size < 1.2 * previous.style.size,
    underTitle:
      isUnderLarger &&
      !isNumbered &&
      !draft.style.bold &&
      previous.style.size > MIN_TITLE_IN_BODY_SIZES * body.size &&
      draft.centred,
  };
}

const isTitleUnder = (draft: Draft, other: Draft, body: Style): boolean =>
  other.page === draft.page &&
  other.top > draft.top &&
  other.top < draft.bottom + 4 * other.style.size &&
  other.style.size > Math.max(1.02 * draft.style.size, MIN_TITLE_IN_BODY_SIZES * body.size);

/** Only one or two short lines follow it on its page. */
function endsPage(draft: Draft, following: readonly Draft[]): boolean {
  const rest = following.filter(({ page }) => page === draft.page);
  return rest.length > 0 && rest.length < REACH && rest.every(isShortLine);
}

function signsBelow(draft: Draft, following: readonly Draft[], body: Style): Signs {
  if (!following.length) return { last: draft.style.size <= MAX_CLOSING_IN_BODY_SIZES * body.size };
  const { number } = draft;
  const next = following[0];
  const isInColumn = next.page === draft.page && next.column === draft.column;
  const { size, bold } = draft.style;
  const isLarge = size > MIN_LARGE_IN_BODY_SIZES * body.size;

  const isTitle = size > MIN_TITLE_IN_BODY_SIZES * body.size;
  return {
    nearerItsText: draft.spaceAbove > draft.spaceBelow + 0.2 * body.size,
    opensProse: isInColumn && isProse(next) && (draft.spaceAbove > 0.3 * body.size || isLarge),

    headsNothing:
      !number &&
      next.page === draft.page &&
      !following.some((other) => other.top > draft.top && overlapX(other, draft) > 0),
    // Nothing but the white round it marks a heading that is set as the running text.
    standsAlone:
      isInColumn &&
      draft.lineCount === 1 &&
      !number &&
      isSameStyle(draft.style, body) &&
      Math.min(draft.spaceAbove, draft.spaceBelow) > 0.45 * size &&
      next.content.text.length > MIN_PROSE_CHARACTERS &&
      PLAIN_TITLE.test(draft.content.text),
    // The items of a list follow each other, and what belongs to one is set in under it.
    numberedAlone:
      isInColumn &&
      draft.type === "list-item" &&
      number !== undefined &&
      !isSameStyle(draft.style, body) &&
      isShort(draft) &&
      !endsSentence(draft.content.text) &&
      draft.spaceAbove > 0.45 * size &&
      next.type === "paragraph" &&
      next.lineCount > 1 &&
      next.left < draft.left + 1,
    // A name over a role closes a letter or a contract.
    signsOff: !isLarge && !number && isShort(draft) && endsPage(draft, following),
    overPicture: !isTitle && !number && next.type === "visual",
    inTitleBlock: isInColumn && draft.centred && next.centred && !number && !isTitle && !bold,
    // A statute may set the title of a clause over its number.
    oneOfMany: isAlike(draft, next) && next.number?.depth === number?.depth && !CLAUSE_LABEL.test(next.content.text),
    beforeLarger: isInColumn && !number && next.style.size > 1.1 * size && !isSameSize(next.style.size, body.size),
    kicker: !number && following.some((other) => isTitleUnder(draft, other, body)),
    runsOn: !isLarge && draft.endsFull && next.type === "paragraph" && startsLowerCase(next.content.text),
  };
}

export function headingSigns(drafts: readonly Draft[], index: number, body: Style): Signs[] {
  const draft = drafts[index];
  return [
    typeSigns(draft, body),
    wordSigns(draft, body),
    signsAbove(draft, index ? drafts[index - 1] : undefined, body),
    signsBelow(draft, drafts.slice(index + 1, index + 1 + REACH), body),
  ];
}
