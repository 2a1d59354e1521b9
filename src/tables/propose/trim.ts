/** A title or a note inside a frame, with no cells beside it, is not a row. */
import type { Rect } from "../../geometry/rect.ts";
import { countOf, maxBy } from "../../geometry/series.ts";
import type { Line } from "../chunks.ts";
import { areStaggered, figureCount, isSplit, middleOf, stepInEms } from "../lines.ts";
import { between, coverage, passes, type Separators } from "../separators.ts";
import { isCaptionOrNote, isLong } from "./prose.ts";

const MIN_TITLE_SIZE_IN_EMS = 1.5;
const MIN_PAUSE_IN_EMS = 2.3;

const isRow = (line: Line): boolean => isSplit(line) && !isCaptionOrNote(line);

/** Where the rows start: under a caption and its further lines, a long line that introduces the header, or a large title. */
function titleEnd(lines: Line[], frame: Rect, { across, down }: Separators): number {
  const first = lines.findIndex(
    (line, index) =>
      isRow(line) || (index + 1 < lines.length && !isCaptionOrNote(line) && areStaggered(line, lines[index + 1])),
  );
  const above = lines.slice(0, Math.max(0, first));
  const caption = above.findIndex(isCaptionOrNote);
  if (caption < 0) {
    // A sentence beside an upright rule is the rest of a cell from the page before.
    const isInCell = (line: Line): boolean => passes(between(down, frame.left + line.size, line.left), middleOf(line));
    const introduces = (line: Line, index: number): boolean =>
      isLong(line.chunks[0]) &&
      (/[:.]$/.test(line.chunks[0].text) ? !isInCell(line) : stepInEms(line, lines[index + 1]) > MIN_PAUSE_IN_EMS);
    const isDisplayed = ({ size }: Line): boolean => size > MIN_TITLE_SIZE_IN_EMS * lines[first].size;
    if (!above.length || figureCount(lines[first])) return 0;
    return above.findLastIndex((line, index) => introduces(line, index) || isDisplayed(line)) + 1;
  }
  const isRuledAbove = (index: number): boolean =>
    coverage(between(across, lines[index - 1].baseline, middleOf(lines[index])), frame.left, frame.right) > 0.8;
  let end = caption + 1;
  while (end < first && !isRuledAbove(end)) end++;
  return end;
}

/** Where the rows end: at a note, or at prose below the foot of every upright rule. */
function notesStart(lines: Line[], frame: Rect, { down }: Separators): number {
  const inset = lines[0].size / 2;
  const dividers = between(down, frame.left + inset, frame.right - inset).filter(
    ({ from, to }) => from < frame.bottom && to > frame.top,
  );
  const foot = maxBy(dividers, ({ to }) => to)?.to ?? Infinity;
  const below = lines.filter((line) => middleOf(line) > foot);
  const isProse = countOf(below, (line) => !isSplit(line) && line.chunks.some(isLong)) > Math.max(1, below.length / 2);
  const last = lines.findLastIndex(isRow);
  const start = lines.findIndex(
    (line, index) => (index > last && isCaptionOrNote(line)) || (isProse && line === below[0]),
  );
  return start < 0 ? lines.length : start;
}

export const withoutTitleAndNotes = (lines: Line[], frame: Rect, separators: Separators): Line[] =>
  lines.length ? lines.slice(titleEnd(lines, frame, separators), notesStart(lines, frame, separators)) : lines;
