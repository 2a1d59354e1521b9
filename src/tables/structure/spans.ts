/** Merges slots into spanning cells, where there is positive evidence for it. */
import { connectedGroups } from "../../geometry/connect.ts";
import { boundsOf, centreX, centreY, type Rect } from "../../geometry/rect.ts";
import { shareOf } from "../../geometry/series.ts";
import { isValue } from "../chunks.ts";
import { endsOpen, startsLowerCase } from "../shape.ts";
import type { Columns } from "./fit.ts";
import { type Block, cellAt, cellsIn, type Grid, merge, type Placement } from "./grid.ts";
import type { Wall, Walls } from "./walls.ts";

const isDrawn = (walls: readonly Wall[]): boolean => walls.includes("rule");

/** The rectangles of slots that are joined through gaps in boundaries that are ruled elsewhere. */
function facesOf({ rowCount, columnCount }: Grid, { above, before }: Walls): Block[] {
  const slots = Array.from({ length: rowCount * columnCount }, (_, index) => index);
  const [drawnAbove, drawnBefore] = [above.map(isDrawn), before.map(isDrawn)];
  const groups = connectedGroups(slots, (link) => {
    for (const index of slots) {
      const [row, column] = [Math.floor(index / columnCount), index % columnCount];
      if (row && drawnAbove[row] && !above[row][column]) link(index, index - columnCount);
      if (column && drawnBefore[column] && !before[column][row]) link(index, index - 1);
    }
  });
  return groups.flatMap((group) => {
    if (group.length < 2) return [];
    const [start, end] = [group[0], group[group.length - 1]];
    const face = {
      top: Math.floor(start / columnCount),
      bottom: Math.floor(end / columnCount),
      first: start % columnCount,
      last: end % columnCount,
    };
    return (face.bottom - face.top + 1) * (face.last - face.first + 1) === group.length ? [face] : [];
  });
}

/** Whether the texts in a face are lines of one text, and not cells that merely have no rule between them. */
function isOneText(cells: Placement[], grid: Grid): boolean {
  if (cells.length < 2) return true;
  if (cells.some((cell, index) => index > 0 && cell.top <= cells[index - 1].bottom)) return false;
  const isLevelWithRow = ({ top, first, last, chunks }: Placement): boolean =>
    [first - 1, last + 1].some(
      (column) =>
        column >= 0 &&
        column < grid.columnCount &&
        cellAt(grid, top, column)?.chunks.some((other) =>
          chunks.some((chunk) => Math.abs(other.baseline - chunk.baseline) < 0.15 * chunk.size),
        ),
    );
  const readsOn = cells
    .slice(1)
    .some(({ chunks }, index) => startsLowerCase(chunks[0].text) || endsOpen(cells[index].chunks.at(-1)?.text ?? ""));
  if (cells.every(({ chunks }) => isValue(chunks[0]))) return false;
  return !cells.every(isLevelWithRow) || (readsOn && cells.length < 4);
}

export function mergeThroughGaps(grid: Grid, walls: Walls, headerRows: number, closed: boolean, boxed: boolean): void {
  const hasUprights = walls.before.some(isDrawn);
  if (!hasUprights) return;
  for (const face of facesOf(grid, walls)) {
    const cells = cellsIn(grid, face);
    // In an open header, a short rule marks a group; it does not say that the cells beside it are tall.
    const isTall = closed || (boxed && cells.some((cell) => cell.top < face.bottom));
    if (!isTall && face.top < headerRows && face.bottom > face.top) continue;
    // An upright rule that most rows lack says nothing about any one of them.
    const isException = walls.before
      .slice(face.first + 1, face.last + 1)
      .every((wall) => shareOf(wall, Boolean) >= 0.3);
    if ((isException || face.top < headerRows) && (closed || cells.length) && isOneText(cells, grid)) merge(grid, face);
  }
}

const CENTRED_IN_EMS = 0.45;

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

/** Between two rules, a label that stands at the middle of several rows, with none beside the others, spans them. */
export function mergeCentredLabels(grid: Grid, { above }: Walls, bands: readonly Rect[], headerRows: number): void {
  if (!above.some(isDrawn)) return;
  for (let column = 0; column < grid.columnCount; column++) {
    const isDense =
      column > 1 ||
      cellsIn(grid, { top: headerRows, bottom: grid.rowCount - 1, first: column, last: column }).length >
        0.55 * (grid.rowCount - headerRows);
    for (let top = headerRows, bottom = top; top < grid.rowCount; top = ++bottom) {
      while (bottom + 1 < grid.rowCount && above[bottom + 1][column] !== "rule") bottom++;
      const labels = cellsIn(grid, { top, bottom, first: column, last: column });
      if (!labels.length || bottom === top) continue;
      if (
        labels.some(
          (label) => label.first !== label.last || label.top < top || label.bottom > bottom || !label.chunks.length,
        )
      )
        continue;
      // A figure alone in its column is just a figure, unless it stands between rows.
      if (column > 0 && isDense && labels.some((label) => isValue(label.chunks[0]) && label.top === label.bottom))
        continue;
      const isSparse = labels.length <= 0.6 * (bottom - top + 1);
      const groups =
        (isSparse ? centredGroups(labels, top, bottom, bands) : undefined) ?? wrappedLabel(labels, top, bottom, bands);
      for (const group of groups ?? []) merge(grid, group);
    }
  }
}

/** The lines of one label fall level with different rows; together they are centred. */
function wrappedLabel(labels: Placement[], top: number, bottom: number, bands: readonly Rect[]): Block[] | undefined {
  const chunks = labels.flatMap((label) => label.chunks);
  const readsOn = chunks.length > 1 && chunks[1].text.startsWith("(");
  const isLevel = labels.every(
    (label) => Math.abs(centreY(bands[label.top]) - centreY(label.chunks[0])) < 0.1 * label.chunks[0].size,
  );
  if (isValue(chunks[0]) || (isLevel && !readsOn)) return undefined;
  if (
    labels.length > 3 ||
    chunks.some((chunk, index) => index > 0 && chunk.baseline - chunks[index - 1].baseline > 1.6 * chunk.size)
  )
    return undefined;
  return centredGroups([{ ...labels[0], bottom: labels[labels.length - 1].bottom, chunks }], top, bottom, bands);
}

/** A row that is one text, over several columns or centred on the table, heads a section and spans it all. */
export function mergeSectionRows(grid: Grid, { edges, extents }: Columns, { before }: Walls, headerRows: number): void {
  const last = grid.columnCount - 1;
  for (let row = 0; row < grid.rowCount; row++) {
    const [cell, other] = cellsIn(grid, { top: row, bottom: row, first: 0, last });
    if (!cell?.chunks.length || other || cell.top !== cell.bottom || before.slice(1, -1).some((wall) => wall[row]))
      continue;
    const text = boundsOf(cell.chunks);
    const { size } = cell.chunks[0];
    const centred =
      Math.abs(centreX(text) - (edges[0] + edges[last + 1]) / 2) < size && text.left > extents[0].left + size;
    const isTitle = centred && (row >= headerRows ? !isValue(cell.chunks[0]) : row === 0 && last > 2);
    if (isTitle || (cell.first === 0 && cell.last > 0 && row >= headerRows))
      merge(grid, { top: row, bottom: row, first: 0, last });
  }
}

const UNIT_NOTE = /^\(|millions|thousands|billions|\bended\b/i;

/** The heading of the label column names it at every level of the header. A note on units names nothing. */
export function mergeStubHeading(grid: Grid, { above, before }: Walls, headerRows: number): void {
  const stub = { top: 0, bottom: headerRows - 1, first: 0, last: 0 };
  const [heading, other] = cellsIn(grid, stub);
  if (
    !heading?.chunks.length ||
    other ||
    heading.last > 0 ||
    heading.bottom !== stub.bottom ||
    UNIT_NOTE.test(heading.chunks[0].text)
  )
    return;
  const isAlone = !cellAt(grid, stub.bottom, 1) || cellAt(grid, 0, 1);
  if (isAlone && above.some(isDrawn) && !before.some(isDrawn) && !above.slice(1, headerRows).some(([wall]) => wall))
    merge(grid, stub);
}
