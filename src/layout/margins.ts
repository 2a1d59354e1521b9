/** What a single page shows of its running header and footer. */
import { boundsOf, centreX, centreY, type Rect, widthOf } from "../geometry/rect.ts";
import { sumOf } from "../geometry/series.ts";
import type { Frame } from "../model/marks.ts";
import {
  captionSubject,
  endsSentence,
  listMarkerOf,
  NOTE_MARKER,
  SOURCE_NOTE,
  startsLowerCase,
} from "../page/patterns.ts";
import type { Sheet } from "./columns.ts";
import { type Band, bandsOf } from "./gutters.ts";
import { type Line, rowsOf } from "./lines.ts";
import type { Margin, Side } from "./types.ts";

/** Lines at the rim of the page that stand apart from the rest. */
export interface Strip extends Margin {
  lines: Line[];
}

const MAX_DEPTH_IN_PAGE_HEIGHTS = 0.2;
const MAX_STRIPS = 3;
const MAX_ROWS = 4;
const MIN_GAP_IN_EMS = 0.55;

const NUMBER = "(?:\\d{1,4}|[ivxl]{1,6}|[IVX]{1,5}|[۰-۹٠-٩]{1,4})";
const PAGE_WORD = "(?:[Pp](?:age|AGE|ágina|agina|ág\\.|g\\.?|\\.| a g e)|Seite|Strana|Strona|Side|Sida|Стр\\.|第)";
const FOLIO = new RegExp(
  `^[-–—|[( ]*(?:${PAGE_WORD}[ :|]*)?(?:[A-Z]{1,2}[-–]?|\\d{1,2}[-–])?${NUMBER}(?: ?(?:/|of|de|von|sur|di|van|z) ?\\d{1,4})?[-–—|\\]) 页頁]*(?:${PAGE_WORD})?$`,
);
const PAGE_MENTION = new RegExp(`(?:^| )${PAGE_WORD}:? \\d{1,4}(?: ?(?:of|/|de|von) ?\\d+|$)`);
const NUMBER_AT_EDGE = /^\d{1,4}(?: [|•·/]| \p{Lu})|[^\d,.$€£:] \d{1,3}$/u;
const AMOUNT = /[$€£¥] ?\d|\d[,.]\d{3}[,.]\d|(?:^| )\d+[.,]\d\d$/;
const IMPRINT =
  /©|\(c\) ?\d{4}|copyright|rights reserved|\bdoi\b|\bis[sb]n\b|www\.|https?:|\w\.(?:com|org|edu|gov)\b|\bvol(?:ume|\.)? ?\d|\bet al\b|journal|download|\d ?\(\d{4}\)|\b(?:19|20)\d\d[;,] ?\d|\brev(?:\.|ised)/i;

export const isFolio = (text: string): boolean => text.length < 24 && FOLIO.test(text);

/** A page's own evidence about one strip. Each is a weight; they add up to 1 where the strip is furniture. */
function observe(
  lines: Line[],
  side: Side,
  gap: number,
  body: Rect,
  frame: Frame,
  { em, rules }: Sheet,
): Record<string, number> {
  const bounds = boundsOf(lines);
  const rows = rowsOf(lines);
  const isTop = side === "top";
  const depth = (isTop ? centreY(bounds) : frame.height - centreY(bounds)) / frame.height;
  const longest = lines.reduce((a, b) => (b.text.length > a.text.length ? b : a));
  const { text, size } = longest;
  const parts = lines.flatMap((line) => line.phrases);
  const hasFolio = parts.some((part) => isFolio(part.text) || PAGE_MENTION.test(part.text));
  const [from, to] = isTop
    ? [bounds.bottom - 0.3 * em, bounds.bottom + Math.min(gap, 1.5 * em)]
    : [bounds.top - Math.min(gap, 1.5 * em), bounds.top + 0.3 * em];
  const isRuled = rules.some((rule) => rule.top >= from && rule.top <= to && widthOf(rule) > 0.7 * widthOf(body));
  const isFlushLeft = Math.abs(bounds.left - body.left) < em;
  const isCentred = !isFlushLeft && Math.abs(centreX(bounds) - centreX(body)) < 1.5 * em;
  const isNote =
    !isTop &&
    lines.some(
      (line) =>
        line.text.length > 8 &&
        (line.phrases[0].words[0].script || (NOTE_MARKER.test(line.text) && !hasFolio && endsSentence(line.text))),
    );
  const isImprint = lines.some((line) => IMPRINT.test(line.text));
  const isSentence = text.split(" ").length > 6 && endsSentence(text) && !isImprint;
  const when = (seen: boolean, weight: number): number => (seen ? weight : 0);
  return {
    nearEdge: depth < 0.055 ? 0.7 : depth < 0.08 ? 0.5 : depth < 0.11 ? 0.25 : depth < 0.14 ? 0 : -0.3,
    gap: gap > 2.5 * em ? 0.4 : gap > 1.3 * em ? 0.3 : gap > 0.9 * em ? 0.1 : -0.1,
    size: size < 0.95 * em ? 0.35 : size < 1.06 * em ? 0 : size < 1.25 * em ? -0.4 : -1.2,
    folio: when(hasFolio, parts.length === 1 ? 1.2 : 0.9),
    numberAtEdge: when(!hasFolio && rows.length === 1 && NUMBER_AT_EDGE.test(text) && longest.bold < 0.9, 0.25),
    imprint: when(isImprint, 0.5),
    artifact: when(
      lines.every((line) => line.sample?.artifact),
      0.8,
    ),
    ruled: when(isRuled, 0.3),
    spread: when(parts.length > 1 && rows.some((row) => row.length > 1) && text.length < 80, 0.2),
    offAxis: when(!isFlushLeft && !isCentred, 0.2),
    foot: when(!isTop, 0.15),
    bold: when(isTop && longest.bold > 0.9 && size > 0.95 * em, -0.3),
    rows: -0.15 * (rows.length - 1),
    long: when(sumOf(lines, (line) => line.text.length) > 220, -0.4),
    sentence: when(isSentence || (startsLowerCase(text) && !isImprint && text.includes(" ")), -0.6),
    item: when(
      (!hasFolio && /^\d+\.\d|:$/.test(text)) ||
        (listMarkerOf(text) !== "" && !/^[A-Z]\.$/.test(listMarkerOf(text)) && !isFolio(text)),
      -0.6,
    ),
    amount: when(!isImprint && lines.some((line) => AMOUNT.test(line.text)), -1.5),
    note: when(isNote, -1.5),
    caption: when(
      lines.some((line) => captionSubject(line.text) || SOURCE_NOTE.test(line.text)),
      -2,
    ),
  };
}

function stripsFrom(bands: readonly Band[], side: Side, body: Rect, frame: Frame, sheet: Sheet): Strip[] {
  const strips: Strip[] = [];
  let lines: Line[] = [];
  let rows = 0;
  for (let index = 0; index < bands.length && strips.length < MAX_STRIPS; index++) {
    const band = bands[index];
    const next = bands[index + 1];
    const depth = side === "top" ? band.bottom : frame.height - band.top;
    if (depth > MAX_DEPTH_IN_PAGE_HEIGHTS * frame.height || ++rows > MAX_ROWS) break;
    if (band.lines.some((line) => line.object?.type === "table")) break;
    lines.push(...band.lines.filter((line) => !line.object));
    const gap = next ? Math.max(next.top - band.bottom, band.top - next.bottom) : Infinity;
    const isLoneFolio = lines.length === 1 && isFolio(lines[0].text);
    if (!lines.length || (gap < MIN_GAP_IN_EMS * sheet.em && !isLoneFolio)) continue;
    const observations = observe(lines, side, gap, body, frame, sheet);
    const inner = strips.length ? 0.25 : 0;
    const score = sumOf(Object.values(observations), (weight) => weight) - inner;
    // Furniture lies outside all body text.
    strips.push({ side, lines, score: strips.every((outer) => outer.score >= 1) ? score : Math.min(score, 0.9) });
    lines = [];
    rows = 0;
  }
  return strips;
}

/** The strips at the top and the bottom of a page, each from the edge inwards. */
export function stripsOf(lines: readonly Line[], frame: Frame, sheet: Sheet): Strip[] {
  const bands = bandsOf(lines);
  const body = boundsOf(lines);
  return [
    ...stripsFrom(bands, "top", body, frame, sheet),
    ...stripsFrom(bands.toReversed(), "bottom", body, frame, sheet),
  ];
}
