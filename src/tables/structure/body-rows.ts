/** Gathers the lines of a table's body into logical rows. */
import { boundsOf, centreX, centreY, overlapY, type Rect } from "../../geometry/rect.ts";
import { clusterBy, countOf, rankIn, shareOf } from "../../geometry/series.ts";
import { isValue } from "../chunks.ts";
import { middleOf, stepInEms } from "../lines.ts";
import { coverage, passes, type Separator } from "../separators.ts";
import { startsOfCentredRows } from "./centred-rows.ts";
import { type Columns, type Entry, type FittedLine, sharesColumn } from "./fit.ts";
import { type Placement, placementsOf, type Rows } from "./grid.ts";
import { breakScore, DOUBTFUL_SCORE } from "./row-breaks.ts";
import { rulesPartGroups } from "./row-groups.ts";
import { areSurelyRows, clashes, habitsOf, isTight, type RowHabits, valuesOf } from "./row-habits.ts";

const MAX_UNWRAPPED_WORDS = 3;
const MIN_STRAY_OVERLAP_IN_EMS = 0.55;

/** The heights of the separators that part rows. In a ruled column, a line short of its sides only underlines. */
function rowLevels(across: Separator[], { gutters, edges, extents }: Columns, em: number): number[] {
  const partsColumn = (separators: Separator[], column: number): boolean =>
    gutters[column - 1]?.separators.length && gutters[column]?.separators.length
      ? coverage(separators, edges[column], edges[column + 1]) > 0.9
      : coverage(separators, extents[column].left, extents[column].right) > 0.85;
  const partsRows = (separators: Separator[]): boolean => {
    const isSure =
      separators.some(({ evidence }) => evidence === "rule") ||
      coverage(separators, edges[0], edges[extents.length]) > 0.5;
    if (isSure) return extents.some((_, column) => partsColumn(separators, column));
    // Shading in one column may only highlight some words.
    return countOf([...extents.keys()], (column) => coverage(separators, edges[column], edges[column + 1]) > 0.9) > 1;
  };
  return clusterBy(across, (separator) => separator.at, 0.3 * em)
    .filter(partsRows)
    .map((separators) => separators[0].at);
}

/** A label set halfway between two rows, in a column that both leave empty, belongs to both. */
function floats(band: readonly FittedLine[], index: number, habits: RowHabits): boolean {
  if (!index || index === band.length - 1 || habits.ruled) return false;
  const above = band[index - 1];
  const line = band[index];
  const below = band[index + 1];
  if (stepInEms(above, below) > 1.3 * Math.max(habits.rowStep, 1.9)) return false;
  const isFree = (entry: Entry): boolean =>
    !above.entries.concat(below.entries).some((other) => sharesColumn(other, entry));
  if (!line.entries.every(isFree) || line.entries.length > Math.min(above.entries.length, below.entries.length))
    return false;
  if (clashes(valuesOf(above, habits.holdsValues), valuesOf(below, habits.holdsValues)) > 0) return true;
  // Words are two rows only where they are too short to have wrapped.
  const isShortRow = ({ entries }: FittedLine): boolean =>
    entries.length > 1 &&
    entries.length + line.entries.length === habits.holdsValues.length &&
    entries.every(({ chunk }) => chunk.words.length <= MAX_UNWRAPPED_WORDS);
  return isShortRow(above) && isShortRow(below) && breakScore([above], below, habits) > 0;
}

/** Whether a line's figures cannot be in the same row as those already there. */
function needsOwnRow(held: Entry[], values: Entry[], line: FittedLine, step: number, habits: RowHabits): boolean {
  const count = clashes(held, values);
  if (!habits.ruled) return count > 0 && (!isTight(step, habits.rowStep) || areSurelyRows(held, values, line));
  return (
    count >= 2 &&
    (line.entries[0].first === 0 || !isValue(line.entries[0].chunk)) &&
    count >= 0.6 * countOf(habits.holdsValues, Boolean)
  );
}

function splitBand(band: readonly FittedLine[], habits: RowHabits, doubts: number[]): FittedLine[][] {
  const rows = [[band[0]]];
  let held = valuesOf(band[0], habits.holdsValues);
  let bestBreak = { score: -Infinity, at: 0 };
  const centredStarts = habits.rowStep ? undefined : startsOfCentredRows(band);
  for (const line of band.slice(1)) {
    const row = rows[rows.length - 1];
    const values = valuesOf(line, habits.holdsValues);
    const mustBreak = needsOwnRow(held, values, line, stepInEms(row[row.length - 1], line), habits);
    const isSure = (mustBreak && !bestBreak.at) || centredStarts?.has(line);
    const score = isSure ? Infinity : centredStarts ? -Infinity : breakScore(row, line, habits);
    if (score >= bestBreak.score) bestBreak = { score, at: row.length };
    if (Math.abs(score) <= DOUBTFUL_SCORE) doubts.push(middleOf(line));
    row.push(line);
    if (score > 0 || mustBreak) {
      rows.push(row.splice(score > 0 ? row.length - 1 : bestBreak.at));
      held = [];
    }
    held.push(...values);
    if (score > 0 || values.length) bestBreak = { score: -Infinity, at: 0 };
  }
  return rows;
}

/** Between rules on every side, texts whose lines do not keep step are the cells of one row. */
const isOneRow = (band: readonly FittedLine[], habits: RowHabits): boolean =>
  habits.ruled &&
  shareOf(band, ({ entries }) => entries.length > 1) < 0.5 &&
  countOf(band, (line) => valuesOf(line, habits.holdsValues).length > 0) < 2;

/** Upright rules run between the columns, and down both sides. */
interface Ruling {
  boxed: boolean;
  closed: boolean;
}

/** `ceiling` is where the header ends: a ruled band with no text is an empty row only below it. */
export function bodyRows(
  lines: readonly FittedLine[],
  columns: Columns,
  across: Separator[],
  ceiling: number,
  { boxed, closed }: Ruling,
): Rows {
  const em = lines[0]?.size ?? 10;
  const levels = rowLevels(across, columns, em);
  const isCrossed = (line: FittedLine): boolean => {
    const level = levels[rankIn(levels, line.baseline - 0.6 * line.size)];
    if (!(level < line.baseline - 0.05 * line.size)) return false;
    const rules = across.filter(({ at }) => Math.abs(at - level) < 0.3 * em);
    return !line.entries.some(({ chunk }) => passes(rules, centreX(chunk)));
  };
  const crossed = lines.filter(isCrossed);
  const floating = new Set(crossed.length < lines.length ? crossed : []);
  const isAnchored = (line: FittedLine): boolean => !floating.has(line);
  const byBand = Map.groupBy(floating.size ? lines.filter(isAnchored) : lines, (line) =>
    rankIn(levels, middleOf(line)),
  );
  const inBands = [...byBand.values()];
  // Only lines that share a band need weighing.
  const habits = byBand.size + floating.size < lines.length ? habitsOf(inBands, columns) : undefined;
  if (habits?.ruled && rulesPartGroups(inBands, habits, boxed && closed)) habits.ruled = false;
  const bands: Rect[] = [];
  const placements: Placement[] = [];
  const doubts: number[] = [];
  const addRow = (row: readonly FittedLine[]): void => {
    for (const { entries } of row) placements.push(...placementsOf(entries, bands.length, bands.length));
    bands.push(boundsOf(row));
  };
  for (let index = 0; index <= levels.length; index++) {
    const band = byBand.get(index);
    if (!band) {
      const [top, bottom] = [levels[index - 1], levels[index]];
      if (boxed && bottom - top > em && top >= ceiling)
        bands.push({ left: columns.edges[0], top: top + em / 3, right: columns.edges[0], bottom: bottom - em / 3 });
    } else if (!habits || band.length === 1) addRow(band);
    else {
      for (const line of band.filter((_, at) => floats(band, at, habits))) floating.add(line);
      const anchored = band.filter(isAnchored);
      if (boxed && isOneRow(anchored, habits)) addRow(anchored);
      else splitBand(anchored, habits, doubts).forEach(addRow);
    }
  }
  const middles = bands.map(centreY);
  for (const line of floating) {
    const below = rankIn(middles, centreY(line));
    const [upper, lower] = [Math.max(0, below - 1), Math.min(below, bands.length - 1)];
    // On a skewed page a cell strays a little from its row, but nowhere near halfway to the next.
    const drop = (centreY(line) - middles[upper]) / (middles[lower] - middles[upper]);
    const strays = (row: number): boolean => overlapY(bands[row], line) > MIN_STRAY_OVERLAP_IN_EMS * line.size;
    const top = drop > 0.65 && strays(lower) ? lower : upper;
    placements.push(...placementsOf(line.entries, top, drop < 0.35 && strays(upper) ? upper : lower));
  }
  return { bands, placements, doubts };
}
