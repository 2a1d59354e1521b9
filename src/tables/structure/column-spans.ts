/** Widens each heading to the columns that it stands over. */
import { centreX, overlapX, type Rect, widthOf } from "../../geometry/rect.ts";
import { startsLowerCase } from "../../page/patterns.ts";
import { middleOf, sharesStop } from "../lines.ts";
import { between, passes, type Separator } from "../separators.ts";
import { type Columns, type Entry, entriesIn, type FittedLine, sharesColumn } from "./fit.ts";

type Range = [first: number, last: number];

const CENTRED_IN_EMS = 0.75;

/** The columns that an entry could take without reaching a neighbour or crossing a rule. */
function roomFor(entry: Entry, line: FittedLine, { gutters }: Columns): Range {
  const index = line.entries.indexOf(entry);
  const y = middleOf(entry.chunk);
  let [first, last] = [entry.first, entry.last];
  while (first > (line.entries[index - 1]?.last ?? -1) + 1 && !passes(gutters[first - 1].separators, y)) first--;
  while (last < (line.entries[index + 1]?.first ?? gutters.length + 1) - 1 && !passes(gutters[last].separators, y))
    last++;
  return [first, last];
}

/** The columns over a rule that runs under this heading and no other. */
function underlined(entry: Entry, line: FittedLine, rules: Separator[], columns: Columns): Range | undefined {
  const rule = rules.find((candidate) => candidate.evidence === "rule" && passes([candidate], centreX(entry.chunk)));
  if (!rule || line.entries.some((other) => other !== entry && other.last > 0 && passes([rule], centreX(other.chunk))))
    return undefined;
  const covers = columns.extents.map((extent) => passes([rule], centreX(extent)));
  const whole: Range = [0, covers.lastIndexOf(true)];
  if (covers[0] && covers.includes(false) && offCentre(entry, whole, columns) < CENTRED_IN_EMS) return whole;
  const range: Range = [Math.max(1, covers.indexOf(true)), covers.lastIndexOf(true)];
  // A rule across the whole table marks out no group, unless the heading stands in the middle of one.
  return covers.includes(true, 1) && (!covers[0] || covers.includes(false) || offCentre(entry, range, columns) < 2)
    ? range
    : undefined;
}

/** How far a heading is from the middle of some columns, by their text or by their edges. */
function offCentre({ chunk }: Entry, [first, last]: Range, { extents, edges }: Columns): number {
  const x = centreX(chunk);
  const byText = Math.abs((extents[first].left + extents[last].right) / 2 - x);
  return Math.min(byText, Math.abs((edges[first] + edges[last + 1]) / 2 - x)) / chunk.size;
}

function centredRange(entry: Entry, [from, to]: Range, columns: Columns): Range {
  let best: Range = [entry.first, entry.last];
  let bestScore = Math.min(offCentre(entry, best, columns), 2.5);
  for (let first = from; first <= entry.first; first++) {
    for (let last = entry.last; last <= to; last++) {
      const off = offCentre(entry, [first, last], columns);
      const score = off < CENTRED_IN_EMS ? first - last : off;
      if (score < bestScore) [best, bestScore] = [[first, last], score];
    }
  }
  return best;
}

/** Headings that divide the columns evenly between them, each over its own share, as years do over their quarters. */
function evenShares(entries: Entry[], from: number, to: number): Range[] | undefined {
  const share = (to - from + 1) / entries.length;
  if (entries.length < 2 || share < 2 || !Number.isInteger(share)) return undefined;
  const ranges = entries.map((_, index): Range => [from + index * share, from + (index + 1) * share - 1]);
  return entries.every((entry, index) => entry.first >= ranges[index][0] && entry.last <= ranges[index][1])
    ? ranges
    : undefined;
}

const labelsUnder = (below: Entry[], [first, last]: Range): string =>
  below
    .filter((entry) => entry.first >= first && entry.last <= last)
    .map((entry) => entry.chunk.text)
    .join("|");

/** The shares of a line's headings, if the labels under them repeat from one share to the next. */
function repeatedGroups(entries: Entry[], below: Entry[], columnCount: number): Range[] | undefined {
  for (let from = entries[0].first; from > 0 || from === entries[0].first; from--) {
    for (let to = columnCount - 1; to >= entries[entries.length - 1].last; to--) {
      const ranges = evenShares(entries, from, to);
      const labels = ranges?.map((range) => labelsUnder(below, range));
      if (labels?.[0].includes("|") && labels.every((label) => label === labels[0])) return ranges;
    }
  }
  return undefined;
}

/** The shares of a line's headings, if each is centred on its own and they cannot be the first lines of the headings below. */
function centredShares(entries: Entry[], columns: Columns, areRuledOff: boolean): Range[] | undefined {
  const shares = evenShares(entries, Math.min(1, entries[0].first), columns.extents.length - 1);
  const areCentred = shares?.every((range, index) => offCentre(entries[index], range, columns) < 1.5);
  const overhangs = ({ chunk, first, last }: Entry): boolean =>
    first < last || widthOf(chunk) > widthOf(columns.extents[first]);
  return areCentred && (areRuledOff || entries.some(overhangs)) ? shares : undefined;
}

export function spanHeadings(lines: readonly FittedLine[], columns: Columns, across: Separator[]): void {
  // Where a header rules off its groups, a heading with no rule under it is more likely wrapped than a group.
  const marksGroups =
    lines.length > 1 &&
    between(across, lines[0].baseline, lines[lines.length - 1].top).some(({ evidence }) => evidence === "rule");
  // From the bottom up, so that a heading's first line can follow its second.
  for (let index = lines.length - 2; index >= 0; index--) {
    const line = lines[index];
    const lower = entriesIn(lines.slice(index + 1));
    const headings = line.entries.filter((entry) => entry.last > 0);
    if (!headings.length) continue;
    const shares = repeatedGroups(headings, lines[lines.length - 1].entries, columns.extents.length);
    const groups = shares?.every(
      (range, at) => headings[at].first === range[0] || offCentre(headings[at], range, columns) < 1.5,
    )
      ? shares
      : centredShares(headings, columns, between(across, line.baseline, middleOf(lines[index + 1])).length > 0);
    const rooms = headings.map((entry) => roomFor(entry, line, columns));
    headings.forEach((entry, position) => {
      const room = rooms[position];
      room[0] = Math.max(room[0], (headings[position - 1]?.last ?? -1) + 1);
      const next = lower.find((other) => sharesColumn(other, entry));
      const rules = between(across, line.baseline, next ? middleOf(next.chunk) : line.baseline + line.size);
      const [group, wrap] = [groups?.[position], wrapOf(entry, lower, next, rules)];
      const ruled = underlined(entry, line, rules, columns);
      // Only a rule takes a heading over the labels.
      if (!ruled) room[0] = Math.max(room[0], Math.min(entry.first, 1));
      const range = ruled ?? (marksGroups ? (wrap ?? group) : (group ?? wrap)) ?? byCentre(entry, room, lower, columns);
      entry.first = Math.max(room[0], Math.min(range[0], entry.last));
      entry.last = Math.min(room[1], Math.max(range[1], entry.first));
    });
    for (const entry of headings) spanAsSiblings(entry, line, lower, columns, across);
  }
}

/**
 * The heading of an odd number of columns stands over the middle one, as the first line of that column's own would.
 * It is a group's if a rule parts the two, or if it then meets the heading of another group.
 */
function spanAsSiblings(entry: Entry, line: FittedLine, lower: Entry[], columns: Columns, across: Separator[]): void {
  const next = lower.find((other) => sharesColumn(other, entry));
  if (entry.first < entry.last || !next || next.first < next.last) return;
  const rules = between(across, line.baseline, middleOf(next.chunk)).filter((rule) =>
    passes([rule], centreX(entry.chunk)),
  );
  if (!rules.length && (startsLowerCase(next.chunk.text) || next.chunk.text.startsWith("("))) return;
  const [from, to] = roomFor(entry, line, columns);
  const [first, last] = centredRange(entry, headedWithin(entry, [Math.max(1, from), to], lower), columns);
  const meetsGroup = line.entries.some(
    (other) => other.first < other.last && (other.last === first - 1 || other.first === last + 1),
  );
  const isRuledOff = [first, last].every((column) => passes(rules, centreX(columns.extents[column])));
  if (first < entry.first && last > entry.last && (rules.length ? isRuledOff : meetsGroup))
    [entry.first, entry.last] = [first, last];
}

/** The columns on both sides of an entry that have headings below it. */
function headedWithin({ first, last }: Entry, room: Range, lower: Entry[]): Range {
  const isHeaded = (column: number): boolean => lower.some((other) => other.first <= column && other.last >= column);
  let [from, to] = [first, last];
  while (from > room[0] && isHeaded(from - 1)) from--;
  while (to < room[1] && isHeaded(to + 1)) to++;
  return [from, to];
}

/** The columns of the line below, where this is the first line of the same spanning heading. */
function wrapOf(entry: Entry, lower: Entry[], next: Entry | undefined, rules: Separator[]): Range | undefined {
  if (!next || passes(rules, centreX(entry.chunk))) return undefined;
  if (
    lower.some(
      (other) => other !== next && other.chunk.top < next.chunk.baseline && overlapX(other.chunk, entry.chunk) > 0,
    )
  )
    return undefined;
  if (next.first === next.last && next.chunk.baseline - entry.chunk.baseline > 1.3 * entry.chunk.size) return undefined;
  return sharesStop(next.chunk, entry.chunk) ? [next.first, next.last] : undefined;
}

function byCentre(entry: Entry, room: Range, lower: Entry[], columns: Columns): Range {
  const own: Range = [entry.first, entry.last];
  const { chunk } = entry;
  const linesUp = (other: Rect): boolean => sharesStop(chunk, other, 0.5);
  const under = lower.filter((other) => sharesColumn(other, entry));
  const y = middleOf(chunk);
  const boxed = [room[0] - 1, room[1]].every(
    (gutter) => gutter >= columns.gutters.length || (gutter >= 0 && passes(columns.gutters[gutter].separators, y)),
  );
  const hasRules = columns.gutters.some((gutter) => passes(gutter.separators, y));
  if (boxed && hasRules && offCentre(entry, room, columns) < CENTRED_IN_EMS) return room;
  if (
    entry.first === entry.last &&
    under[0]?.first === under[0]?.last &&
    (under.some(
      (other) => linesUp(other.chunk) || (other.chunk.left < chunk.left && other.chunk.right > chunk.right),
    ) ||
      linesUp(columns.extents[entry.first]))
  )
    return own;
  return centredRange(entry, headedWithin(entry, room, lower), columns);
}

const isCrossing = ({ first, last }: Entry): boolean => first > 0 && first < last;

/** In the body, a text that lies across a gutter takes the columns that it is centred on. */
export function spanCrossings(lines: readonly FittedLine[], columns: Columns): void {
  for (const line of lines.filter(({ entries }) => entries.length <= columns.gutters.length)) {
    for (const entry of line.entries.filter(isCrossing))
      [entry.first, entry.last] = centredRange(entry, roomFor(entry, line, columns), columns);
  }
}
