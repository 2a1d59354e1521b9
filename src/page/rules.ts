/** Joins the pieces in which lines were painted into rules. */
import { extend, heightOf, type Rect, widthOf } from "../geometry/rect.ts";
import type { Colour, MarkId } from "../model/marks.ts";
import type { Rule } from "./types.ts";

/** Pieces of one line differ by no more than this across it. */
const MAX_OFFSET_IN_POINTS = 0.6;
const MAX_SEAM_IN_POINTS = 1;
const MAX_DASH_IN_POINTS = 9;
const MAX_DASH_GAP_IN_POINTS = 4.5;
const MIN_DASHES = 4;
const MAX_DOUBLE_GAP_IN_POINTS = 3.2;
/** The two strokes of a double line differ in length by no more than its corners. */
const MAX_DOUBLE_OVERHANG_IN_POINTS = 8;
const MIN_RULE_LENGTH_IN_POINTS = 3.5;

export function ruleOf(
  { left, top, right, bottom }: Rect,
  marks: MarkId[],
  colour: Colour,
  style: Rule["style"],
): Rule {
  return { left, top, right, bottom, marks, horizontal: right - left >= bottom - top, colour, style };
}

const startOf = (rule: Rule): number => (rule.horizontal ? rule.left : rule.top);
const endOf = (rule: Rule): number => (rule.horizontal ? rule.right : rule.bottom);
const lengthOf = (rule: Rule): number => endOf(rule) - startOf(rule);
const placeOf = (rule: Rule): number => (rule.horizontal ? rule.top + rule.bottom : rule.left + rule.right) / 2;

function absorb(rule: Rule, piece: Rule): void {
  if (lengthOf(piece) > lengthOf(rule)) {
    rule.colour = piece.colour;
    rule.style = piece.style;
  }
  extend(rule, piece);
  for (const mark of piece.marks) rule.marks.push(mark);
}

/** Joins pieces that lie on one line, sorted along it: first those that touch, then rows of dashes. */
function addJoined(pieces: readonly Rule[], rules: Rule[]): void {
  const solid = [pieces[0]];
  for (let i = 1; i < pieces.length; i++) {
    const last = solid[solid.length - 1];
    if (startOf(pieces[i]) - endOf(last) <= MAX_SEAM_IN_POINTS) absorb(last, pieces[i]);
    else solid.push(pieces[i]);
  }
  const isNextDash = (i: number): boolean =>
    Math.max(lengthOf(solid[i - 1]), lengthOf(solid[i])) <= MAX_DASH_IN_POINTS &&
    startOf(solid[i]) - endOf(solid[i - 1]) <= MAX_DASH_GAP_IN_POINTS;
  for (let start = 0, end = 1; start < solid.length; start = end++) {
    while (end < solid.length && isNextDash(end)) end++;
    rules.push(solid[start]);
    for (let i = start + 1; i < end; i++) {
      if (end - start < MIN_DASHES) rules.push(solid[i]);
      else absorb(solid[start], solid[i]);
    }
    if (end - start >= MIN_DASHES) solid[start].style = "dashed";
  }
}

/** Rules from pieces of one direction, in order across the page. */
function joinCollinear(pieces: Rule[]): Rule[] {
  pieces.sort((a, b) => placeOf(a) - placeOf(b));
  const rules: Rule[] = [];
  for (let start = 0, end = 1; start < pieces.length; start = end++) {
    while (end < pieces.length && placeOf(pieces[end]) - placeOf(pieces[start]) <= MAX_OFFSET_IN_POINTS) end++;
    const line = pieces.slice(start, end).sort((a, b) => startOf(a) - startOf(b));
    addJoined(line, rules);
  }
  return rules;
}

function joinDoubles(rules: readonly Rule[]): Rule[] {
  const joined: Rule[] = [];
  for (const rule of rules) {
    let twin: Rule | undefined;
    for (let i = joined.length - 1; i >= 0 && i >= joined.length - 64 && !twin; i--) {
      const other = joined[i];
      if (placeOf(rule) - placeOf(other) > MAX_DOUBLE_GAP_IN_POINTS + MAX_OFFSET_IN_POINTS) break;
      const overhang = Math.max(Math.abs(startOf(rule) - startOf(other)), Math.abs(endOf(rule) - endOf(other)));
      const isBeside = overhang <= Math.min(MAX_DOUBLE_OVERHANG_IN_POINTS, lengthOf(rule) / 3);
      if (isBeside && other.style !== "double" && placeOf(rule) - placeOf(other) <= MAX_DOUBLE_GAP_IN_POINTS)
        twin = other;
    }
    if (!twin) joined.push(rule);
    else {
      const gap = rule.horizontal ? rule.top - twin.bottom : rule.left - twin.right;
      absorb(twin, rule);
      if (gap > 0.2) twin.style = "double";
    }
  }
  return joined;
}

const isSpeck = (rule: Rule): boolean => Math.max(widthOf(rule), heightOf(rule)) < MIN_RULE_LENGTH_IN_POINTS;

/** The rules that the pieces make, and the specks that belong to no line. The pieces are used up. */
export function joinRules(pieces: readonly Rule[]): { rules: Rule[]; specks: Rule[] } {
  const uprights = pieces.filter((piece) => !piece.horizontal && !isSpeck(piece));
  const across = joinCollinear(pieces.filter((piece) => piece.horizontal || isSpeck(piece)).map(facing(true)));
  // A dot has no direction of its own: one that is in no row may be in a column.
  const loose = across.filter(isSpeck).map(facing(false));
  const down = joinCollinear(uprights.concat(loose));
  const lines = (rules: Rule[]): Rule[] => joinDoubles(rules.filter((rule) => !isSpeck(rule)));
  return { rules: lines(across).concat(lines(down)), specks: down.filter(isSpeck) };
}

function facing(horizontal: boolean): (rule: Rule) => Rule {
  return (rule) => {
    rule.horizontal = horizontal;
    return rule;
  };
}
