/** Whether the one or two bands between a table's rules are each one row, or hold several. */
import { countOf, runsOf, shareOf } from "../../geometry/series.ts";
import { startsLowerCase } from "../../page/patterns.ts";
import { startsWithBullet } from "../chunks.ts";
import { stepInEms } from "../lines.ts";
import { type Columns, type FittedLine, isLabelled } from "./fit.ts";

const MAX_LABEL_WORDS = 4;
const MAX_LABEL_LINES = 3;
const MIN_PAUSE_IN_STEPS = 1.2;

/** Whether white space across all columns parts a band into rows, each with a short label and a text beside it. */
function isPartedBySpace(band: FittedLine[], tightStep: number): boolean {
  const parts = runsOf(band, (above, line) => stepInEms(above, line) <= MIN_PAUSE_IN_STEPS * tightStep);
  const isRow = (part: FittedLine[]): boolean => {
    const labels = part.filter(isLabelled);
    return (
      labels.length > 0 &&
      labels.length <= Math.min(MAX_LABEL_LINES, parts.length - 1) &&
      labels.every(({ entries }) => entries[0].chunk.words.length <= MAX_LABEL_WORDS) &&
      part.some(({ entries }) => entries[entries.length - 1].first > 0)
    );
  };
  return parts.length > 1 && shareOf(parts, isRow) > 0.6;
}

/** Lists that stand side by side. */
const areItems = (lines: FittedLine[]): boolean =>
  startsWithBullet(lines[0].chunks[0]) &&
  lines.every(({ entries }) => entries.length < 2 || entries.some(({ chunk }) => startsWithBullet(chunk)));

/** Text that plainly wraps, in bands that are boxed or each have one label. */
function isWrappedText(bands: FittedLine[][], { gutters }: Columns, capitalised: boolean[]): boolean {
  const lines = bands.flat();
  const startsLabel = (line: FittedLine): boolean => isLabelled(line) && !startsLowerCase(line.entries[0].chunk.text);
  const readsOn = ({ entries }: FittedLine): boolean =>
    entries.some(({ chunk, first }) => capitalised[first] && startsLowerCase(chunk.text));
  const isBoxed = gutters.every((gutter) => gutter.separators.length);
  const isEnclosed =
    isBoxed || (bands.length > 1 && bands.every((band) => countOf(band, startsLabel) === 1) && lines.some(readsOn));
  const wraps = (line: FittedLine): boolean => line.entries.length <= gutters.length || readsOn(line);
  const hasPhrase = ({ entries }: FittedLine): boolean => entries.some(({ chunk }) => chunk.words.length > 2);
  return isEnclosed && shareOf(lines, wraps) > 0.3 && ((isBoxed && bands.length > 1) || lines.some(hasPhrase));
}

export const areSingleRows = (
  bands: FittedLine[][],
  columns: Columns,
  capitalised: boolean[],
  tightStep: number,
): boolean =>
  (areItems(bands.flat()) || isWrappedText(bands, columns, capitalised)) &&
  !bands.some((band) => isPartedBySpace(band, tightStep));
