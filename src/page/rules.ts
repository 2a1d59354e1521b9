/** Joins the pieces in which lines were painted into rules. */
import { padded } from "../geometry/rect.ts";
import { type PageSize, RectIndex } from "../geometry/rect-index.ts";
import { sortInPlace } from "../geometry/series.ts";
import type { Colour, MarkId } from "../model/marks.ts";
import { MAX_SEAM_IN_POINTS, MIN_RULE_LENGTH_IN_POINTS, MIN_SEEN_GAP_IN_POINTS, ruleOf } from "./pieces.ts";
import type { Rule } from "./types.ts";

/** Pieces of one line differ by no more than this across it. */
const MAX_OFFSET_IN_POINTS = 0.6;
const MAX_DASH_IN_POINTS = 9;
const MAX_DASH_GAP_IN_POINTS = 4.5;
const MIN_DASHES = 4;
const MAX_DOUBLE_GAP_IN_POINTS = 3.2;
/** The two strokes of a double line differ in length by no more than its corners. */
const MAX_DOUBLE_OVERHANG_IN_POINTS = 8;
const MAX_TWINS_TRIED = 64;
const MAX_DOT_ASPECT = 1.6;

/** A piece of a line, whichever way it runs: from `start` to `end` along it, and from `near` to `far` across it. */
interface Segment {
  start: number;
  end: number;
  near: number;
  far: number;
  /** Its middle, across. */
  place: number;
  marks: MarkId[];
  colour: Colour;
  style: Rule["style"];
}

function segmentOf({ left, top, right, bottom, colour, style }: Rule, horizontal: boolean, marks: MarkId[]): Segment {
  const near = horizontal ? top : left;
  const far = horizontal ? bottom : right;
  return {
    start: horizontal ? left : top,
    end: horizontal ? right : bottom,
    near,
    far,
    place: (near + far) / 2,
    marks,
    colour,
    style,
  };
}

function ruleFrom({ start, end, near, far, marks, colour, style }: Segment, horizontal: boolean): Rule {
  const rect = horizontal
    ? { left: start, top: near, right: end, bottom: far }
    : { left: near, top: start, right: far, bottom: end };
  const rule = ruleOf(rect, marks, colour, style);
  rule.horizontal = horizontal;
  return rule;
}

const isSpeck = ({ start, end }: Segment): boolean => end - start < MIN_RULE_LENGTH_IN_POINTS;

function absorb(segment: Segment, piece: Segment): void {
  if (piece.end - piece.start > segment.end - segment.start) {
    segment.colour = piece.colour;
    segment.style = piece.style;
  }
  segment.start = Math.min(segment.start, piece.start);
  segment.end = Math.max(segment.end, piece.end);
  segment.near = Math.min(segment.near, piece.near);
  segment.far = Math.max(segment.far, piece.far);
  segment.place = (segment.near + segment.far) / 2;
  for (let i = 0; i < piece.marks.length; i++) segment.marks.push(piece.marks[i]);
}

function joinTouching(line: readonly Segment[]): Segment[] {
  const joined = [line[0]];
  for (let i = 1; i < line.length; i++) {
    const last = joined[joined.length - 1];
    const gap = line[i].start - last.end;
    if (gap > MAX_SEAM_IN_POINTS) joined.push(line[i]);
    else {
      absorb(last, line[i]);
      if (gap > MIN_SEEN_GAP_IN_POINTS && isSpeck(line[i])) last.style = "dashed";
    }
  }
  return joined;
}

function areDashes(a: Segment, b: Segment): boolean {
  const gap = b.start - a.end;
  if (a.style === "dashed" && b.style === "dashed" && gap <= MAX_DOUBLE_GAP_IN_POINTS) return true;
  // Where two cells meet, their last dashes touch and make one of twice the length.
  const shorter = Math.min(a.end - a.start, b.end - b.start);
  return (
    gap <= MAX_DASH_GAP_IN_POINTS && shorter <= MAX_DASH_IN_POINTS && b.end - a.start - gap <= 3 * MAX_DASH_IN_POINTS
  );
}

function addWithDashesJoined(line: readonly Segment[], segments: Segment[]): void {
  for (let start = 0, end = 1; start < line.length; start = end++) {
    while (end < line.length && areDashes(line[end - 1], line[end])) end++;
    const isOneLine = end - start >= MIN_DASHES || (end - start > 1 && line[start].style === "dashed");
    segments.push(line[start]);
    for (let i = start + 1; i < end; i++) {
      if (isOneLine) absorb(line[start], line[i]);
      else segments.push(line[i]);
    }
    if (isOneLine) line[start].style = "dashed";
  }
}

const byPlace = (a: Segment, b: Segment): number => a.place - b.place;
const byStart = (a: Segment, b: Segment): number => a.start - b.start;

/** Whole lines from pieces of one direction, in order across the page and then along each line. */
function joinCollinear(pieces: Segment[]): Segment[] {
  sortInPlace(pieces, byPlace);
  const segments: Segment[] = [];
  for (let start = 0, end = 1; start < pieces.length; start = end++) {
    while (end < pieces.length && pieces[end].place - pieces[start].place <= MAX_OFFSET_IN_POINTS) end++;
    if (end === start + 1) segments.push(pieces[start]);
    else addWithDashesJoined(joinTouching(sortInPlace(pieces.slice(start, end), byStart)), segments);
  }
  return segments;
}

/** Cells that each have a box of their own leave small gaps in a line, with a corner on both sides. */
function bridgeBoxes(segments: readonly Segment[], crossing: readonly Segment[], page: PageSize): Segment[] {
  let index: RectIndex<Rule> | undefined;
  const isCorner = (x: number, y: number): boolean => {
    index ??= new RectIndex(
      crossing.map((segment) => ruleFrom(segment, false)),
      page,
    );
    return index.meeting(padded({ left: x, top: y, right: x, bottom: y }, MAX_OFFSET_IN_POINTS)).length > 0;
  };
  const bridged = segments.slice(0, 1);
  for (let i = 1; i < segments.length; i++) {
    const last = bridged[bridged.length - 1];
    const { start, place } = segments[i];
    const isBoxGap =
      Math.abs(place - last.place) <= MAX_OFFSET_IN_POINTS &&
      start > last.end &&
      start - last.end <= MAX_DOUBLE_GAP_IN_POINTS;
    if (isBoxGap && isCorner(last.end, place) && isCorner(start, place)) absorb(last, segments[i]);
    else bridged.push(segments[i]);
  }
  return bridged;
}

function twinOf({ start, end, place }: Segment, earlier: readonly Segment[]): Segment | undefined {
  for (let i = earlier.length - 1; i >= 0 && i >= earlier.length - MAX_TWINS_TRIED; i--) {
    const other = earlier[i];
    if (place - other.place > MAX_DOUBLE_GAP_IN_POINTS + MAX_OFFSET_IN_POINTS) break;
    if (place - other.place > MAX_DOUBLE_GAP_IN_POINTS || other.style === "double") continue;
    const overhang = Math.max(Math.abs(start - other.start), Math.abs(end - other.end));
    if (overhang <= Math.min(MAX_DOUBLE_OVERHANG_IN_POINTS, (end - start) / 3)) return other;
  }
  return undefined;
}

function joinDoubles(segments: readonly Segment[]): Segment[] {
  const joined: Segment[] = [];
  for (let i = 0; i < segments.length; i++) {
    const segment = segments[i];
    const twin = twinOf(segment, joined);
    if (!twin) joined.push(segment);
    else {
      const gap = segment.near - twin.far;
      absorb(twin, segment);
      if (gap > MIN_SEEN_GAP_IN_POINTS) twin.style = "double";
    }
  }
  return joined;
}

/** The specks that lie on no rule, each dot once. The others go to their rules. */
function looseSpecks(specks: readonly Rule[], rules: readonly Rule[], page: PageSize): Rule[] {
  const index = new RectIndex(rules, page);
  const seen = new Set<string>();
  return specks.filter((speck) => {
    const [rule] = index.meeting(speck);
    if (rule) for (const mark of speck.marks) rule.marks.push(mark);
    if (rule) return false;
    const key = `${speck.left} ${speck.top} ${speck.marks}`;
    return !seen.has(key) && seen.add(key);
  });
}

function isDot({ left, top, right, bottom }: Rule): boolean {
  const length = Math.max(right - left, bottom - top);
  return length < MIN_RULE_LENGTH_IN_POINTS && length <= MAX_DOT_ASPECT * Math.min(right - left, bottom - top);
}

/** The rules that the pieces make, and the specks that belong to no line. */
export function joinRules(pieces: readonly Rule[], page: PageSize): { rules: Rule[]; specks: Rule[] } {
  const flat: Segment[] = [];
  const upright: Segment[] = [];
  for (let i = 0; i < pieces.length; i++) {
    const piece = pieces[i];
    (piece.horizontal ? flat : upright).push(segmentOf(piece, piece.horizontal, piece.marks));
    // A dot has no direction of its own, and at a crossing it belongs to both lines.
    if (isDot(piece))
      (piece.horizontal ? upright : flat).push(segmentOf(piece, !piece.horizontal, piece.marks.slice()));
  }
  const all = [joinCollinear(flat), joinCollinear(upright)];
  const long = all.map((segments) => segments.filter((segment) => !isSpeck(segment)));
  const rules: Rule[] = [];
  const specks: Rule[] = [];
  for (let way = 0; way < 2; way++) {
    for (const segment of joinDoubles(bridgeBoxes(long[way], long[1 - way], page)))
      rules.push(ruleFrom(segment, way === 0));
    for (const segment of all[way]) if (isSpeck(segment)) specks.push(ruleFrom(segment, way === 0));
  }
  return { rules, specks: specks.length ? looseSpecks(specks, rules, page) : specks };
}
