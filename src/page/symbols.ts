/** Check boxes, ticks and bullets that are drawn, not typed, as the words that they stand for. */

import { touchingGroups } from "../geometry/connect.ts";
import { signedArea } from "../geometry/polygon.ts";
import {
  areaOf,
  boundsOf,
  centreY,
  contains,
  heightOf,
  holdsCentre,
  padded,
  type Rect,
  widthOf,
} from "../geometry/rect.ts";
import { RectIndex } from "../geometry/rect-index.ts";
import { countOf } from "../geometry/series.ts";
import { contrast } from "../model/colours.ts";
import type { Piece } from "../model/marks.ts";
import { type FieldValue, lineBeside } from "./fields.ts";
import { inPageOrder, phraseOf } from "./phrase.ts";
import { pageWithout } from "./remainder.ts";
import { PAPER } from "./surfaces.ts";
import { tickOrCross } from "./ticks.ts";
import type { Drawing, Fill, Page, Phrase, Word } from "./types.ts";
import { plainLettering, wordOf } from "./word.ts";

const MIN_BOX_IN_POINTS = 5;
const MAX_BOX_IN_POINTS = 19;
const MAX_LABEL_GAP_IN_EMS = 2.5;
/** More dots than this on a page are a plot. */
const MAX_BULLETS = 500;
const MIN_BULLET_IN_EMS = 0.15;
const MAX_BULLET_IN_EMS = 0.52;
const BULLET_CLEARANCE_IN_DIAMETERS = 2.5;
/** A disc, a square, a diamond or a triangle takes this much of its bounds; a symbol drawn in outline takes less. */
const MIN_BULLET_SOLIDITY = 0.45;
/** A fill that takes less of a box than this is a mark in it; one that takes more makes it the swatch of a legend. */
const MAX_TICK_SHARE = 0.7;
const MAX_BOX_TINT_IN_LEVELS = 40;
const INKED = "■";
const TICK = /^[xX×✓✔✕✖✗✘√■●]$/;
const TYPED_BOX = /^[☐□❏❐❑❒○◯◻]$/;

/** Some pieces of the page that are to be one word. */
interface Sign {
  text: string;
  box: Rect;
  pieces: Piece[];
  /** The text that it is level with, where that need not be near. */
  line?: Phrase;
}

/** The page's contents, ready to be searched by place. */
interface Surroundings {
  phrases: RectIndex<Phrase>;
  paint: RectIndex<Fill | Drawing>;
}

const isSquarish = (box: Rect): boolean => Math.abs(widthOf(box) - heightOf(box)) <= 0.25 * widthOf(box);
const isSmall = (box: Rect): boolean => widthOf(box) <= MAX_BOX_IN_POINTS && heightOf(box) <= MAX_BOX_IN_POINTS;
const isNarrow = ({ left, right }: Rect): boolean => right - left < 2 * MAX_BOX_IN_POINTS;
const mayBeTick = (box: Rect): boolean => isSmall(box) && widthOf(box) >= MIN_BOX_IN_POINTS;
const wordsIn = (box: Rect, { phrases }: Surroundings): Word[] =>
  phrases.meeting(box).flatMap(({ words }) => words.filter((word) => holdsCentre(box, word)));

function labelOf(box: Rect, { phrases }: Surroundings): Phrase | undefined {
  const near = phrases.meeting(padded(box, MAX_LABEL_GAP_IN_EMS * MAX_BOX_IN_POINTS, 0));
  const label = lineBeside(
    box,
    near.filter((phrase) => !contains(box, phrase, 3)),
  );
  const isNear = label && Math.max(label.left - box.right, box.left - label.right) <= MAX_LABEL_GAP_IN_EMS * label.size;
  return isNear ? label : undefined;
}

/** Small squares of rules that touch no other rule. */
function squaresOf(page: Page): { box: Rect; sides: Piece[] }[] {
  const short = page.rules.filter((rule) => isSmall(rule) && rule.colour !== PAPER);
  if (short.length < 4) return [];
  const long = new RectIndex(
    page.rules.filter((rule) => !isSmall(rule)),
    page,
  );
  return touchingGroups(short, 0.5).flatMap((sides) => {
    const box = boundsOf(sides);
    const isClosed = sides.length === 4 && countOf(sides, (side) => side.horizontal) === 2;
    const fits = isSmall(box) && isSquarish(box) && widthOf(box) >= MIN_BOX_IN_POINTS;
    return isClosed && fits && !long.meeting(box).length ? [{ box, sides }] : [];
  });
}

function checkBoxOf(box: Rect, sides: Piece[], around: Surroundings): Sign | undefined {
  const words = wordsIn(box, around);
  const paint = around.paint
    .meeting(box)
    .filter((piece) => contains(box, piece, widthOf(box) / 2) && holdsCentre(box, piece));
  const grounds = paint.filter((piece) => "colour" in piece && areaOf(piece) > MAX_TICK_SHARE * areaOf(box));
  const isSwatch = grounds.some((piece) => "colour" in piece && contrast(piece.colour, PAPER) > MAX_BOX_TINT_IN_LEVELS);
  if (!words.every((word) => TICK.test(word.text)) || !labelOf(box, around)) return undefined;
  const pieces = [...sides, ...words, ...paint];
  const isInked = grounds.some((piece) => "colour" in piece && contrast(piece.colour, 0) <= MAX_BOX_TINT_IN_LEVELS);
  if (isSwatch) return isInked ? { text: INKED, box, pieces } : undefined;
  return { text: words.length || paint.length > grounds.length ? "☒" : "☐", box, pieces };
}

function bulletOf(dot: Fill | Drawing, { phrases }: Surroundings): Sign | undefined {
  const middle = centreY(dot);
  const near = phrases.meeting({
    left: dot.left - BULLET_CLEARANCE_IN_DIAMETERS * widthOf(dot),
    top: middle,
    right: dot.right + (MAX_LABEL_GAP_IN_EMS / MIN_BULLET_IN_EMS) * widthOf(dot),
    bottom: middle,
  });
  const item = lineBeside(dot, near);
  if (!item || near.some((phrase) => phrase.left < dot.right)) return undefined;
  const diameter = widthOf(dot) / item.size;
  const isPlaced =
    item.left - dot.right <= MAX_LABEL_GAP_IN_EMS * item.size &&
    Math.abs(item.baseline - 0.3 * item.size - middle) <= 0.2 * item.size;
  const fits = diameter >= MIN_BULLET_IN_EMS && diameter <= MAX_BULLET_IN_EMS;
  return isPlaced && fits && /\p{L}/u.test(item.text) ? { text: "•", box: dot, pieces: [dot] } : undefined;
}

function mayBeBullet(piece: Fill | Drawing): boolean {
  if (!isSmall(piece) || !isSquarish(piece)) return false;
  if (!("graphic" in piece) || piece.graphic.kind === "image") return true;
  if (piece.graphic.kind !== "path" || piece.graphic.subpaths.length > 2) return false;
  return piece.graphic.subpaths.some((outline) => Math.abs(signedArea(outline)) >= MIN_BULLET_SOLIDITY * areaOf(piece));
}

/** Ticks and crosses that stand alone, level with a label. Crosses with no tick among them are the points of a plot. */
function ticksOf(page: Page, around: Surroundings): Sign[] {
  const signs = page.drawings.flatMap((drawing): Sign[] => {
    const text = mayBeTick(drawing) && tickOrCross(drawing.graphic);
    if (!text || around.paint.meeting(padded(drawing, 1)).length > 1 || wordsIn(drawing, around).length) return [];
    const level = around.phrases.meeting(padded(drawing, page.width, 0));
    const line = lineBeside(
      drawing,
      level.filter((phrase) => /\p{L}{2}/u.test(phrase.text)),
    );
    return line ? [{ text, box: drawing, pieces: [drawing], line }] : [];
  });
  return signs.some(({ text }) => text === "✓") ? signs : [];
}

function phraseFor({ text, box, pieces, line }: Sign, around: Surroundings): Phrase {
  const label = line ?? labelOf(box, around);
  const size = label?.size ?? heightOf(box);
  const marks = pieces.flatMap((piece) => piece.marks);
  return phraseOf([
    wordOf(plainLettering(size), text, box.left, box.right, label?.baseline ?? centreY(box) + 0.3 * size, marks),
  ]);
}

/** The page with "☒" or "☐" for each check box, whether a widget or drawn, and a sign for each tick and bullet. */
export function withSymbols(page: Page, toggles: readonly FieldValue[]): Page {
  const squares = squaresOf(page);
  const paint = [...page.fills.filter(isNarrow), ...page.drawings.filter(isNarrow)];
  const allDots = paint.filter(mayBeBullet);
  const dots = allDots.length > MAX_BULLETS ? [] : allDots;
  const mayHaveTicks = page.drawings.length <= MAX_BULLETS && page.drawings.some(mayBeTick);
  if (!toggles.length && !squares.length && !dots.length && !mayHaveTicks) return page;
  const around = { phrases: new RectIndex(page.phrases, page), paint: new RectIndex(paint, page) };
  const symbols = toggles.map(({ widget, marks }): Sign => {
    const sides = squares.filter(({ box }) => holdsCentre(box, widget)).flatMap((square) => square.sides);
    const printed = wordsIn(widget, around).filter((word) => TYPED_BOX.test(word.text));
    const pieces = [{ ...boundsOf([widget]), marks }, ...sides, ...printed];
    return { text: widget.field?.checked ? "☒" : "☐", box: widget, pieces };
  });
  const taken = new Set(symbols.flatMap((symbol) => symbol.pieces));
  const add = (symbol: Sign | undefined): void => {
    if (!symbol || taken.has(symbol.pieces[0])) return;
    symbols.push(symbol);
    for (const piece of symbol.pieces) taken.add(piece);
  };
  const boxes = squares.flatMap(({ box, sides }) => checkBoxOf(box, sides, around) ?? []);
  // A box that is inked in is ticked where empty ones stand near it and none is a legend's swatch.
  const isQuestion = boxes.length === squares.length && boxes.some(({ text }) => text === "☐");
  for (const sign of boxes)
    if (sign.text !== INKED || isQuestion) add(sign.text === INKED ? { ...sign, text: "☒" } : sign);
  for (const tick of mayHaveTicks ? ticksOf(page, around) : []) add(tick);
  // A dot that touches other small paint is part of a drawing.
  for (const dot of dots) {
    const bullet = bulletOf(dot, around);
    if (bullet && around.paint.meeting(padded(dot, 1)).length === 1) add(bullet);
  }
  if (!symbols.length) return page;
  const rest = pageWithout(page, [...taken]);
  return { ...rest, phrases: inPageOrder([...rest.phrases, ...symbols.map((symbol) => phraseFor(symbol, around))]) };
}
