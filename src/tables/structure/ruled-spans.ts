/** Merges the slots that drawn rules enclose together. */
import { connectedGroups } from "../../geometry/connect.ts";
import { countOf, shareOf } from "../../geometry/series.ts";
import { startsLowerCase } from "../../page/patterns.ts";
import { isValue } from "../chunks.ts";
import { endsOpen } from "../shape.ts";
import { type Block, cellsIn, type Grid, isLevelWithRow, merge, type Placement } from "./grid.ts";
import { isDrawn, type Wall, type Walls } from "./walls.ts";

/** A rule, or shading that changes along more than one slot. */
const isMarked = (wall: Wall[]): boolean => isDrawn(wall) || countOf(wall, Boolean) > 1;

/** The rectangles of slots that are joined through gaps in boundaries that are marked elsewhere. */
function facesOf({ rowCount, columnCount }: Grid, { above, before }: Walls): Block[] {
  const hasGap = (wall: Wall[]): boolean => isMarked(wall) && wall.includes(undefined);
  if (!above.slice(1, -1).some(hasGap) && !before.slice(1, -1).some(hasGap)) return [];
  const slots = Array.from({ length: rowCount * columnCount }, (_, index) => index);
  const [drawnAbove, drawnBefore] = [above.map(isMarked), before.map(isDrawn)];
  const groups = connectedGroups(slots, (link) => {
    for (const index of slots) {
      const column = index % columnCount;
      const row = (index - column) / columnCount;
      if (row && drawnAbove[row] && !above[row][column]) link(index, index - columnCount);
      if (column && drawnBefore[column] && !before[column][row]) link(index, index - 1);
    }
  });
  return groups
    .filter(({ length }) => length > 1)
    .flatMap((group) => {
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
function isOneText(cells: Placement[], grid: Grid, isRuledOff: boolean): boolean {
  if (cells.length < 2) return true;
  if (cells.some((cell, index) => index > 0 && cell.top <= cells[index - 1].bottom)) return false;
  const readsOn = cells
    .slice(1)
    .some(({ chunks }, index) => startsLowerCase(chunks[0].text) || endsOpen(cells[index].chunks.at(-1)?.text ?? ""));
  if (countOf(cells, ({ chunks }) => isValue(chunks[0])) > 1) return false;
  if (!cells.every((cell) => isLevelWithRow(grid, cell))) return true;
  // A scan loses stretches of its faint rules.
  const isScanned = cells[0].chunks[0].words[0].confidence < 1;
  return (readsOn || (isRuledOff && !isScanned)) && cells.length < 4;
}

/** A ruled row that was cut into several, by its lines of figures, still has one label for them all. */
export function mergeRuledLabels(grid: Grid, { above, before }: Walls, headerRows: number): void {
  if (!before[1] || !before[0].some(Boolean)) return;
  const ends = [...above.keys()].filter((row) => above[row][0] === "rule" && row >= headerRows);
  if (ends.length < 3) return;
  ends.slice(1).forEach((end, index) => {
    if (end === ends[index] + 1) return;
    const block = { top: ends[index], bottom: end - 1, first: 0, last: 0 };
    const [label, other] = cellsIn(grid, block);
    const isBesideRows = cellsIn(grid, { ...block, first: 1, last: 1 }).length === end - block.top;
    if (label?.last === 0 && !other && isBesideRows && before[0][block.top]) merge(grid, block);
  });
}

export function mergeThroughGaps(grid: Grid, walls: Walls, headerRows: number, closed: boolean, boxed: boolean): void {
  const inner = walls.above.slice(1, -1);
  const isLattice = shareOf(inner, isDrawn) > 0.9;
  // Where every row is ruled off, a rule that stops short says so on purpose.
  const hasRowRules =
    isLattice && countOf(inner, (wall) => !wall.includes(undefined)) > 1 && inner.length > headerRows + 1;
  if (!walls.before.some(isDrawn) && !hasRowRules) return;
  for (const face of facesOf(grid, walls)) {
    const cells = cellsIn(grid, face);
    // In an open header, a short rule marks a group; it does not say that the cells beside it are tall.
    const isTall = closed || hasRowRules || (boxed && (isLattice || cells.some((cell) => cell.top < face.bottom)));
    if (!isTall && face.top < headerRows && face.bottom > face.top) continue;
    const isRuledOff = closed && shareOf(walls.above.slice(headerRows + 1, -1), (wall) => !!wall[face.first]) > 0.3;
    // An upright rule that most rows lack says nothing about any one of them.
    const isException = walls.before
      .slice(face.first + 1, face.last + 1)
      .every((wall) => shareOf(wall, Boolean) >= 0.3);
    if ((isException || face.top < headerRows) && (closed || cells.length) && isOneText(cells, grid, isRuledOff))
      merge(grid, face);
  }
}
