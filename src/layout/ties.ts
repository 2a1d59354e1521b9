/** Phrases that are read together although white parts them, tied so that the white is never a gutter. */

import { concatMap, runsOf } from "../geometry/series.ts";
import { lineJoin } from "../page/hyphens.ts";
import { BARE_NUMBER, EQUATION_NUMBER, listMarkerOf } from "../page/patterns.ts";
import { phraseOf } from "../page/phrase.ts";
import { isLeader, isPaintedApart, joinLines, type Line, phraseLine, rowsOf, wordsOf } from "./lines.ts";

const MAX_MARKER_GAP_IN_EMS = 4;
const MAX_LABEL_CHARACTERS = 40;
const MAX_VALUE_LINES = 5;
const EDGE_REACH_IN_ROWS = 12;

/** Whether several full lines end where this one does, as they do at the edge of a justified column. */
function endsColumn({ right }: Line, rows: readonly Line[][], row: number): boolean {
  const end = Math.min(rows.length, row + EDGE_REACH_IN_ROWS);
  let flush = 0;
  for (let near = Math.max(0, row - EDGE_REACH_IN_ROWS); near < end; near++) {
    for (let i = 0; i < rows[near].length; i++) {
      const other = rows[near][i];
      if (other.width > 10 * other.size && Math.abs(other.right - right) < 1) flush++;
    }
  }
  return flush >= 2;
}

function belongsToNext(row: readonly Line[], index: number): boolean {
  const line = row[index];
  const next = row[index + 1];
  const gap = next.left - line.right;
  if (isLeader(line.phrases[0])) return true;
  // Where an entry fills its line, its leader opens the next, and may have another column before it.
  if (isLeader(next.phrases[0])) return gap < next.size || !isPaintedApart(line, next);
  if (next.text.length < 10 && next.text[0] === "(" && EQUATION_NUMBER.test(next.text) && line.math > 0) return true;
  if (line.text.length > 9 || gap > MAX_MARKER_GAP_IN_EMS * next.size) return false;
  if (index > 0 && line.left - row[index - 1].right < 0.7 * gap) return false;
  // The number of an equation or a page ends its own column, and the next column is painted much later.
  const mayEndColumn = EQUATION_NUMBER.test(line.text) || (index > 0 && !isPaintedApart(row[index - 1], line));
  if (mayEndColumn && isPaintedApart(line, next)) return false;
  return (
    listMarkerOf(line.text) === line.text ||
    BARE_NUMBER.test(line.text) ||
    (line.text.length === 1 && gap < 2 * next.size)
  );
}

function tiesIn(rows: readonly Line[][], number: number): Line[][] {
  let index = 0;
  const isTied = (line: Line): boolean =>
    belongsToNext(rows[number], index++) && (line.text.length > 9 || !endsColumn(line, rows, number));
  return runsOf(rows[number], isTied);
}

const isLabel = ({ text, mirrored }: Line): boolean =>
  !mirrored && text.length < MAX_LABEL_CHARACTERS && (text.endsWith(":") || text.endsWith("："));

/** The lines that were painted after a label and stand beside it, where the label is level with their middle. */
function wrappedValueOf(label: Line, after: readonly Line[]): Line[] {
  const [first] = after;
  if (!first || first.left < label.right || first.baseline > label.baseline - 0.3 * label.size) return [];
  const isMirrorImage = (line: Line): boolean =>
    Math.abs(line.baseline + first.baseline - 2 * label.baseline) < 0.4 * label.size;
  const value = after.slice(0, after.findIndex(isMirrorImage) + 1);
  return value.every((line) => Math.abs(line.left - first.left) < 1) ? value : [];
}

function unwrapped(lines: readonly Line[]): Line {
  const words = concatMap(lines, (line, index) => {
    const [first, ...rest] = wordsOf(line);
    return [{ ...first, glued: index > 0 && lineJoin(lines[index - 1].text, line.text) !== "space" }, ...rest];
  });
  return phraseLine(phraseOf(words), false);
}

/** Lines come in the order of their baselines, so the first line of a wrapped value stands just before its label. */
function hasWrappedValue(lines: readonly Line[]): boolean {
  for (let index = 1; index < lines.length; index++) {
    const label = lines[index];
    if (!isLabel(label)) continue;
    if (lines.slice(Math.max(0, index - MAX_VALUE_LINES), index).some(({ left }) => left > label.right)) return true;
  }
  return false;
}

/** Makes one line, level with its label, of each value that wraps above and below that label. */
function withValuesUnwrapped(lines: readonly Line[]): Line[] {
  const painted = lines.toSorted((a, b) => a.painted - b.painted);
  const whole: Line[] = [];
  for (let index = 0; index < painted.length; index++) {
    const label = painted[index];
    whole.push(label);
    const value = isLabel(label) ? wrappedValueOf(label, painted.slice(index + 1, index + 1 + MAX_VALUE_LINES)) : [];
    if (value.length < 2) continue;
    const { top, bottom, baseline } = label;
    whole.push(Object.assign(unwrapped(value), { top, bottom, baseline }));
    index += value.length;
  }
  return whole;
}

/** Ties list markers, leaders and equation numbers to their text, and the lines of a value to each other. */
export function tiedLines(lines: readonly Line[]): Line[] {
  const tied: Line[] = [];
  const rows = rowsOf(hasWrappedValue(lines) ? withValuesUnwrapped(lines) : lines);
  for (let number = 0; number < rows.length; number++) {
    if (rows[number].length === 1) tied.push(rows[number][0]);
    else for (const parts of tiesIn(rows, number)) tied.push(joinLines(parts));
  }
  return tied;
}
