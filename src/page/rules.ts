/** Joins the pieces in which lines were painted into rules. */
import { padded, type Rect } from "../geometry/rect.ts";
import { type PageSize, RectIndex } from "../geometry/rect-index.ts";
import type { Colour, MarkId } from "../model/marks.ts";
import type { Rule } from "./types.ts";

/** Pieces of one line differ by no more than this across it. */
const MAX_OFFSET_IN_POINTS = 0.6;
const MAX_SEAM_IN_POINTS = 1;
const MAX_DASH_IN_POINTS = 9;
const MAX_DASH_GAP_IN_POINTS = 4.5;
const MIN_DASHES = 4;
const MAX_DOUBLE_GAP_IN_POINTS = 3.2;
const MIN_DOUBLE_GAP_IN_POINTS = 0.2;
/** The two strokes of a double line differ in length by no more than its corners. */
const MAX_DOUBLE_OVERHANG_IN_POINTS = 8;
const MAX_TWINS_TRIED = 64;
const MIN_RULE_LENGTH_IN_POINTS = 3.5;
const MAX_DOT_ASPECT = 1.6;

export function ruleOf(rect: Rect, marks: MarkId[], colour: Colour, style: Rule["style"]): Rule {
  const { left, top, right, bottom } = rect;
  return { left, top, right, bottom, marks, horizontal: right - left >= bottom - top, colour, style };
}

const startOf = (rule: Rule): number => (rule.horizontal ? rule.left : rule.top);
const endOf = (rule: Rule): number => (rule.horizontal ? rule.right : rule.bottom);
const lengthOf = (rule: Rule): number => endOf(rule) - startOf(rule);
const placeOf = (rule: Rule): number => (rule.horizontal ? rule.top + rule.bottom : rule.left + rule.right) / 2;
const isSpeck = (rule: Rule): boolean =>
  Math.max(rule.right - rule.left, rule.bottom - rule.top) < MIN_RULE_LENGTH_IN_POINTS;

function isDot(rule: Rule): boolean {
  return isSpeck(rule) && lengthOf(rule) <= MAX_DOT_ASPECT * Math.min(rule.right - rule.left, rule.bottom - rule.top);
}

function absorb(rule: Rule, piece: Rule): void {
  if (lengthOf(piece) > lengthOf(rule)) {
    rule.colour = piece.colour;
    rule.style = piece.style;
  }
  rule.left = Math.min(rule.left, piece.left);
  rule.top = Math.min(rule.top, piece.top);
  rule.right = Math.max(rule.right, piece.right);
  rule.bottom = Math.max(rule.bottom, piece.bottom);
  for (const mark of piece.marks) rule.marks.push(mark);
}

/** Adds a piece to a list. Lines are mostly painted cell by cell, so one that goes on from the last is joined at once. */
export function addPiece(pieces: Rule[], piece: Rule): void {
  const last = pieces.length ? pieces[pieces.length - 1] : undefined;
  if (last && goesOn(last, piece)) {
    last.horizontal = lengthOf(piece) > lengthOf(last) ? piece.horizontal : last.horizontal;
    absorb(last, piece);
  } else pieces.push(piece);
}

function goesOn(last: Rule, piece: Rule): boolean {
  const line = lengthOf(piece) > lengthOf(last) ? piece : last;
  // A broad corner is also needed in the line that crosses here.
  if (isSpeck(line) || (line === piece ? isBroadDot(last) : isBroadDot(piece))) return false;
  return line.horizontal
    ? last.top === piece.top &&
        last.bottom === piece.bottom &&
        Math.abs(piece.left - last.right) <= MIN_DOUBLE_GAP_IN_POINTS
    : last.left === piece.left &&
        last.right === piece.right &&
        Math.abs(piece.top - last.bottom) <= MIN_DOUBLE_GAP_IN_POINTS;
}

const isBroadDot = (rule: Rule): boolean => isSpeck(rule) && lengthOf(rule) >= MAX_SEAM_IN_POINTS;

function areDashes(a: Rule, b: Rule): boolean {
  // Where two cells meet, their last dashes touch and make one of twice the length.
  const isShort =
    Math.min(lengthOf(a), lengthOf(b)) <= MAX_DASH_IN_POINTS && lengthOf(a) + lengthOf(b) <= 3 * MAX_DASH_IN_POINTS;
  return isShort && startOf(b) - endOf(a) <= MAX_DASH_GAP_IN_POINTS;
}

/** Joins pieces that lie on one line, sorted along it: first those that touch, then rows of dashes. */
function addJoined(pieces: readonly Rule[], rules: Rule[]): void {
  const solid = [pieces[0]];
  for (let i = 1; i < pieces.length; i++) {
    const last = solid[solid.length - 1];
    const gap = startOf(pieces[i]) - endOf(last);
    if (gap > MAX_SEAM_IN_POINTS) solid.push(pieces[i]);
    else {
      absorb(last, pieces[i]);
      if (gap > MIN_DOUBLE_GAP_IN_POINTS && isSpeck(pieces[i])) last.style = "dashed";
    }
  }
  const isDashed = (a: Rule, b: Rule): boolean =>
    areDashes(a, b) ||
    (a.style === "dashed" && b.style === "dashed" && startOf(b) - endOf(a) <= MAX_DOUBLE_GAP_IN_POINTS);
  for (let start = 0, end = 1; start < solid.length; start = end++) {
    while (end < solid.length && isDashed(solid[end - 1], solid[end])) end++;
    const isOneLine = end - start >= MIN_DASHES || (end - start > 1 && solid[start].style === "dashed");
    rules.push(solid[start]);
    for (let i = start + 1; i < end; i++) {
      if (isOneLine) absorb(solid[start], solid[i]);
      else rules.push(solid[i]);
    }
    if (isOneLine) solid[start].style = "dashed";
  }
}

/** Rules from pieces of one direction, in order across the page and then along each line. */
function joinCollinear(pieces: Rule[]): Rule[] {
  pieces.sort((a, b) => placeOf(a) - placeOf(b));
  const rules: Rule[] = [];
  for (let start = 0, end = 1; start < pieces.length; start = end++) {
    while (end < pieces.length && placeOf(pieces[end]) - placeOf(pieces[start]) <= MAX_OFFSET_IN_POINTS) end++;
    addJoined(
      pieces.slice(start, end).sort((a, b) => startOf(a) - startOf(b)),
      rules,
    );
  }
  return rules;
}

/** Cells that each have a box of their own leave small gaps in a line, with a corner on both sides. */
function bridgeBoxes(rules: readonly Rule[], crossing: readonly Rule[], page: PageSize): Rule[] {
  let index: RectIndex<Rule> | undefined;
  const isCorner = (rule: Rule, along: number): boolean => {
    index ??= new RectIndex(crossing, page);
    const [x, y] = rule.horizontal ? [along, placeOf(rule)] : [placeOf(rule), along];
    return index.meeting(padded({ left: x, top: y, right: x, bottom: y }, MAX_OFFSET_IN_POINTS)).length > 0;
  };
  const bridged: Rule[] = [];
  for (const rule of rules) {
    const last = bridged.at(-1);
    const gap =
      last && Math.abs(placeOf(rule) - placeOf(last)) <= MAX_OFFSET_IN_POINTS ? startOf(rule) - endOf(last) : -1;
    const isBoxGap = gap > 0 && gap <= MAX_DOUBLE_GAP_IN_POINTS;
    if (last && isBoxGap && isCorner(last, endOf(last)) && isCorner(rule, startOf(rule))) absorb(last, rule);
    else bridged.push(rule);
  }
  return bridged;
}

function twinOf(rule: Rule, earlier: readonly Rule[]): Rule | undefined {
  for (let i = earlier.length - 1; i >= 0 && i >= earlier.length - MAX_TWINS_TRIED; i--) {
    const other = earlier[i];
    const distance = placeOf(rule) - placeOf(other);
    if (distance > MAX_DOUBLE_GAP_IN_POINTS + MAX_OFFSET_IN_POINTS) break;
    if (distance > MAX_DOUBLE_GAP_IN_POINTS || other.style === "double") continue;
    const overhang = Math.max(Math.abs(startOf(rule) - startOf(other)), Math.abs(endOf(rule) - endOf(other)));
    if (overhang <= Math.min(MAX_DOUBLE_OVERHANG_IN_POINTS, lengthOf(rule) / 3)) return other;
  }
  return undefined;
}

function joinDoubles(rules: readonly Rule[]): Rule[] {
  const joined: Rule[] = [];
  for (const rule of rules) {
    const twin = twinOf(rule, joined);
    if (!twin) joined.push(rule);
    else {
      const gap = rule.horizontal ? rule.top - twin.bottom : rule.left - twin.right;
      absorb(twin, rule);
      if (gap > MIN_DOUBLE_GAP_IN_POINTS) twin.style = "double";
    }
  }
  return joined;
}

/** The rules that the pieces make, and the specks that belong to no line. The pieces are used up. */
export function joinRules(pieces: readonly Rule[], page: PageSize): { rules: Rule[]; specks: Rule[] } {
  const flat: Rule[] = [];
  const upright: Rule[] = [];
  for (const piece of pieces) {
    if (isDot(piece)) {
      // A dot has no direction of its own, and at a crossing it belongs to both lines.
      const copy = ruleOf(piece, piece.marks.slice(), piece.colour, piece.style);
      copy.horizontal = false;
      upright.push(copy);
      piece.horizontal = true;
    }
    (piece.horizontal ? flat : upright).push(piece);
  }
  const across = joinCollinear(flat);
  const down = joinCollinear(upright);
  const [longAcross, longDown] = [across, down].map((rules) => rules.filter((rule) => !isSpeck(rule)));
  const rules = joinDoubles(bridgeBoxes(longAcross, longDown, page)).concat(
    joinDoubles(bridgeBoxes(longDown, longAcross, page)),
  );
  const specks = [...across, ...down].filter(isSpeck);
  return { rules, specks: specks.length ? looseSpecks(specks, rules, page) : specks };
}

/** The specks that lie on no rule, each dot once. */
function looseSpecks(specks: readonly Rule[], rules: readonly Rule[], page: PageSize): Rule[] {
  const index = new RectIndex(rules, page);
  const seen = new Set<string>();
  return specks.filter((speck) => {
    const [rule] = index.meeting(speck);
    if (rule) rule.marks.push(...speck.marks);
    const key = `${speck.left} ${speck.top} ${speck.marks}`;
    return !rule && !seen.has(key) && seen.add(key);
  });
}
