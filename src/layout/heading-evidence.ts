/** How much a block looks like a heading: by its type, by its words, and by its place among its neighbours. */
import { endsSentence, SOURCE_NOTE, startsLowerCase } from "../page/patterns.ts";
import { type Evidence, when } from "./evidence.ts";
import { type SectionNumber, sectionNumberOf } from "./section-numbers.ts";
import { isSameStyle } from "./styles.ts";
import type { Draft, Style } from "./types.ts";

const MIN_LARGE_IN_BODY_SIZES = 1.12;
const MIN_TITLE_IN_BODY_SIZES = 1.45;

const STANDARD_SECTION =
  /^(?:abstract|summary|introduction|background|methods?|results|discussion|conclusions?|acknowledge?ments?|references|bibliography|appendix|(?:table of )?contents|preface|foreword|index|glossary):?$/i;

/** "Article 12" in any language. */
const CLAUSE_LABEL = /^(?:[^\s\da-z][^\s\d]{2,12}|§) (?:\d{1,3}[a-z]?|[IVXL]+)\.?$/;

const DATE = /^(?:\d\d?\.? )?(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)\w*\.? (?:\d\d?, )?\d{4}$/;

export const isTaggedHeading = ({ role }: Draft): boolean => role[0] === "H" || role === "Title";

function typeEvidence(draft: Draft, body: Style): Evidence {
  const { style } = draft;
  const scale = style.size / body.size;
  const isBold = style.bold && !body.bold;
  return {
    size:
      scale > MIN_TITLE_IN_BODY_SIZES
        ? 1.4
        : scale > MIN_LARGE_IN_BODY_SIZES
          ? 1
          : scale > 1.04
            ? 0.45
            : scale > 0.93
              ? 0
              : scale > 0.78
                ? -0.3
                : -0.9,
    bold: when(isBold, 0.85),
    face: when(!isBold && style.font !== body.font, style.italic ? 0.3 : 0.4),
    colour: when(style.colour !== body.colour && !draft.content.styles?.some((run) => run.link), 0.25),
    underline: when(style.underline, style.colour === body.colour ? 0.6 : -0.3),
    capitals: when(style.capitals && !body.capitals, 0.5),
    centred: when(draft.centred, 0.1),
    tagged: when(isTaggedHeading(draft), 1.3),
    manyLines: when(draft.lineCount > 2 && scale < MIN_TITLE_IN_BODY_SIZES, -0.3 * (draft.lineCount - 2)),
    adrift: when(!draft.centred && draft.indent > 16 * body.size && scale < MIN_LARGE_IN_BODY_SIZES, -0.4),
    gapped: when(draft.gapped, -0.9),
  };
}

function wordEvidence(draft: Draft, number: SectionNumber | undefined, body: Style): Evidence {
  const { text } = draft.content;
  const title = number ? text.slice(number.length).trimStart() : text;
  const words = title.split(" ").length;
  // A decimal in front of a word is rarely anything else; a single number or letter also opens a list item.
  const isStyledItem = draft.style.italic || draft.style.capitals || draft.style.underline;
  const isPlainItem =
    draft.type === "list-item" &&
    draft.style.bold === body.bold &&
    draft.style.size < MIN_LARGE_IN_BODY_SIZES * body.size;
  return {
    numbered: when(number !== undefined, (number && number.depth > 1) || isStyledItem ? 0.55 : isPlainItem ? 0.1 : 0.3),
    standard: when(STANDARD_SECTION.test(title), 0.7),
    clause: when(draft.centred && CLAUSE_LABEL.test(text), 0.8),
    long: words > 24 ? -0.8 : words > 14 ? -0.3 : 0,
    sentence: when(/[.,;]$/.test(title), words > 5 ? -0.9 : -0.4),
    bracketed: when(draft.style.size < MIN_LARGE_IN_BODY_SIZES * body.size && /^\([^)]*\)$/.test(text), -0.8),
    leadIn: when(words > 5 && title.endsWith(":"), -0.3),
    lowerCase: when(startsLowerCase(title), -0.6),
    labelAndValue: when(/@|https?:|www\.|=|^[^(]*: .*\d/.test(title) || SOURCE_NOTE.test(title), -0.6),
    figures: when((title.match(/\d/g)?.length ?? 0) > 0.25 * title.length, -0.6),
    date: when(words < 5 && DATE.test(text), -0.8),
    names: when((title.match(/[,¹²³⁴∗*†]/g)?.length ?? 0) > Math.max(1, 0.25 * words), -0.7),
  };
}

const isAlike = (a: Draft, b: Draft): boolean =>
  b.type !== "caption" && a.role === b.role && isSameStyle(a.style, b.style);

function evidenceAbove(draft: Draft, previous: Draft | undefined, isNumbered: boolean, body: Style): Evidence {
  const space = draft.spaceAbove / body.size;
  const isUnderLarger = previous !== undefined && previous.style.size > 1.1 * draft.style.size;
  const isAfterOpenProse =
    previous?.type === "paragraph" &&
    previous.endsFull &&
    previous.lineCount > 1 &&
    !endsSentence(previous.content.text);
  return {
    spaceAbove: space > 0.45 ? 0.2 : space > 0.2 || isUnderLarger ? 0 : -0.3,
    afterItsLike: when(previous !== undefined && !isNumbered && isAlike(draft, previous), -0.3),
    midSentence: when(isAfterOpenProse && space < 0.2, -0.5),
    afterCaption: when(previous?.type === "caption" && previous.content.text.length < 16 && space < 1, -1),
  };
}

function evidenceBelow(
  draft: Draft,
  next: Draft | undefined,
  number: SectionNumber | undefined,
  body: Style,
): Evidence {
  if (!next) return { last: -0.4 };
  const isProse =
    (next.type === "paragraph" && next.lineCount > 1) || next.type === "list-item" || next.type === "code";
  const isInColumn = next.page === draft.page && next.column === draft.column;
  const isLarge = draft.style.size > MIN_LARGE_IN_BODY_SIZES * body.size;
  return {
    nearerItsText: when(draft.spaceAbove > draft.spaceBelow + 0.2 * body.size, 0.1),
    opensProse: when(isInColumn && isProse && draft.spaceAbove > 0.3 * body.size, 0.15),
    inTitleBlock: when(
      isInColumn &&
        draft.centred &&
        next.centred &&
        !number &&
        draft.style.size < MIN_TITLE_IN_BODY_SIZES * body.size &&
        !draft.style.bold,
      -0.3,
    ),
    oneOfMany: when(isAlike(draft, next) && sectionNumberOf(next.content.text)?.depth === number?.depth, -0.5),
    beforeLarger: when(isInColumn && !number && next.style.size > 1.1 * draft.style.size, -0.85),
    runsOn: when(!isLarge && draft.endsFull && next.type === "paragraph" && startsLowerCase(next.content.text), -0.6),
  };
}

export function headingEvidence(drafts: readonly Draft[], index: number, body: Style): Evidence[] {
  const draft = drafts[index];
  const number = sectionNumberOf(draft.content.text);
  return [
    typeEvidence(draft, body),
    wordEvidence(draft, number, body),
    evidenceAbove(draft, index ? drafts[index - 1] : undefined, number !== undefined, body),
    evidenceBelow(draft, drafts.at(index + 1), number, body),
  ];
}
