/** How much a strip of text at the rim of a page looks like furniture, from that page alone. */
import { boundsOf, centreX, centreY, overlapX, type Rect, widthOf } from "../geometry/rect.ts";
import { concatMap, countOf, maxBy, sumOf } from "../geometry/series.ts";
import { captionSubject } from "../model/captions.ts";
import { rounded } from "../model/display.ts";
import { USUAL_SIZE_IN_POINTS } from "../page/common-size.ts";
import { endsSentence, hasWord, listMarkerOf, NOTE_MARKER, SOURCE_NOTE, startsLowerCase } from "../page/patterns.ts";
import { pageLabelOf } from "./line-kinds.ts";
import { isLeader, type Line } from "./lines.ts";
import { isSameSize } from "./styles.ts";
import type { Sheet } from "./types.ts";

interface StripInPage {
  lines: Line[];
  rowCount: number;
  isTop: boolean;
  /** The white towards the body, and the lines beyond it. */
  gap: number;
  inner: readonly Line[];
  /** The white after those lines. */
  innerGap: number;
  /** How many strips lie between it and the edge. */
  outerCount: number;
}

export interface Surroundings extends Sheet {
  height: number;
  lines: readonly Line[];
  bounds: Rect;
}

/** Named signs for or against, each with its weight. */
type Evidence = Record<string, number>;

const when = (seen: boolean, weight: number): number => (seen ? weight : 0);

/** On a sheet that was reduced, the type is reduced with it. */
const USUAL_SIZE_IN_PAGE_HEIGHTS = 0.013;
const MAX_QUIET_DEPTH_IN_PAGE_HEIGHTS = 0.08;
const MAX_TITLE_PAGE_LINES = 16;
const MIN_TITLE_SIZE_IN_POINTS = 17;

const NUMBER = "(?:\\d{1,4}|[ivxl]{1,6}|[IVX]{1,5}|[۰-۹٠-٩]{1,4})";
const PAGE_WORD = "(?:[Pp](?:age|AGE|ágina|agina|ág\\.|g\\.?|\\.| a g e)|Seite|Strana|Strona|Side|Sida|Стр\\.|第)";
const OUT_OF = "(?: ?(?:/|of|de|von|sur|di|van|z) ?\\d{1,4})";
const FOLIO = new RegExp(
  `^[-–—|[(~• ]*(?:${PAGE_WORD}[ :|]*)?(?:[A-Z]{1,2}[-–]?|\\d{1,2}[-–])?${NUMBER}${OUT_OF}?[-–—|\\])~• 页頁]*${PAGE_WORD}?$`,
);
const PAGE_MENTION = new RegExp(`(?:^| )${PAGE_WORD}:? \\d{1,4}(?:${OUT_OF}|$| [|–-])`);
const NUMBER_AT_EDGE = /^\d{1,4}(?: [|•·/]| \p{Lu})|[^\d,.$€£:] \d{1,3}$/u;
const FOLIO_AND_TITLE = /^\d{1,4} (?:[|/•·] |\S+ et al\.$)/;
const AMOUNT = /[$€£¥] ?\d|\d[,.]\d{3}[,.]\d|(?:^| )\d+[.,]\d\d$/;
const IMPRINT = new RegExp(
  "©|\\(c\\) ?\\d{4}|copyright|rights reserved|\\bdoi\\b|\\bis[sb]n\\b|www\\.|https?:|\\w\\.(?:com|org|edu|gov)\\b|" +
    "\\bvol(?:ume|\\.)? ?\\d|\\bet al\\b|journal|download|\\d ?\\(\\d{4}\\)|\\b(?:19|20)\\d\\d[;,] ?\\d|\\brev(?:\\.|ised)|\\brelease \\d",
  "i",
);

export const isFolio = (text: string): boolean => text.length < 24 && FOLIO.test(text);

/** Its parts line up with those of the next row, as in a table that was not recognised. */
function standsInColumns({ lines, inner }: StripInPage): boolean {
  const isOver = (line: Line): boolean =>
    inner.some(
      (other) =>
        widthOf(other) < 12 * other.size && overlapX(line, other) > 0.5 * Math.max(widthOf(line), widthOf(other)),
    );
  return lines.length > 2 && countOf(lines.slice(0, 12), isOver) > 2;
}

function placeEvidence(strip: StripInPage, page: Surroundings): Evidence {
  const { isTop, gap, lines } = strip;
  const { em, bounds: body } = page;
  const bounds = boundsOf(lines);
  const depth = (isTop ? centreY(bounds) : page.height - centreY(bounds)) / page.height;
  const isBetween = ({ top }: Rect): boolean => {
    const distance = isTop ? top - bounds.bottom : bounds.top - top;
    return distance > -0.3 * em && distance < Math.min(gap, 1.5 * em);
  };
  const isFlushLeft = bounds.left - body.left < em;
  const isFlushRight = body.right - bounds.right < 1.5 * em;
  const isCentred = Math.abs(centreX(bounds) - centreX(body)) < 1.5 * em;
  const isSpread =
    isFlushLeft &&
    isFlushRight &&
    lines.length > strip.rowCount &&
    sumOf(lines, widthOf) < 0.75 * strip.rowCount * widthOf(body);
  const isFullLine = lines.some(
    (line) => widthOf(line) > 0.9 * widthOf(body) && isSameSize(line.size, em) && !IMPRINT.test(line.text),
  );
  const goesOn = (line: Line): boolean =>
    line.text.length > 30 && startsLowerCase(line.text) && line.left - body.left < em;
  return {
    nearEdge:
      depth < 0.04 ? 0.95 : depth < 0.06 ? 0.7 : depth < 0.08 ? 0.5 : depth < 0.11 ? 0.25 : depth < 0.14 ? 0 : -0.2,
    gap: gap > 2.5 * em ? 0.4 : gap > 1.3 * em ? 0.3 : gap > 0.9 * em ? 0.1 : -0.1,
    ruled: when(
      page.rules.some((rule) => isBetween(rule) && widthOf(rule) > 0.7 * widthOf(body)),
      0.3,
    ),
    spread: when(isSpread, 0.4),
    offAxis: when(!isFlushLeft && !isCentred, isFlushRight ? 0.5 : 0.1),
    foot: when(!isTop, 0.15),
    rows: -0.15 * (strip.rowCount - 1),
    inner: when(strip.outerCount > 0, -0.3),
    evenlySpaced: when(gap < 2 * em && Math.abs(gap - strip.innerGap) < 0.15 * em, -0.4),
    inColumns: when(standsInColumns(strip), -1.5),
    overTable: when(isTop && lines.length > 2 && gap < 4 * em && strip.inner[0]?.object?.type === "table", -0.6),
    underDisplayType: when(!isTop && gap < em && strip.inner.some((line) => line.size > 1.3 * em), -0.5),
    fullLine: when(isFullLine, -0.6),
    // A heading cannot stand in the middle of a sentence.
    interrupts: when(isTop && !isFullLine && !strip.outerCount && strip.inner.some(goesOn), 0.5),
  };
}

/** It opens with a mark that is raised, here or in the text above. */
function isNote(line: Line, wraps: boolean, page: Surroundings): boolean {
  if (line.text.length < 9 || FOLIO_AND_TITLE.test(line.text)) return false;
  if (line.phrases[0].words[0].script || /^\[\d+\] /.test(line.text)) return true;
  const marker = NOTE_MARKER.exec(line.text)?.[0].replace(/[.)]$/, "");
  if (!marker) return false;
  if (
    !/\d/.test(marker) ||
    /^\S+ (?:https?:|www\.)/.test(line.text) ||
    endsSentence(line.text) ||
    (wraps && line.text.length > 60)
  )
    return line.phrases.length === 1 || line.phrases[1].left - line.phrases[0].right < 2 * line.size;
  return page.lines.some(({ phrases }) =>
    phrases.some(({ words }) => words.some((word) => word.script && word.text === marker)),
  );
}

/** A few centred lines, some in display type. The publisher at its foot is named nowhere else. */
function isTitlePage({ lines, bounds }: Surroundings): boolean {
  if (lines.length > MAX_TITLE_PAGE_LINES) return false;
  const text = lines.filter((line) => !line.object);
  const middle = centreX(text.length ? boundsOf(text) : bounds);
  return (
    text.some(({ size }) => size > MIN_TITLE_SIZE_IN_POINTS) &&
    text.every((line) => Math.abs(centreX(line) - middle) < line.size)
  );
}

/** One line at the very top of a full page. A heading that stands so far from its text is set to be seen. */
const standsHighAndApart = ({ lines, isTop, rowCount, gap, outerCount }: StripInPage, page: Surroundings): boolean =>
  isTop &&
  rowCount === 1 &&
  !outerCount &&
  page.lines.length > MAX_TITLE_PAGE_LINES &&
  gap > 1.3 * page.em &&
  centreY(lines[0]) < MAX_QUIET_DEPTH_IN_PAGE_HEIGHTS * page.height;

/** `scale` is the size of a strip against that of the running text. */
function sizeWeight(scale: number, isTop: boolean): number {
  if (scale < 0.95) return 0.35;
  if (scale < 1.06) return 0;
  if (scale < 1.3) return isTop ? -0.4 : -0.2;
  return scale < 1.5 ? -0.8 : -1.4;
}

function textEvidence(strip: StripInPage, page: Surroundings): Evidence {
  const { lines, isTop, rowCount } = strip;
  const { text, bold } = lines.reduce((a, b) => (b.text.length > a.text.length ? b : a));
  // A sender's name over a small address makes a letterhead, which is content.
  const size = maxBy(lines, (line) => (hasWord(line.text) ? line.size : 0))?.size ?? 0;
  const usualSize = Math.min(USUAL_SIZE_IN_POINTS, USUAL_SIZE_IN_PAGE_HEIGHTS * page.height);
  // On a page of pictures, the captions are no measure of the running text.
  const scale = size / (page.lines.length < 12 ? Math.max(page.em, usualSize) : page.em);
  const parts = concatMap(lines, (line) => line.phrases);
  const figures = countOf(parts, (part) => /\d/.test(part.text) && !hasWord(part.text));
  const hasFolio = parts.some((part) => (figures < 3 && isFolio(part.text)) || PAGE_MENTION.test(part.text));
  const isImprint = lines.some((line) => IMPRINT.test(line.text));
  const isSentence = endsSentence(text)
    ? /^(?:\S* ){6}/.test(text) || startsLowerCase(text)
    : startsLowerCase(text) && text.includes(" ");
  const marker = listMarkerOf(text);
  const isQuiet = standsHighAndApart(strip, page) && scale < 1.2 && bold < 0.5;
  const isFootFolio = !isTop && hasFolio && parts.length === 1 && size < MIN_TITLE_SIZE_IN_POINTS;
  return {
    quiet: when(isQuiet && !isSentence, 0.3),
    size: isFootFolio && scale > 1 ? 0 : sizeWeight(scale, isTop),
    bold: when(isTop && scale > 0.95 && lines.some((line) => line.bold > 0.9 && hasWord(line.text)), -0.3),
    artifact: when(
      lines.every((line) => line.sample?.artifact),
      0.8,
    ),
    folio: when(hasFolio, parts.length === 1 ? 1.2 : 0.9),
    numberAtEdge: when(!hasFolio && rowCount === 1 && NUMBER_AT_EDGE.test(text) && bold < 0.9, 0.25),
    imprint: when(isImprint, 0.5),
    titlePage: when(!hasFolio && isTitlePage(page), -1.5),
    long: when(sumOf(lines, (line) => line.text.length) > 220, -0.4),
    sentence: when(isSentence && !isImprint && !hasFolio, -0.8),
    item: when(
      (!hasFolio && /^\d+\.\d|:$/.test(text)) || (marker !== "" && !/^[A-Z]\.$/.test(marker) && !isFolio(text)),
      isQuiet ? -0.3 : -0.6,
    ),
    figures: when(figures > 2 || parts.length > 5 * rowCount, -1.5),
    formula: when(
      lines.some((line) => line.math > 0.3 || /^\(.*\.\d+\)$/.test(line.text)),
      -0.8,
    ),
    amount: when(!isImprint && lines.some((line) => AMOUNT.test(line.text)), -1.5),
    note: when(!isTop && lines.some((line) => isNote(line, rowCount > 1, page)), -2.5),
    contentsEntry: when(
      lines.some((line) => line.phrases.some(isLeader) && pageLabelOf(line) !== ""),
      -2.5,
    ),
    caption: when(
      lines.some((line) => captionSubject(line.text) || SOURCE_NOTE.test(line.text)),
      -2,
    ),
  };
}

function totalOf(evidence: Evidence): number {
  let total = 0;
  for (const name in evidence) total += evidence[name];
  return total;
}

/** A score of 1 or more makes furniture. It is rounded, so that the order of adding decides nothing. */
export const marginScore = (strip: StripInPage, page: Surroundings): number =>
  rounded(totalOf(placeEvidence(strip, page)) + totalOf(textEvidence(strip, page)));
