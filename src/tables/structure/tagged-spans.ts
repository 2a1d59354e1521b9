/** Merges the slots that a cell's tag claims, where the geometry agrees. */
import { taggedSpan } from "../tags.ts";
import { type Block, cellAt, cellsIn, type Grid, merge, type Placement } from "./grid.ts";
import type { Wall, Walls } from "./walls.ts";

/** Whether a block holds no other text, and has no rule inside it. */
function isFree(grid: Grid, { above, before }: Walls, block: Block): boolean {
  const { top, bottom, first, last } = block;
  if (top < 0 || first < 0 || bottom >= grid.rowCount || last >= grid.columnCount || cellsIn(grid, block).length > 1)
    return false;
  const isCutAcross = above.slice(top + 1, bottom + 1).some((wall) => wall.slice(first, last + 1).includes("rule"));
  return (
    !isCutAcross && !before.slice(first + 1, last + 1).some((wall) => wall.slice(top, bottom + 1).includes("rule"))
  );
}

function hasRoom({ top, bottom, first, last }: Block, grid: Grid, { above, before }: Walls): boolean {
  const isOpen = (row: number, column: number, wall: Wall): boolean => wall !== "rule" && !cellAt(grid, row, column);
  return (
    (top > 0 && isOpen(top - 1, first, above[top][first])) ||
    (first > 0 && isOpen(top, first - 1, before[first][top])) ||
    (bottom + 1 < grid.rowCount && isOpen(bottom + 1, first, above[bottom + 1][first])) ||
    (last + 1 < grid.columnCount && isOpen(top, last + 1, before[last + 1][top]))
  );
}

/** The tag gives a size but no place, so there must be exactly one place round the text where that size fits. */
function blockOf(cell: Placement, grid: Grid, walls: Walls): Block | undefined {
  // Reading a tag means reading the structure tree, which a cell that is hemmed in can do without.
  if (!cell.chunks[0]?.words[0].tag || !hasRoom(cell, grid, walls)) return undefined;
  const { rows = 1, columns = 1 } = taggedSpan(cell.chunks[0]) ?? {};
  if (rows * columns === 1 || rows > grid.rowCount || columns > grid.columnCount) return undefined;
  const fits: Block[] = [];
  for (let top = cell.bottom - rows + 1; top <= cell.top; top++) {
    for (let first = cell.last - columns + 1; first <= cell.first; first++) {
      const block = { top, bottom: top + rows - 1, first, last: first + columns - 1 };
      if (isFree(grid, walls, block)) fits.push(block);
    }
  }
  return fits.length === 1 ? fits[0] : undefined;
}

export function mergeTaggedSpans(grid: Grid, walls: Walls): void {
  if (!grid.slots.includes(undefined)) return;
  for (const cell of cellsIn(grid, { top: 0, bottom: grid.rowCount - 1, first: 0, last: grid.columnCount - 1 })) {
    const block = blockOf(cell, grid, walls);
    if (block) merge(grid, block);
  }
}
