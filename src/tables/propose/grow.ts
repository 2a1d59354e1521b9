/** Growing a run of aligned lines into a table, one line at a time. */
import { centreX, widthOf } from "../../geometry/rect.ts";
import { countOf, sumOf } from "../../geometry/series.ts";
import { BARE_NUMBER, startsLowerCase } from "../../page/patterns.ts";
import { asOneLine, isTyped, isValue, type Line } from "../chunks.ts";
import {
  areStaggered,
  figureCount,
  fullestOf,
  isSplit,
  MIN_LINE_STEP_IN_EMS,
  sharesStop,
  stepInEms,
} from "../lines.ts";
import { between, coverage, type Separator } from "../separators.ts";
import { isListMarker } from "../shape.ts";
import { isCaptionOrNote, isLong, isRunningText } from "./prose.ts";

const MAX_ROW_STEP_IN_EMS = 3.2;
const MAX_ALIGNED_STEP_IN_EMS = 5.5;
const MAX_WRAP_STEP_IN_EMS = 1.5;
const MAX_HEADER_STEP_IN_EMS = 2.4;
const MAX_UNRULED_HEADING_STEP_IN_EMS = 1.9;
const MAX_LONE_LINES = 12;
const MAX_SECTION_LINES = 4;
const PROMPT = /^(?:\w*>+ [a-z(]|\$ [a-z]+ [-/])/;

/** How many of the gaps in `reference` are closed by a chunk of `line`. */
function gapsClosed(line: Line, { chunks }: Line): number {
  let closed = 0;
  for (let i = 1, j = 0; i < chunks.length; i++) {
    while (j < line.chunks.length && line.chunks[j].right <= chunks[i].left) j++;
    if (j < line.chunks.length && line.chunks[j].left < chunks[i - 1].right) closed++;
  }
  return closed;
}

const alignedCount = (line: Line, reference: Line): number =>
  countOf(line.chunks, (chunk) => reference.chunks.some((other) => sharesStop(chunk, other)));

export const inLineWith = (line: Line, reference: Line): boolean =>
  !gapsClosed(line, reference) && alignedCount(line, reference) >= Math.max(2, 0.6 * line.chunks.length);

/** Whether two split lines could be cut by the same gutters, allowing for cells that span. */
function compatible(line: Line, reference: Line): boolean {
  if (line.left > reference.right || line.right < reference.left) return false;
  const [fewer, more] = line.chunks.length < reference.chunks.length ? [line, reference] : [reference, line];
  return gapsClosed(more, fewer) <= (fewer.chunks.length - 1) * 0.4;
}

/** A paragraph's own heading, set in its first line. */
const opensWithLeadIn = ({ chunks: [lead, rest] }: Line): boolean =>
  !!rest && lead.bold && lead.text.endsWith(".") && isLong(rest) && rest.left - lead.right < 2 * lead.size;

function isProse(line: Line, reference: Line): boolean {
  const { chunks } = line;
  if (chunks.length > 2 || !(isLong(chunks[0]) || opensWithLeadIn(line)) || !gapsClosed(line, reference)) return false;
  if (chunks.length === 2 && isValue(chunks[1]) && reference.chunks.some((chunk) => sharesStop(chunk, chunks[1])))
    return false;
  return /[.:]$/.test(chunks[0].text) || sumOf(chunks.filter(isLong), widthOf) > 0.8 * widthOf(reference);
}

/** A heading's number may stand as far from its words as a cell would. */
export function isHeading(line: Line, textSize: number): boolean {
  const [first, second, third] = line.chunks;
  const isOneText = !isSplit(line) || (!third && BARE_NUMBER.test(first.text) && !isValue(second));
  return isOneText && line.size > (first.bold ? 1.12 : 1.25) * textSize;
}

/** Among typed rows: a command at its prompt, or a sentence in the face of the page's own text. */
function interruptsTyping({ chunks }: Line, reference: Line): boolean {
  if (chunks.length > 1 || !reference.chunks.every(isTyped)) return false;
  const { text } = chunks[0];
  return isTyped(chunks[0]) ? PROMPT.test(text) : / .*[.:]$/.test(text);
}

/** `textSize` is the largest type that the table has shown. */
function isOtherMatter(line: Line, reference: Line, textSize: number): boolean {
  return (
    isHeading(line, textSize) || isCaptionOrNote(line) || isProse(line, reference) || interruptsTyping(line, reference)
  );
}

/** Text far to the left of labels and values, as an address beside an invoice's number and date, only shares their height. */
export function isAside(line: Line, { chunks: [label, value, more] }: Line): boolean {
  return (
    !isSplit(line) &&
    !more &&
    !!value &&
    label.left - line.right > 12 * label.size &&
    !/\d/.test(label.text) &&
    /\d/.test(value.text)
  );
}

/** A line that goes on with a cell of the row above it. */
function wraps(line: Line, above: Line, reference: Line): boolean {
  if (stepInEms(above, line) > MAX_WRAP_STEP_IN_EMS || gapsClosed(line, reference) || isCaptionOrNote(line))
    return false;
  const [chunk] = line.chunks;
  if (chunk.left > reference.chunks[0].right) return chunk.left < reference.right;
  const over = above.chunks[0];
  const alike = Math.abs(over.size - chunk.size) < 0.3 && over.bold === chunk.bold && chunk.left >= over.left - 1;
  return (
    alike &&
    (startsLowerCase(chunk.text) ||
      (stepInEms(above, line) < 1.3 && widthOf(over) > widthOf(chunk) && !isListMarker(chunk.words[0].text)))
  );
}

/** Whether a split line is the next row, though the `skipped` lines since the last have no cells. */
function isNextRow(line: Line, step: number, skipped: readonly Line[], reference: Line): boolean {
  if (step <= MAX_ROW_STEP_IN_EMS && skipped.length <= 1) return compatible(line, reference);
  if (inLineWith(line, reference)) return true;
  if (!figureCount(line) || step > MAX_ROW_STEP_IN_EMS) return false;
  const areLabels = skipped.every(
    ({ chunks: [label], right }) =>
      right < line.chunks[1].left && !isLong(label) && Math.abs(label.left - reference.left) < label.size,
  );
  if (
    areLabels &&
    step < MAX_HEADER_STEP_IN_EMS &&
    figureCount(reference) &&
    compatible(line, reference) &&
    !gapsClosed(line, reference)
  )
    return true;
  if (skipped.length > MAX_SECTION_LINES) return false;
  return figureCount(reference) ? figureCount(line) > 1 && !gapsClosed(line, reference) : compatible(line, reference);
}

/** The end of the table whose lines from `first` up to `from` are given. */
export function growDown(lines: readonly Line[], first: number, from: number): number {
  let reference = fullestOf(lines.slice(first, from));
  // Headers are often set smaller than the body, whose first section heading must not end the table.
  let textSize = figureCount(reference) || from - first > 2 ? reference.size : 1.3 * reference.size;
  let end = from;
  for (let index = from; index < lines.length && index - end <= MAX_LONE_LINES; index++) {
    const line = lines[index];
    const step = stepInEms(lines[index - 1], line);
    if (isAside(line, reference)) continue;
    if (step > MAX_ALIGNED_STEP_IN_EMS || isOtherMatter(line, reference, textSize)) break;
    if (isSplit(line)) {
      if (!isNextRow(line, step, lines.slice(end, index), reference)) break;
      if (areStaggered(reference, line)) reference = asOneLine(reference, line);
      else if (line.chunks.length >= reference.chunks.length) reference = line;
      if (figureCount(line) || index - first > 2) textSize = Math.max(line.size, reference.size);
      end = index + 1;
    } else if (index === end && wraps(line, lines[index - 1], reference)) end++;
    else if (
      index <= end + 2 &&
      areStaggered(lines[index - 1], line) &&
      inLineWith(asOneLine(lines[index - 1], line), reference)
    )
      end = index + 1;
  }
  return end;
}

/** A title stands over the labels or the whole table; a heading stands over the figures. */
function isTitle(line: Line, step: number, reference: Line): boolean {
  const figuresStart = reference.chunks[1]?.left ?? reference.left;
  const isNear = (x: number): boolean => Math.abs(centreX(line) - x) < 1.5 * line.size;
  const overWhole = isNear(centreX(reference)) && !isNear((figuresStart + reference.right) / 2) && step > 1.35;
  return overWhole || centreX(line) < figuresStart - 2 * line.size;
}

/** Headings may stand further above the rows than above each other, and further still over a rule. */
function maxStepUp(line: Line, below: Line, isOverRows: boolean, isRuledOff: boolean, reference: Line): number {
  if (!isSplit(line)) return MAX_HEADER_STEP_IN_EMS;
  if (!figureCount(line) && figureCount(below) > 0) return isRuledOff ? MAX_ALIGNED_STEP_IN_EMS : MAX_ROW_STEP_IN_EMS;
  if (!isOverRows || !isRuledOff || line.chunks.some(({ shape }) => shape === "number")) return MAX_HEADER_STEP_IN_EMS;
  return inLineWith(line, reference) ? MAX_ALIGNED_STEP_IN_EMS : MAX_ROW_STEP_IN_EMS;
}

/** The start of the table once the headings over its columns are taken in. It is never before `limit`. */
export function growUp(lines: readonly Line[], first: number, end: number, limit: number, across: Separator[]): number {
  const reference = fullestOf(lines.slice(first, end));
  const stubEnd = reference.chunks[0].right;
  let start = first;
  for (let index = first - 1; index >= limit && start - index <= MAX_SECTION_LINES; index--) {
    const [line, below] = [lines[index], lines[index + 1]];
    const step = stepInEms(line, below);
    const rules = between(across, line.baseline, below.baseline - below.size / 2);
    if (step > maxStepUp(line, below, index === first - 1, rules.length > 0, reference)) break;
    if (line.left > reference.right || isOtherMatter(line, reference, 1.1 * reference.size)) break;
    if (isRunningText(line) && !inLineWith(line, reference)) break;
    if (isSplit(line)) {
      if (line.left > stubEnd || compatible(line, reference)) start = index;
      else break;
      continue;
    }
    if (start === index + 1 && step < MIN_LINE_STEP_IN_EMS && areStaggered(line, below)) {
      start = index;
      continue;
    }
    const underlined = rules.some(({ from, to }) => from > stubEnd && from < centreX(line) && to > centreX(line));
    const overTopRule = isSplit(below) && !figureCount(below) && coverage(rules, reference.left, reference.right) > 0.9;
    if (line.left > stubEnd) {
      if (!underlined && (overTopRule || step > MAX_UNRULED_HEADING_STEP_IN_EMS || isTitle(line, step, reference)))
        break;
      start = index;
    } else if (overTopRule || gapsClosed(line, reference)) break;
  }
  return start;
}
