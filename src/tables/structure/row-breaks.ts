/** Weighs, for two lines in a row of lines, whether the second starts a new row or goes on with the first. */
import { widthOf } from "../../geometry/rect.ts";
import { countOf, quantile, shareOf } from "../../geometry/series.ts";
import { startsLowerCase } from "../../page/patterns.ts";
import { isValue, startsWithBullet } from "../chunks.ts";
import { stepInEms } from "../propose/grow.ts";
import { enclosingTag } from "../propose/tagged.ts";
import { endsOpen, isListMarker } from "../shape.ts";
import { type Columns, type Entry, type FittedLine, sharesColumn } from "./fit.ts";

/** What the whole body says about how its rows are set. */
export interface RowHabits {
  columns: Columns;
  /** For each column: whether it holds figures, which never wrap. */
  holdsValues: boolean[];
  /** For each column: whether its cells start with a capital, so that a small letter means a wrapped line. */
  capitalised: boolean[];
  /** The step between lines that are surely in different rows; 0 if no two are. */
  rowStep: number;
  tightStep: number;
  /** Rules or shading part most rows, so lines that nothing parts are likely one row. */
  ruled: boolean;
}

export const valuesOf = (line: FittedLine, holdsValues: boolean[]): Entry[] =>
  line.entries.filter((entry) => holdsValues[entry.first] && isValue(entry.chunk));

/** How many columns hold a figure on both lines. */
export const clashes = (a: Entry[], b: Entry[]): number =>
  countOf(b, (entry) => a.some((other) => other.first === entry.first));

/** One figure under another, on a line with no label, may be the tail of a long number such as a telephone's. */
export function areSurelyRows(above: Entry[], values: Entry[], line: FittedLine): boolean {
  const count = clashes(above, values);
  return count > 0 && (line.entries[0].first === 0 || 2 * count > above.length);
}

export const isTight = (step: number, { rowStep }: RowHabits): boolean => step < 0.88 * rowStep;

export function habitsOf(bands: FittedLine[][], columns: Columns): RowHabits {
  const byColumn: Entry[][] = columns.extents.map(() => []);
  for (const band of bands)
    for (const line of band) for (const entry of line.entries) byColumn[entry.first].push(entry);
  const holdsValues = byColumn.map((entries) => shareOf(entries, ({ chunk }) => isValue(chunk)) >= 0.5);
  const capitalised = byColumn.map((entries) => entries.length > 0 && !startsLowerCase(entries[0].chunk.text));
  const steps: number[] = [];
  const sureSteps: number[] = [];
  let crowded = 0;
  for (const band of bands) {
    const values = band.map((line) => valuesOf(line, holdsValues));

    for (let index = 1; index < band.length; index++) {
      const step = stepInEms(band[index - 1], band[index]);
      if (step > 0.85) steps.push(step);
      if (areSurelyRows(values[index - 1], values[index], band[index])) sureSteps.push(step);
    }
    const filled = values.filter((entries) => entries.length);
    const least = Math.min(2, countOf(holdsValues, Boolean));
    crowded += countOf(
      filled.slice(1).map((entries, index) => clashes(filled[index], entries)),
      (count) => count >= least,
    );
  }
  const filled = countOf(bands, (band) => band.length > 0);
  const wraps = ({ entries }: FittedLine): boolean =>
    entries.length < holdsValues.length ||
    entries.some(({ chunk, first }) => capitalised[first] && startsLowerCase(chunk.text));
  // One or two bands say little, unless they are boxed and their text plainly wraps.
  const isBoxedText = (): boolean =>
    columns.gutters.every((gutter) => gutter.separators.length) &&
    shareOf(bands.flat(), wraps) > 0.3 &&
    byColumn.flat().some(({ chunk }) => chunk.words.length > 2);
  const ruled = crowded < 0.25 * filled && (filled >= 3 || isBoxedText());
  return {
    columns,
    holdsValues,
    capitalised,
    rowStep: quantile(sureSteps, 0.1),
    tightStep: quantile(steps, 0.1),
    ruled,
  };
}

/** Above zero where the wording and setting of `below` carry on from `above` in one cell. */
export function carriesOn(
  above: Entry,
  below: Entry,
  { columns, capitalised }: Pick<RowHabits, "columns" | "capitalised">,
): number {
  const [a, b] = [above.chunk, below.chunk];
  let score = 0;
  if (startsLowerCase(b.text)) score += capitalised[below.first] ? 3.5 : 0.5;
  else if (b.text.startsWith("(") && !isListMarker(b.words[0].text)) score += 1.5;
  if (endsOpen(a.text)) score += 3;
  if (a.words.findLast((word) => !word.script)?.text.endsWith(":")) score -= below.first ? -1 : 4;
  if (startsWithBullet(b) && below.first) return 3;
  if (a.bold !== b.bold || a.words[0].typeface.italic !== b.words[0].typeface.italic) score -= 2.5;
  if (b.left < a.left - 0.3 * a.size && b.right < a.right) score -= 2;
  const room = widthOf({
    ...columns.extents[above.first],
    left: below.first ? columns.extents[above.first].left : a.left,
  });
  const needed = widthOf(a) + widthOf(b.words[0]) + 0.3 * a.size;
  if (needed < 0.85 * room) score -= 3.5;
  else if (needed > room && (a.words.length > 2 || a.text.length > 12)) {
    // Where the column has white space to spare, its longest line need not be at its limit.
    const spare = (columns.extents[above.last + 1]?.left ?? 0) - a.left - needed;
    score += spare > 5 * a.size && !above.first ? 0.3 : 1.5;
  }
  return score;
}

function spacingScore(step: number, opensRow: boolean, habits: RowHabits): number {
  const { tightStep, ruled, columns } = habits;
  if (ruled)
    return opensRow && step > 1.6 && (step > 1.25 * tightStep || !columns.gutters[0]?.separators.length) ? 0 : -4.5;
  if (isTight(step, habits)) return -3.5;
  if (step > 1.22 * tightStep && step > 1.3) return 3.5;
  return step > 1.6 ? 1.5 : 0;
}

/** Above zero if `line` starts a row after `row`, the lines gathered since the last one started. */
export function breakScore(lines: readonly FittedLine[], line: FittedLine, habits: RowHabits): number {
  // A row's first line has its label, and its last ones the text that may go on.
  const row = lines.length > 8 ? [lines[0], ...lines.slice(-7)] : lines;
  const above = row[row.length - 1];
  const step = stepInEms(above, line);
  if (step < 0.8) return -8;
  const held = row.flatMap(({ entries }) => entries);
  let wording = 0;
  let pairs = 0;
  for (const entry of line.entries) {
    const over = held.findLast((other) => sharesColumn(other, entry));
    if (!over) continue;
    const isAdjacent = entry.chunk.baseline - over.chunk.baseline < 1.5 * Math.max(step, 1) * line.size;
    wording += isAdjacent && over.last === entry.last ? carriesOn(over, entry, habits) : -4;
    pairs++;
  }
  const hasLabel = line.entries[0].first === 0;
  const rowHasLabel = held.some(({ first }) => first === 0);
  const rowHasCells = held.some(({ first }) => first > 0);
  let shape: number;
  if (!pairs) shape = hasLabel && !rowHasLabel ? 0 : -1;
  else if (!hasLabel) shape = line.entries.length < above.entries.length || line.entries.length === 1 ? -2 : 0;
  else if (line.entries.length === 1) shape = rowHasCells ? 2 : 0.5;
  else if (!rowHasLabel && held.every(({ first }) => first === held[0].first)) shape = -1;
  else shape = rowHasCells ? 2.5 : 0.5;
  if (
    pairs &&
    !habits.ruled &&
    !isTight(step, habits) &&
    valuesOf(line, habits.holdsValues).length &&
    row.some((other) => valuesOf(other, habits.holdsValues).length)
  )
    shape += 3;
  const [tagAbove, tag] = [above, line].map(({ chunks }) => enclosingTag(chunks[0], "TR"));
  if (tagAbove && tag) shape += tagAbove === tag ? -2.5 : 2.5;
  return spacingScore(step, hasLabel && line.entries.length > 1, habits) + shape - (pairs ? wording / pairs : 0);
}
