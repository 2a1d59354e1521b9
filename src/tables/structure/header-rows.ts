/** Stacks the lines of a header into headings, and the headings into levels. */
import { boundsOf, centreX, centreY, overlapY, type Rect } from "../../geometry/rect.ts";
import { startsLowerCase } from "../../page/patterns.ts";
import { type Chunk, chunksIn } from "../chunks.ts";
import { middleOf } from "../lines.ts";
import { between, passes, type Separator } from "../separators.ts";
import { endsOpen } from "../shape.ts";
import { type Entry, entriesIn, type FittedLine, sharesColumn } from "./fit.ts";
import { type Placement, placementsOf, type Rows } from "./grid.ts";

interface Heading extends Entry {
  chunks: Chunk[];
  line: FittedLine;
  /** How many headings stand in the tallest stack above it, and in the tallest below. */
  over: number;
  under: number;
}

const MAX_TIGHT_STEP_IN_EMS = 1.3;
const MIN_ROW_STEP_IN_EMS = 1.6;

function continues(heading: Heading, entry: Entry, line: FittedLine, across: Separator[], boxed: boolean): boolean {
  if (heading.first !== entry.first || heading.last !== entry.last) return false;
  const [above, below] = [heading.chunk, entry.chunk];
  if (below.turn) return true;
  if (above.shape === "number" && below.shape === "number" && !boxed) return false;
  if (passes(between(across, above.baseline, middleOf(below)), centreX(below))) return false;
  if (heading.first < heading.last && above.words[0].underline) return false;
  // Plain type a whole row under a bold heading gives its unit.
  if (!boxed && above.bold && !below.bold && below.baseline - above.baseline > MIN_ROW_STEP_IN_EMS * below.size)
    return false;
  if (boxed || startsLowerCase(below.text) || endsOpen(above.text)) return true;
  // Level with a heading that spans, and over its sub-headings, a loose pair is two levels as well.
  const besideGroup = heading.line.entries.some(
    (other) => other.first < other.last && line.entries.filter((sub) => sharesColumn(sub, other)).length > 1,
  );
  return !besideGroup || below.baseline - above.baseline < MAX_TIGHT_STEP_IN_EMS * below.size;
}

/** One rule that runs under a heading and over another puts them on different levels, whichever columns they are in. */
const isRuledAbove = ({ chunk: above }: Heading, { chunk: below }: Entry, across: Separator[]): boolean =>
  above.baseline < below.baseline &&
  between(across, above.baseline, middleOf(below)).some(
    ({ from, to }) =>
      from <= Math.min(centreX(above), centreX(below)) && to >= Math.max(centreX(above), centreX(below)),
  );

function headingsOf(lines: readonly FittedLine[], pageRules: Separator[], boxed: boolean): Heading[] {
  const across = between(pageRules, lines[0].top, lines[lines.length - 1].baseline);
  const headings: Heading[] = [];
  for (const line of lines) {
    for (const entry of line.entries) {
      const stack = headings.filter((heading) => sharesColumn(heading, entry));
      const above = stack.at(-1);
      if (above && continues(above, entry, line, across, boxed)) {
        above.chunks.push(entry.chunk);
        above.chunk = entry.chunk;
        above.line = line;
      } else {
        const higher = headings.filter((heading) => stack.includes(heading) || isRuledAbove(heading, entry, across));
        const over = Math.max(0, ...higher.map((heading) => heading.over + 1));
        headings.push({
          chunk: entry.chunk,
          first: entry.first,
          last: entry.last,
          chunks: [entry.chunk],
          line,
          over,
          under: 0,
        });
      }
    }
  }
  for (const heading of headings.toReversed()) {
    for (const other of headings) {
      if (other.over < heading.over && (sharesColumn(other, heading) || isRuledAbove(other, heading, across)))
        other.under = Math.max(other.under, heading.under + 1);
    }
  }
  return headings;
}

/** The levels that a heading with room to spare stands in, or between. */
function levelsOf(heading: Heading, levels: Rect[]): [top: number, bottom: number] {
  const free = levels.slice(heading.over, levels.length - heading.under);
  if (free.length === 1) return [heading.over, heading.over];
  const bounds = boundsOf(heading.chunks);
  const { size } = heading.chunk;
  const overlaps = free.map((level) => overlapY(level, bounds) > 0.55 * size);
  const isLevelWith = (level: Rect): boolean =>
    Math.abs(level.bottom - bounds.bottom) < 0.2 * size || Math.abs(level.top - bounds.top) < 0.2 * size;
  const outer = isLevelWith(free[0]) || isLevelWith(free[free.length - 1]);
  const centred = Math.abs(centreY(boundsOf(free)) - centreY(bounds)) < 0.6 * size;
  if (!overlaps.includes(true) || (!outer && (centred || !free.some(isLevelWith))))
    return [heading.over, heading.over + free.length - 1];
  return [heading.over + overlaps.indexOf(true), heading.over + overlaps.lastIndexOf(true)];
}

export function headerRows(lines: readonly FittedLine[], across: Separator[], boxed: boolean): Rows {
  if (lines.length < 2)
    return {
      bands: lines.map(({ chunks }) => boundsOf(chunks)),
      placements: placementsOf(entriesIn(lines), 0, 0),
      doubts: [],
    };
  const headings = headingsOf(lines, across, boxed);
  const count = Math.max(0, ...headings.map(({ over }) => over + 1));
  const bands = Array.from({ length: count }, (_, level) =>
    boundsOf(chunksIn(headings.filter(({ over, under }) => over === level && over + under === count - 1))),
  );
  const placements: Placement[] = [];
  const floors = new Map<number, number>();
  for (const heading of headings) {
    const { first, last, chunks } = heading;
    for (let column = first; column <= last; column++) heading.over = Math.max(heading.over, floors.get(column) ?? 0);
    const isRuledOff = (level: number): boolean => {
      const [from, to] = [centreY(bands[level]), centreY(boundsOf(chunks))].sort((a, b) => a - b);
      return passes(between(across, from, to), centreX(heading.chunk));
    };
    const hasRoom = (): boolean => heading.over + heading.under < count - 1;
    while (hasRoom() && isRuledOff(heading.over)) heading.over++;
    while (hasRoom() && isRuledOff(count - 1 - heading.under)) heading.under++;
    const [top, bottom] = levelsOf(heading, bands);
    for (let column = first; column <= last; column++) floors.set(column, bottom + 1);
    placements.push({ top, bottom, first, last, chunks });
  }
  return { bands, placements, doubts: [] };
}
