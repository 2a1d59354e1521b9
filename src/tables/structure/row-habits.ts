import { concatMap, countOf, quantile, shareOf } from "../../geometry/series.ts";
import { startsLowerCase } from "../../page/patterns.ts";
import { isValue } from "../chunks.ts";
import { stepInEms } from "../propose/grow.ts";
import type { Columns, Entry, FittedLine } from "./fit.ts";

/** Lines closer than this overlap: they are cells of one row, centred on each other. */
export const MIN_LINE_STEP_IN_EMS = 0.82;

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

/** How many lines of a band put figures under those of an earlier line. */
function stackedLines(values: Entry[][], holdsValues: boolean[]): number {
  const least = Math.min(2, countOf(holdsValues, Boolean));
  const filled = values.filter((entries) => entries.length);
  return filled.filter((entries, index) => index > 0 && clashes(filled[index - 1], entries) >= least).length;
}

/** One or two bands say little about rows, unless they are boxed and their text plainly wraps. */
function isBoxedText(lines: FittedLine[], { gutters }: Columns, capitalised: boolean[]): boolean {
  const wraps = ({ entries }: FittedLine): boolean =>
    entries.length <= gutters.length ||
    entries.some(({ chunk, first }) => capitalised[first] && startsLowerCase(chunk.text));
  const hasPhrase = ({ entries }: FittedLine): boolean => entries.some(({ chunk }) => chunk.words.length > 2);
  return gutters.every((gutter) => gutter.separators.length) && shareOf(lines, wraps) > 0.3 && lines.some(hasPhrase);
}

/** `bands` holds the lines between each two separators. */
export function habitsOf(bands: FittedLine[][], columns: Columns): RowHabits {
  const lines = concatMap(bands, (band) => band);
  const byColumn: Entry[][] = columns.extents.map(() => []);
  for (const line of lines) for (const entry of line.entries) byColumn[entry.first].push(entry);
  const holdsValues = byColumn.map((entries) => shareOf(entries, ({ chunk }) => isValue(chunk)) >= 0.5);
  const capitalised = byColumn.map((entries) => entries.length > 0 && !startsLowerCase(entries[0].chunk.text));
  const steps: number[] = [];
  const sureSteps: number[] = [];
  let stacked = 0;
  for (const band of bands.filter(({ length }) => length > 1)) {
    const values = band.map((line) => valuesOf(line, holdsValues));
    for (let index = 1; index < band.length; index++) {
      const step = stepInEms(band[index - 1], band[index]);
      if (step > MIN_LINE_STEP_IN_EMS) steps.push(step);
      if (areSurelyRows(values[index - 1], values[index], band[index])) sureSteps.push(step);
    }
    stacked += stackedLines(values, holdsValues);
  }
  const ruled = stacked < 0.25 * bands.length && (bands.length >= 3 || isBoxedText(lines, columns, capitalised));
  return {
    columns,
    holdsValues,
    capitalised,
    rowStep: quantile(sureSteps, 0.1),
    tightStep: quantile(steps, 0.1),
    ruled,
  };
}
