/** The thin boxes that a page paints, gathered before they are joined into rules. */
import type { Rect } from "../geometry/rect.ts";
import type { Colour, MarkId } from "../model/marks.ts";
import { addEntry } from "./mark-list.ts";
import type { Rule } from "./types.ts";

/** Pieces this close touch; a gap any wider than a hair shows. */
export const MAX_SEAM_IN_POINTS = 1;
export const MIN_SEEN_GAP_IN_POINTS = 0.2;
export const MIN_RULE_LENGTH_IN_POINTS = 3.5;

export function ruleOf(
  { left, top, right, bottom }: Rect,
  marks: MarkId[],
  colour: Colour,
  style: Rule["style"],
): Rule {
  return { left, top, right, bottom, marks, horizontal: right - left >= bottom - top, colour, style };
}

/** Lines are mostly painted cell by cell or dot by dot, so a box that goes on from the last piece is joined to it. */
export function addPiece(pieces: Rule[], box: Rect, mark: MarkId, colour: Colour, style: Rule["style"]): void {
  if (!pieces.length || !extendPiece(pieces[pieces.length - 1], box, mark, colour)) {
    pieces.push(ruleOf(box, [mark], colour, style));
  }
}

function extendPiece(last: Rule, { left, top, right, bottom }: Rect, mark: MarkId, colour: Colour): boolean {
  const horizontal = last.top === top && last.bottom === bottom;
  if (!horizontal && (last.left !== left || last.right !== right)) return false;
  const thickness = horizontal ? bottom - top : right - left;
  const length = horizontal ? right - left : bottom - top;
  const lastLength = horizontal ? last.right - last.left : last.bottom - last.top;
  const gap = horizontal
    ? Math.max(left - last.right, last.left - right)
    : Math.max(top - last.bottom, last.top - bottom);
  // A broad corner is also needed in the line that crosses here.
  const shorter = Math.min(length, lastLength);
  const isAlong = shorter >= MIN_RULE_LENGTH_IN_POINTS ? shorter > thickness : thickness < MAX_SEAM_IN_POINTS;
  if (!isAlong || gap > MAX_SEAM_IN_POINTS) return false;
  if (length > lastLength) last.colour = colour;
  if (gap > MIN_SEEN_GAP_IN_POINTS && length < MIN_RULE_LENGTH_IN_POINTS) last.style = "dashed";
  last.horizontal = horizontal;
  last.left = Math.min(last.left, left);
  last.top = Math.min(last.top, top);
  last.right = Math.max(last.right, right);
  last.bottom = Math.max(last.bottom, bottom);
  addEntry(last.marks, mark);
  return true;
}
