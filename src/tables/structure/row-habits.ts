import { concatMap, countOf, quantile, runsOf, shareOf } from "../../geometry/series.ts";
import { startsLowerCase } from "../../page/patterns.ts";
import { type Chunk, isValue, startsWithBullet } from "../chunks.ts";
import { MIN_LINE_STEP_IN_EMS, stepInEms } from "../lines.ts";
import type { Columns, Entry, FittedLine } from "./fit.ts";

const MIN_WHOLE_ROWS = 4;
const MAX_LABEL_WORDS = 4;
const MIN_PAUSE_IN_STEPS = 1.2;

export interface RowHabits {
  columns: Columns;
  /** For each column: whether it holds figures, which never wrap. */
  holdsValues: boolean[];
  /** For each column: whether its cells start with a capital, so that a small letter means a wrapped line. */
  capitalised: boolean[];
  /** For each column: whether it is in sentence case and no line starts with a small letter, as wrapped ones would. */
  unwrapped: boolean[];
  /** The labels of lines that surely start a row, since they put figures under figures. */
  sureLabels: Chunk[];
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
export const clashes = (a: Entry[], b: Entry[]): number =>
  countOf(b, (entry) => a.some((other) => other.first === entry.first));

/** One figure under another, on a line with no label, may be the tail of a long number such as a telephone's. */
export function areSurelyRows(above: Entry[], values: Entry[], line: FittedLine): boolean {
  const count = clashes(above, values);
  return count > 0 && (line.entries[0].first === 0 || 2 * count > above.length);
}

export const isTight = (step: number, rowStep: number): boolean => step < 0.88 * rowStep;

/** How many lines of a band put figures under those of an earlier line. */
function stackedLines(values: Entry[][], holdsValues: boolean[]): number {
  const least = Math.min(2, countOf(holdsValues, Boolean));
  const filled = values.filter((entries) => entries.length);
  // A lone figure in brackets only qualifies the one above it.
  const isAside = (entries: Entry[]): boolean => entries.length === 1 && /^[(（]/.test(entries[0].chunk.text);
  return filled.filter(
    (entries, index) =>
      index > 0 && clashes(filled[index - 1], entries) >= least && !(isAside(entries) && filled.length === 2),
  ).length;
}

/** Whether white space across all columns parts a band into rows, each with a short label and a text beside it. */
function isPartedBySpace(band: FittedLine[], tightStep: number): boolean {
  const parts = runsOf(band, (above, line) => stepInEms(above, line) <= MIN_PAUSE_IN_STEPS * tightStep);
  const isLabelled = ({ entries }: FittedLine): boolean => entries[0].first === 0;
  const isRow = (part: FittedLine[]): boolean => {
    const labels = part.filter(isLabelled).map(({ entries }) => entries[0].chunk);
    const hasText = part.some(({ entries }) => entries[entries.length - 1].first > 0);
    return (
      hasText &&
      labels.length > 0 &&
      labels.length <= Math.min(3, parts.length - 1) &&
      labels.every(({ words }) => words.length <= MAX_LABEL_WORDS)
    );
  };
  return parts.length > 1 && shareOf(parts, isRow) > 0.6;
}

/** One or two bands say little about rows, unless their text plainly wraps, and they are boxed or each has one label. */
function isWrappedText(bands: FittedLine[][], { gutters }: Columns, capitalised: boolean[]): boolean {
  const lines = bands.flat();
  const isLabel = ({ entries: [{ first, chunk }] }: FittedLine): boolean => first === 0 && !startsLowerCase(chunk.text);
  const areItems = lines.every(
    ({ entries }) => entries.length < 2 || entries.some(({ chunk }) => startsWithBullet(chunk)),
  );
  if (areItems && startsWithBullet(lines[0].chunks[0])) return true;
  const readsOn = ({ entries }: FittedLine): boolean =>
    entries.some(({ chunk, first }) => capitalised[first] && startsLowerCase(chunk.text));
  const isEnclosed =
    gutters.every((gutter) => gutter.separators.length) ||
    (bands.length > 1 && bands.every((band) => countOf(band, isLabel) === 1) && lines.some(readsOn));
  const wraps = (line: FittedLine): boolean => line.entries.length <= gutters.length || readsOn(line);
  const hasPhrase = ({ entries }: FittedLine): boolean => entries.some(({ chunk }) => chunk.words.length > 2);
  return isEnclosed && shareOf(lines, wraps) > 0.3 && lines.some(hasPhrase);
}

const isUnwrapped = (column: Entry[]): boolean =>
  column.length > 3 &&
  !column.some(({ chunk }) => startsLowerCase(chunk.text)) &&
  shareOf(column, ({ chunk: { words } }) => words.length > 1 && startsLowerCase(words[words.length - 1].text)) > 0.7;

/** `bands` holds the lines between each two separators. */
export function habitsOf(bands: FittedLine[][], columns: Columns): RowHabits {
  const lines = concatMap(bands, (band) => band);
  const byColumn: Entry[][] = columns.extents.map(() => []);
  for (const line of lines) for (const entry of line.entries) byColumn[entry.first].push(entry);
  const holdsValues = byColumn.map((entries) => shareOf(entries, ({ chunk }) => isValue(chunk)) >= 0.5);
  const sureLabels: Chunk[] = [];
  const steps: number[] = [];
  const sureSteps: number[] = [];
  const wholeSteps: number[] = [];
  const isWholeRow = ({ entries }: FittedLine): boolean =>
    entries.length === byColumn.length && !entries.some(({ chunk }) => startsLowerCase(chunk.text));
  let stacked = 0;
  for (const band of bands.filter(({ length }) => length > 1)) {
    const values = band.map((line) => valuesOf(line, holdsValues));
    for (let index = 1; index < band.length; index++) {
      const step = stepInEms(band[index - 1], band[index]);
      if (step > MIN_LINE_STEP_IN_EMS) steps.push(step);
      else if (index > 1 && stepInEms(band[index - 2], band[index - 1]) < MIN_LINE_STEP_IN_EMS)
        steps.push(Math.max(1, stepInEms(band[index - 2], band[index])));
      if (isWholeRow(band[index - 1]) && isWholeRow(band[index])) wholeSteps.push(step);
      if (!areSurelyRows(values[index - 1], values[index], band[index])) continue;
      sureSteps.push(step);
      if (band[index].entries[0].first === 0) sureLabels.push(band[index].entries[0].chunk);
    }
    stacked += stackedLines(values, holdsValues);
  }
  const capitalised = byColumn.map((entries) => entries.length > 0 && !startsLowerCase(entries[0].chunk.text));
  if (sureLabels.length > 2) capitalised[0] = shareOf(sureLabels, ({ text }) => startsLowerCase(text)) < 0.3;
  const tightStep = quantile(steps, 0.1);
  const areBandsRows = (): boolean =>
    bands.length >= 3 ||
    (lines.length > 0 &&
      isWrappedText(bands, columns, capitalised) &&
      !bands.some((band) => isPartedBySpace(band, tightStep)));
  return {
    columns,
    holdsValues,
    capitalised,
    unwrapped: byColumn.map(isUnwrapped),
    sureLabels,
    rowStep: quantile(sureSteps, 0.1),
    wholeStep: wholeSteps.length < MIN_WHOLE_ROWS ? 0 : quantile(wholeSteps, 0.1),
    tightStep,
    ruled: stacked < 0.25 * bands.length && areBandsRows(),
  };
}
