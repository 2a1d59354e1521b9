/** How a table sets its rows, learnt from the places where they are plain. */
import { concatMap, countOf, quantile, shareOf } from "../../geometry/series.ts";
import { startsLowerCase } from "../../page/patterns.ts";
import { type Chunk, isTyped, isValue } from "../chunks.ts";
import { MIN_LINE_STEP_IN_EMS, stepInEms } from "../lines.ts";
import { type Columns, type Entry, entriesIn, type FittedLine, isLabelled } from "./fit.ts";
import { areSingleRows } from "./ruled-rows.ts";

const MIN_WHOLE_ROWS = 4;

export interface RowHabits {
  columns: Columns;
  /** For each column: whether it holds figures, which never wrap. */
  holdsValues: boolean[];
  /** For each column: whether its cells start with a capital, so that a small letter means a wrapped line. */
  capitalised: boolean[];
  /** For each column: whether it is in sentence case and no line starts with a small letter, as wrapped ones would. */
  unwrapped: boolean[];
  /** For each column: whether it holds names from a program, which are one word each and never wrap. */
  holdsNames: boolean[];
  /** Where the labels of lines that surely start a row begin, ascending. */
  labelStops: number[];
  /** The step between lines that are surely in different rows; 0 if no two are. */
  rowStep: number;
  /** The same between lines that each fill every column, which is all that a table of words can show. */
  wholeStep: number;
  tightStep: number;
  /** Rules or shading part most rows, so lines that nothing parts are likely one row. */
  ruled: boolean;
}

export const valuesOf = (line: FittedLine, holdsValues: boolean[]): Entry[] =>
  line.entries.filter((entry) => holdsValues[entry.first] && isValue(entry.chunk) && !entry.chunk.text.endsWith(","));

/** How many columns hold a figure on both lines. */
export function clashes(a: Entry[], b: Entry[]): number {
  let count = 0;
  for (let i = 0; i < b.length; i++) {
    let j = 0;
    while (j < a.length && a[j].first !== b[i].first) j++;
    if (j < a.length) count++;
  }
  return count;
}

/** One figure under another, on a line with no label, may be the tail of a long number such as a telephone's. */
export function areSurelyRows(above: Entry[], values: Entry[], line: FittedLine): boolean {
  const count = clashes(above, values);
  return count > 0 && (isLabelled(line) || 2 * count > above.length);
}

export const isTight = (step: number, rowStep: number): boolean => step < 0.88 * rowStep;

/** How many lines of a band put figures under those of an earlier line. */
function stackedLines(values: Entry[][], holdsValues: boolean[]): number {
  const least = Math.min(2, countOf(holdsValues, Boolean));
  const filled = values.filter((entries) => entries.length);
  // A lone figure in brackets only qualifies the one above it.
  if (filled.length === 2 && filled[1].length === 1 && /^[(（]/.test(filled[1][0].chunk.text)) return 0;
  return filled.filter((entries, index) => index > 0 && clashes(filled[index - 1], entries) >= least).length;
}

/** By its first words, since a figure has no case. */
function isCapitalised(column: Entry[]): boolean {
  const opening = column.find(({ chunk }) => chunk.shape !== "number") ?? column.at(0);
  return !!opening && !startsLowerCase(opening.chunk.text);
}

const isUnwrapped = (column: Entry[]): boolean =>
  column.length > 3 &&
  shareOf(column, ({ chunk: { words } }) => words.length > 1 && startsLowerCase(words[words.length - 1].text)) > 0.7 &&
  !column.some(({ chunk }) => startsLowerCase(chunk.text));

export const isName = ({ chunk, first }: Entry): boolean =>
  !chunk.text.includes(" ") && (isTyped(chunk) || (first === 0 && startsLowerCase(chunk.text)));

/** What the pairs of lines with no separator between them show. */
interface Pairs {
  steps: number[];
  sureSteps: number[];
  wholeSteps: number[];
  /** The labels of lines that surely start a row, since they put figures under figures. */
  sureLabels: Chunk[];
  stacked: number;
}

function pairsIn(bands: FittedLine[][], holdsValues: boolean[]): Pairs {
  const pairs: Pairs = { steps: [], sureSteps: [], wholeSteps: [], sureLabels: [], stacked: 0 };
  const isWholeRow = ({ entries }: FittedLine): boolean =>
    entries.length === holdsValues.length && !entries.some(({ chunk }) => startsLowerCase(chunk.text));
  for (const band of bands.filter(({ length }) => length > 1)) {
    const values = band.map((line) => valuesOf(line, holdsValues));
    for (let index = 1; index < band.length; index++) {
      const above = band[index - 1];
      const line = band[index];
      const step = stepInEms(above, line);
      if (step > MIN_LINE_STEP_IN_EMS) pairs.steps.push(step);
      // Where cells take turns, the leading is two steps.
      else if (index > 1 && stepInEms(band[index - 2], above) < MIN_LINE_STEP_IN_EMS)
        pairs.steps.push(Math.max(1, stepInEms(band[index - 2], line)));
      if (isWholeRow(above) && isWholeRow(line)) pairs.wholeSteps.push(step);
      if (!areSurelyRows(values[index - 1], values[index], line)) continue;
      pairs.sureSteps.push(step);
      if (isLabelled(line)) pairs.sureLabels.push(line.entries[0].chunk);
    }
    pairs.stacked += stackedLines(values, holdsValues);
  }
  return pairs;
}

/** `bands` holds the lines between each two separators. */
export function habitsOf(bands: FittedLine[][], columns: Columns): RowHabits {
  const byColumn: Entry[][] = columns.extents.map(() => []);
  concatMap(bands, entriesIn).forEach((entry) => void byColumn[entry.first].push(entry));
  const holdsValues = byColumn.map((entries) => shareOf(entries, ({ chunk }) => isValue(chunk)) >= 0.5);
  const { steps, sureSteps, wholeSteps, sureLabels, stacked } = pairsIn(bands, holdsValues);
  const capitalised = byColumn.map(isCapitalised);
  if (sureLabels.length > 2) capitalised[0] = shareOf(sureLabels, ({ text }) => startsLowerCase(text)) < 0.3;
  const tightStep = quantile(steps, 0.1);
  return {
    columns,
    holdsValues,
    capitalised,
    unwrapped: byColumn.map(isUnwrapped),
    holdsNames: byColumn.map((entries) => entries.length > 2 && shareOf(entries, isName) > 0.8),
    labelStops: sureLabels.map(({ left }) => left).sort((a, b) => a - b),
    rowStep: quantile(sureSteps, 0.1),
    wholeStep: wholeSteps.length < MIN_WHOLE_ROWS ? 0 : quantile(wholeSteps, 0.1),
    tightStep,
    ruled:
      stacked < 0.25 * bands.length && (bands.length >= 3 || areSingleRows(bands, columns, capitalised, tightStep)),
  };
}
