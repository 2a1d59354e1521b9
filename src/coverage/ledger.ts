import { touchingGroups } from "../geometry/connect.ts";
import { boundsOf, padded, type Rect } from "../geometry/rect.ts";
import type { Claim, CoverageEntry } from "../model/coverage.ts";
import { displayBox } from "../model/display.ts";
import type { Frame, PageMarks, Piece } from "../model/marks.ts";
import { TakenMarks } from "./taken-marks.ts";

/** Accents, brackets and swashes reach this far beyond the bounds that a word takes from its size. */
const INK_OVERHANG_IN_EMS = 0.15;
/** However thin a line is, it is shown about a point wide. */
const HAIRLINE_REACH_IN_POINTS = 0.5;
/** Unclaimed marks this close are one unknown region. */
const REGION_REACH_IN_POINTS = 6;

/** Takes the pieces' marks, and counts those that were free. */
function take(pieces: readonly Piece[], taken: TakenMarks): number {
  const before = taken.count;
  for (let i = 0; i < pieces.length; i++) taken.add(pieces[i].marks);
  return taken.count - before;
}

/** Words and phrases are the pieces that have a size. */
function inkBounds(pieces: readonly (Piece & { size?: number })[]): Rect {
  let left = Infinity;
  let top = Infinity;
  let right = -Infinity;
  let bottom = -Infinity;
  for (let i = 0; i < pieces.length; i++) {
    const piece = pieces[i];
    const { size } = piece;
    const reach = size === undefined ? HAIRLINE_REACH_IN_POINTS : INK_OVERHANG_IN_EMS * size;
    left = Math.min(left, piece.left - reach);
    top = Math.min(top, piece.top - reach);
    right = Math.max(right, piece.right + reach);
    bottom = Math.max(bottom, piece.bottom + reach);
  }
  return { left, top, right, bottom };
}

function unclaimedPieces({ graphics, runs, glyphs }: PageMarks, taken: TakenMarks): Piece[] {
  const pieces: Piece[] = [];
  for (const { id, left, top, right, bottom } of graphics) {
    if (!taken.has(id)) pieces.push({ left, top, right, bottom, marks: [id] });
  }
  for (const run of runs) {
    for (let glyph = run.start; glyph < run.end; glyph++) {
      const mark = run.firstMark + glyph - run.start;
      if (taken.has(mark)) continue;
      const origin = { left: glyphs.x[glyph], top: glyphs.y[glyph], right: glyphs.x[glyph], bottom: glyphs.y[glyph] };
      const upright = { ...origin, top: origin.top - run.size, right: origin.left + glyphs.advance[glyph] };
      const bounds = run.angle || run.vertical ? padded(origin, run.size) : padded(upright, 0, run.size / 4);
      pieces.push({ ...bounds, marks: [mark] });
    }
  }
  return pieces;
}

/** One entry for each claim, with its pieces in `frame`. The first claim on a mark holds; the unclaimed are unknown. */
export function accountFor(marks: PageMarks, frame: Frame, claims: readonly Claim[]): CoverageEntry[] {
  const page = marks.number;
  const taken = new TakenMarks(marks.markCount);
  const entries: CoverageEntry[] = [];
  for (const claim of claims) {
    if (!claim.pieces.length) continue;
    const box = displayBox(frame, inkBounds(claim.pieces));
    const count = take(claim.pieces, taken);
    entries.push(
      claim.state === "suppressed"
        ? { page, box, state: claim.state, marks: count, reason: claim.reason }
        : { page, box, state: claim.state, marks: count, owner: claim.owner },
    );
  }
  if (taken.count < marks.markCount) {
    for (const region of touchingGroups(unclaimedPieces(marks, taken), REGION_REACH_IN_POINTS)) {
      entries.push({ page, box: displayBox(marks, boundsOf(region)), state: "unknown", marks: region.length });
    }
  }
  for (const failure of marks.failures) {
    const { stage, message } = failure;
    entries.push({ page, box: displayBox(marks, failure), state: "failed", marks: 0, stage, message });
  }
  return entries;
}
