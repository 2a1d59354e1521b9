import { boundsOf, centreY, type Rect } from "../../geometry/rect.ts";
import { runsOf } from "../../geometry/series.ts";
import { startsLowerCase } from "../../page/patterns.ts";
import { chunksIn, isValue } from "../chunks.ts";
import { type Block, cellsIn, type Grid, isLevelWithRow, merge, type Placement } from "./grid.ts";
import { isDrawn, type Walls } from "./walls.ts";

const CENTRED_IN_EMS = 0.45;
const MAX_WRAP_STEP_IN_EMS = 1.6;

/** Cuts rows `top` to `bottom` into groups that each have one of the labels at their middle, if that can be done. */
function centredGroups(labels: Placement[], top: number, bottom: number, bands: readonly Rect[]): Block[] | undefined {
  const groups: Block[] = [];
  let start = top;
  for (const [index, label] of labels.entries()) {
    const middle = centreY(boundsOf(label.chunks));
    const offCentre = (end: number): number =>
      Math.abs((bands[start].top + bands[end].bottom) / 2 - middle) / label.chunks[0].size;
    const limit = (labels[index + 1]?.top ?? bottom + 1) - 1;
    let end = index === labels.length - 1 ? bottom : label.bottom;
    while (end < limit && offCentre(end + 1) < offCentre(end)) end++;
    if (offCentre(end) > CENTRED_IN_EMS * (labels.length === 1 && label.top > top && label.bottom < bottom ? 2.5 : 1))
      return undefined;
    groups.push({ top: start, bottom: end, first: label.first, last: label.last });
    start = end + 1;
  }
  return groups;
}

/** Joins the lines of each label that wraps: they follow closely, and read on or fall between the rows. */
function withWrapsJoined(labels: Placement[], grid: Grid): Placement[] {
  const wraps = (above: Placement, below: Placement): boolean => {
    const [a, b] = [above.chunks[above.chunks.length - 1], below.chunks[0]];
    const readsOn = startsLowerCase(b.text) && !startsLowerCase(above.chunks[0].text);
    const isBetweenRows = !isLevelWithRow(grid, above) && !isLevelWithRow(grid, below);
    return b.baseline - a.baseline < MAX_WRAP_STEP_IN_EMS * b.size && !isValue(b) && (readsOn || isBetweenRows);
  };
  return runsOf(labels, wraps).map((run) => ({ ...run[0], bottom: run[run.length - 1].bottom, chunks: chunksIn(run) }));
}

/** The lines of one label fall between different rows, or read on from one to the next. */
function asOneLabel(labels: Placement[], grid: Grid): Placement[] {
  const chunks = chunksIn(labels);
  if (labels.length > 3 || isValue(chunks[0])) return [];
  const isTight = chunks
    .slice(1)
    .every((chunk, index) => chunk.baseline - chunks[index].baseline < MAX_WRAP_STEP_IN_EMS * chunk.size);
  const isOne = isTight && (chunks[1]?.text.startsWith("(") || !labels.some((label) => isLevelWithRow(grid, label)));
  return isOne ? [{ ...labels[0], bottom: labels[labels.length - 1].bottom, chunks }] : [];
}

function groupsIn(grid: Grid, stretch: Block, bands: readonly Rect[], spansFigures: boolean): Block[] {
  const { top, bottom } = stretch;
  const labels = cellsIn(grid, stretch);
  // A figure alone in its column is just a figure, unless it stands between rows.
  const isLabel = (label: Placement): boolean =>
    label.first === label.last &&
    label.top >= top &&
    label.bottom <= bottom &&
    label.chunks.length > 0 &&
    ((spansFigures && label.chunks[0].shape !== "placeholder") ||
      label.top < label.bottom ||
      !isValue(label.chunks[0]));
  if (!labels.length || labels.length > Math.max(3, bottom - top) || !labels.every(isLabel)) return [];
  const groupsOf = (sparse: Placement[]): Block[] | undefined =>
    sparse.length <= 0.6 * (bottom - top + 1) ? centredGroups(sparse, top, bottom, bands) : undefined;
  // A remark that is level with one row of two is that row's own.
  const areRemarks =
    stretch.first > 1 &&
    labels.length > 1 &&
    2 * labels.length >= bottom - top + 1 &&
    labels.every((label) => isLevelWithRow(grid, label));
  // Labels that each open an equal share of the rows, as those of estimates over their errors do, are not centred.
  const share = (bottom - top + 1) / labels.length;
  const openShares =
    labels.length > 1 &&
    share > 1 &&
    labels.every((label, index) => label.top === top + index * share && isLevelWithRow(grid, label));
  if (areRemarks || openShares) return [];
  return (
    groupsOf(labels) ||
    (labels.length <= bottom - top && groupsOf(withWrapsJoined(labels, grid))) ||
    centredGroups(asOneLabel(labels, grid), top, bottom, bands) ||
    []
  );
}

/** Between two rules, a label that stands at the middle of several rows, with none beside the others, spans them. */
export function mergeCentredLabels(grid: Grid, { above }: Walls, bands: readonly Rect[], headerRows: number): void {
  if (!above.some(isDrawn)) return;
  const { rowCount, columnCount } = grid;
  for (let column = 0; column < columnCount; column++) {
    const body = { top: headerRows, bottom: rowCount - 1, first: column, last: column };
    const spansFigures = column === 0 || (column === 1 && cellsIn(grid, body).length <= 0.55 * (rowCount - headerRows));
    for (let top = headerRows, bottom = top; top < rowCount; top = ++bottom) {
      while (bottom + 1 < rowCount && above[bottom + 1][column] !== "rule") bottom++;
      if (bottom > top)
        for (const group of groupsIn(grid, { top, bottom, first: column, last: column }, bands, spansFigures))
          merge(grid, group);
    }
  }
}
