/**
 * Weighs whether a line starts a new row or goes on with the one above. Each kind of evidence gives a score, like
 * log odds, that is above zero for a new row.
 */
import { centreX, widthOf } from "../../geometry/rect.ts";
import { concatMap, rankIn, sumOf } from "../../geometry/series.ts";
import { startsLowerCase } from "../../page/patterns.ts";
import { type Chunk, isValue, startsWithBullet } from "../chunks.ts";
import { MIN_LINE_STEP_IN_EMS, stepInEms } from "../lines.ts";
import { endsOpen, isListMarker } from "../shape.ts";
import { enclosingTag } from "../tags.ts";
import { type Columns, type Entry, entriesIn, type FittedLine, isLabelled, sharesColumn } from "./fit.ts";
import { isName, isTight, type RowHabits, valuesOf } from "./row-habits.ts";

const WIDE_LEADING_IN_EMS = 1.45;
const OPEN_LEADING_IN_EMS = 1.6;
const MAX_HANGING_INDENT_IN_EMS = 2.5;
const TAG_SCORE = 2.5;
/** A score this close to zero could have gone either way. */
export const DOUBTFUL_SCORE = 1;
export const MAX_LINES_COMPARED = 8;

const startsAsRowsDo = ({ left, size }: Chunk, { labelStops }: RowHabits): boolean =>
  rankIn(labelStops, left + 0.15 * size) > rankIn(labelStops, left - 0.15 * size);

/** A line wraps only when its next word would not have fitted. */
function roomScore({ chunk, first, last }: Entry, next: Chunk, { extents }: Columns): number {
  const room = extents[first].right - (first ? extents[first].left : chunk.left);
  const needed = widthOf(chunk) + widthOf(next.words[0]) + 0.3 * chunk.size;
  if (needed < 0.85 * room) return 3.5;
  if (needed <= room || (chunk.words.length <= 2 && chunk.text.length <= 12)) return 0;
  // Where the labels have white space to spare, the longest of them need not be at their limit.
  const spare = (extents[last + 1]?.left ?? 0) - chunk.left - needed;
  return spare > 5 * chunk.size && !first ? -0.3 : -1.5;
}

/** From how the lower of two texts starts, and the room that the upper one leaves. */
function openingScore(above: Entry, { chunk, first }: Entry, habits: RowHabits): number {
  const room = roomScore(above, chunk, habits.columns);
  // Authors break lines by hand too, which leaves room.
  const littleRoom = Math.min(room, 1);
  const isLowerCase = startsLowerCase(chunk.text);
  const readsOn = isLowerCase || (!first && /^\(\p{Ll}{2}[^()]*\)$/u.test(chunk.text));
  if (readsOn && habits.capitalised[first]) return littleRoom - 3.5;
  if (chunk.text.startsWith("(") && !isListMarker(chunk.words[0].text)) return (first ? room : littleRoom) - 1.5;
  // A label that is indented as other rows' are stands under a section's.
  const isUnderSection =
    !first && chunk.left > above.chunk.left + 0.3 * above.chunk.size && startsAsRowsDo(chunk, habits);
  return room - 0.5 * Number(isLowerCase) + 2 * Number(isUnderSection);
}

/** From the wording and setting of two texts, one under the other. */
function wordingScore(above: Entry, below: Entry, habits: RowHabits): number {
  const [a, b] = [above.chunk, below.chunk];
  const isLabel = below.first === 0;
  if (startsWithBullet(b) && (!isLabel || (habits.ruled && startsWithBullet(a)))) return -3;
  let score = openingScore(above, below, habits);
  if (endsOpen(a.text)) score -= 3;
  else if (!habits.ruled && habits.holdsNames[below.first] && isName(below)) score = Math.max(score, 2.5);
  else if (!isLabel && !habits.ruled && habits.unwrapped[below.first]) score = Math.max(score, 2.5);
  if (a.words.findLast((word) => !word.script)?.text.endsWith(":")) score += isLabel ? 4 : -1;
  if (areSetApart(a, b)) score += isLabel && a.uniform && b.uniform ? 4.5 : 2.5;
  if (b.left < a.left - 0.3 * a.size && b.right < a.right) score += 2;
  return score;
}

function spacingScore(step: number, { entries }: FittedLine, held: Entry[], habits: RowHabits): number {
  const { tightStep, ruled, columns } = habits;
  if (ruled) {
    const opensRow =
      held.some(({ first }) => first === 0) &&
      entries[0].first === 0 &&
      entries.length > 1 &&
      step > OPEN_LEADING_IN_EMS;
    return opensRow && (step > 1.25 * tightStep || !columns.gutters[0]?.separators.length) ? 0 : -4.5;
  }
  const mayBeWrap = entries[0].first > 0 && step < WIDE_LEADING_IN_EMS;
  if (isTight(step, habits.rowStep || (mayBeWrap ? habits.wholeStep : 0))) return -3.5;
  if (tightStep && step > 1.8 * tightStep) return 5;
  if (step > Math.max(1.3, 1.22 * tightStep)) return 3.5;
  return step > (habits.rowStep ? WIDE_LEADING_IN_EMS : OPEN_LEADING_IN_EMS) ? 1.5 : 0;
}

/** From which columns the line fills, beside those that the row `held` already. */
function patternScore(
  held: Entry[],
  above: FittedLine,
  { entries }: FittedLine,
  sharesAny: boolean,
  columnCount: number,
): number {
  const hasLabel = entries[0].first === 0;
  const rowHasLabel = held.some(({ first }) => first === 0);
  const rowHasCells = held.some(({ first }) => first > 0);
  if (!sharesAny) return hasLabel && !rowHasLabel ? 0 : -1;
  // Under the label of a group, a row fills the other columns.
  if (!hasLabel && entries.length > 1 && entries.length >= columnCount - (columnCount > 4 ? 2 : 1)) return 1;
  if (!hasLabel) return entries.length < above.entries.length || entries.length === 1 ? -2 : 0;
  if (entries.length === 1) return rowHasCells ? 2 : 0.5;
  // A text that is centred on its label starts above it.
  if (!rowHasLabel && held.every(({ first }) => first === held[0].first)) return -1;
  return rowHasCells ? 2.5 : 0.5;
}

/** A lone label that hangs a little under a full row's own, where no row starts, is a further line of it. */
function hangingScore(opening: FittedLine, line: FittedLine, habits: RowHabits): number {
  const isUnderFullRow =
    opening.entries.length > 1 && isLabelled(opening) && line.entries.length === 1 && isLabelled(line);
  if (!isUnderFullRow || habits.labelStops.length < 2) return 0;
  const { chunk } = line.entries[0];
  const indent = (chunk.left - opening.left) / chunk.size;
  return indent > 0.3 && indent < MAX_HANGING_INDENT_IN_EMS && !startsAsRowsDo(chunk, habits) ? -6 : 0;
}

const areSetApart = (a: Chunk, b: Chunk): boolean =>
  a.bold !== b.bold || a.words[0].typeface.italic !== b.words[0].typeface.italic;

/** A text alone in the middle of the table, which lies over several columns or is set unlike the row beside it. */
function isSectionTitle({ entries: [title, other] }: FittedLine, { entries }: FittedLine, { edges }: Columns): boolean {
  if (other || entries.length < 2 || isValue(title.chunk)) return false;
  if (Math.abs(centreX(title.chunk) - (edges[0] + edges[edges.length - 1]) / 2) > 0.5 * title.chunk.size) return false;
  const beside = entries.find((entry) => sharesColumn(entry, title)) ?? entries[0];
  return title.last - title.first > beside.last - beside.first || areSetApart(title.chunk, beside.chunk);
}

function tagScore(above: FittedLine, line: FittedLine): number {
  const [upper, lower] = [enclosingTag(above.chunks[0], "TR"), enclosingTag(line.chunks[0], "TR")];
  if (!upper || !lower) return 0;
  return upper === lower ? -TAG_SCORE : TAG_SCORE;
}

/** `lines` are those gathered since the last row started. */
export function breakScore(lines: readonly FittedLine[], line: FittedLine, habits: RowHabits): number {
  // A row's first line has its label, and its last ones the text that may go on.
  const row = lines.length > MAX_LINES_COMPARED ? [lines[0], ...lines.slice(1 - MAX_LINES_COMPARED)] : lines;
  const above = row[row.length - 1];
  const step = stepInEms(above, line);
  if (step < MIN_LINE_STEP_IN_EMS) return -8;
  if (isSectionTitle(line, above, habits.columns) || (row.length === 1 && isSectionTitle(above, line, habits.columns)))
    return 8;
  const held = entriesIn(row);
  // Cells that are centred on each other take turns, so that two steps lie between the lines of one.
  const takesTurns = step < 1 || (!isLabelled(row[0]) && isLabelled(above) && above.entries.length === 1);
  const wordings = concatMap(line.entries, (entry) => {
    const over = held.findLast((other) => sharesColumn(other, entry));
    if (!over) return [];
    const isAdjacent =
      entry.chunk.baseline - over.chunk.baseline < Math.max(1.5, (takesTurns ? 2.2 : 1.5) * step) * line.size;
    const isSameCell = over.last === entry.last || (!entry.first && !over.first && startsLowerCase(entry.chunk.text));
    return [isAdjacent && isSameCell ? wordingScore(over, entry, habits) : 4];
  });
  const sharesAny = wordings.length > 0;
  const hasValues = (other: FittedLine): boolean => valuesOf(other, habits.holdsValues).length > 0;
  const repeatsValues =
    sharesAny && !habits.ruled && !isTight(step, habits.rowStep) && hasValues(line) && row.some(hasValues);
  const score =
    spacingScore(step, line, held, habits) +
    patternScore(held, above, line, sharesAny, habits.holdsValues.length) +
    sumOf(wordings, Number) / (wordings.length || 1) +
    (repeatsValues ? 3 : 0) +
    hangingScore(row[0], line, habits);
  // The structure tree is read only where it can tip the balance.
  return Math.abs(score) > TAG_SCORE + DOUBTFUL_SCORE ? score : score + tagScore(above, line);
}
