/** Stamps and seals that are drawn as a vector frame round text in the same ink. */
import { areaOf, contains, heightOf, holdsCentre, padded, type Rect, touches, widthOf } from "../../geometry/rect.ts";
import { countOf, shareOf, sumOf } from "../../geometry/series.ts";
import type { Colour, Piece } from "../../model/marks.ts";
import { lastMarkOf } from "../../page/mark-list.ts";
import type { Page, Phrase, Word } from "../../page/types.ts";
import { clustersOf } from "../clusters.ts";
import type { Finding } from "../types.ts";
import { chromaOf, isDark, isSameInk } from "./colour.ts";
import { isInLetterhead } from "./context.ts";
import { isPath, type PathDrawing } from "./pen-paths.ts";
import { inkColourOf, inkOf, measureStrokes } from "./strokes.ts";

const STAMP_WORDS =
  /\b(?:APPROVED|ACCEPTED|RECEIVED|PAID|REJECTED|CANCELL?ED|VOID|COPY|DRAFT|CONFIDENTIAL|CERTIFIED|FILED|URGENT|SEAL|NOTARY|BEZAHLT|EINGEGANGEN|ENTWURF|KOPIE|PAGADO|RECIBIDO|COPIE)\b/;
const MIN_SIDE_IN_POINTS = 18;
const MAX_SIDE_IN_POINTS = 300;
const MIN_CHROMA = 0.2;
const MAX_LETTERS = 160;
const MIN_EVIDENCE = 3;
/** A page with more closed shapes than this holds a diagram. */
const MAX_FRAMES = 16;

interface StampFrame extends Rect {
  colour: Colour;
}

const isStampSized = (rect: Rect): boolean =>
  Math.min(widthOf(rect), heightOf(rect)) >= MIN_SIDE_IN_POINTS &&
  Math.max(widthOf(rect), heightOf(rect)) <= MAX_SIDE_IN_POINTS;

export const isColouredStampText = ({ words, text }: Phrase): boolean =>
  chromaOf(words[0].colour) >= MIN_CHROMA && STAMP_WORDS.test(text);

function isOutline({ graphic }: PathDrawing): boolean {
  const [{ closed, points }] = graphic.subpaths;
  const returns =
    closed || Math.hypot(points[0] - points[points.length - 2], points[1] - points[points.length - 1]) < 1;
  const isHollow =
    graphic.fill && graphic.subpaths.length > 1
      ? true
      : graphic.stroke !== undefined && !(graphic.fill && isDark(graphic.fill.colour));
  return returns && isHollow && isStampSized(graphic) && isDark(inkColourOf(graphic));
}

/** The largest first. An upright frame has been taken apart into rules, which are put together again. */
function framesOn(page: Page): StampFrame[] {
  const frames: StampFrame[] = page.drawings
    .filter(isPath)
    .filter(isOutline)
    .map((path) => ({ ...path, colour: inkColourOf(path.graphic) }));
  const colours = new Set(page.phrases.filter(isColouredStampText).map(({ words }) => words[0].colour));
  for (const [colour, rules] of Map.groupBy(
    page.rules.filter((rule) => colours.has(rule.colour)),
    (rule) => rule.colour,
  )) {
    for (const box of clustersOf(rules, 1))
      if (box.members.length >= 4 && box.members.length <= 10 && isStampSized(box)) frames.push({ ...box, colour });
  }
  return frames.length > MAX_FRAMES ? [] : frames.sort((a, b) => areaOf(b) - areaOf(a));
}

/** Letters round a rim are set one by one, so only the order of painting and the gaps tell the words. */
function textInPaintOrder(words: Word[]): string {
  const sorted = words.toSorted((a, b) => a.marks[0] - b.marks[0]);
  const continues = (before: Word, word: Word): boolean =>
    word.marks[0] === lastMarkOf(before.marks) + 1 &&
    touches(before, word, 0.35 * word.size) &&
    Math.abs(before.size - word.size) < 0.1 &&
    Math.max(before.text.length, word.text.length) === 1;
  return sorted
    .map((word, index) => (index === 0 || continues(sorted[index - 1], word) ? word.text : ` ${word.text}`))
    .join("");
}

function stampIn(frame: StampFrame, page: Page): Finding | undefined {
  const coloured = chromaOf(frame.colour) >= MIN_CHROMA;
  const wordsOf = (phrases: Phrase[]): Word[] =>
    phrases
      .filter((phrase) => (coloured ? touches(frame, phrase) : contains(frame, phrase, 2)))
      .flatMap(({ words }) => words.filter((word) => holdsCentre(frame, word) && isSameInk(word.colour, frame.colour)));
  const slanted = wordsOf(page.overlays);
  const words = [...wordsOf(page.phrases), ...slanted];
  const letters = sumOf(words, ({ text }) => text.length);
  if (letters < 3 || letters > MAX_LETTERS) return undefined;
  const inside = page.drawings.filter(isPath).filter((path) => contains(frame, path, 1));
  // An emblem is printed solid, which a rubber stamp is not.
  if (
    inside.some(
      ({ graphic }) => graphic.fill && isDark(graphic.fill.colour) && measureStrokes([graphic], frame).density > 0.25,
    )
  )
    return undefined;
  const paths = inside.filter(({ graphic }) => isSameInk(inkColourOf(graphic), frame.colour));
  const rules = page.rules.filter((rule) => contains(frame, rule, 1) && isSameInk(rule.colour, frame.colour));
  const own = new Set<Piece>([...paths, ...rules, ...words]);
  const text = textInPaintOrder(words);
  const observations = {
    closedFrame: 1,
    rimText: Number(
      new Set(slanted.map(({ turn }) => turn)).size > 1 && sumOf(slanted, ({ text }) => text.length) >= 8,
    ),
    tilted: Number(shareOf(words, (word) => slanted.includes(word)) > 0.8 && /\p{Lu}{3}|\d{4}/u.test(text)),
    stampWords: Number(STAMP_WORDS.test(text)),
    doubleFrame: Number(countOf(paths, (path) => areaOf(path) > 0.5 * areaOf(frame)) > 1),
    translucent: Number(paths.some(({ graphic }) => (graphic.stroke?.opacity ?? 1) < 1)),
    overprint: Number(
      page.phrases.some((line) => line.words.some((word) => !own.has(word) && holdsCentre(padded(frame, -4), word))),
    ),
    chroma: chromaOf(frame.colour),
  };
  const { rimText, tilted, stampWords, doubleFrame, translucent, overprint } = observations;
  const isEmblem = isInLetterhead(frame, page) && !stampWords && !translucent && !overprint;
  const evidence =
    2 * (Math.max(rimText, tilted) + stampWords) + doubleFrame + Math.max(translucent, overprint) + Number(coloured);
  if (isEmblem || evidence < MIN_EVIDENCE || !(rimText || tilted || stampWords)) return undefined;
  const strokes = measureStrokes(
    paths.map(({ graphic }) => graphic),
    frame,
  );
  const ink = inkOf(
    frame.colour,
    paths.length
      ? strokes
      : { strokeWidth: Math.min(widthOf(rules[0]), heightOf(rules[0])), density: sumOf(rules, areaOf) / areaOf(frame) },
  );
  return {
    class: "stamp",
    confidence: evidence > MIN_EVIDENCE ? 0.95 : 0.75,
    bounds: frame,
    pieces: [...own],
    observations,
    ink,
    text,
  };
}

export function findVectorStamps(page: Page): Finding[] {
  const stamps: Finding[] = [];
  for (const frame of framesOn(page)) {
    const stamp = stamps.some(({ bounds }) => contains(bounds, frame, 1)) ? undefined : stampIn(frame, page);
    if (stamp) stamps.push(stamp);
  }
  return stamps;
}
