import type { Rect } from "./rect.ts";

const CELLS_EACH_WAY = 32;
/** Searching a few rectangles one by one is quicker than filing them. */
const MAX_UNFILED = 24;

export interface PageSize {
  width: number;
  height: number;
}

/** Finds the rectangles that meet an area of a page, without looking at all of them. */
export class RectIndex<T extends Rect> {
  readonly items: readonly T[];
  private readonly cells: (number[] | undefined)[] | undefined;
  private readonly columnsPerPoint: number;
  private readonly rowsPerPoint: number;

  constructor(items: readonly T[], page: PageSize) {
    this.items = items;
    this.columnsPerPoint = CELLS_EACH_WAY / 4 / page.width;
    this.rowsPerPoint = CELLS_EACH_WAY / page.height;
    this.cells = items.length > MAX_UNFILED ? this.file() : undefined;
  }

  /** The items that overlap or touch `area`, in the order in which they were given. */
  meeting(area: Rect): T[] {
    const { items, cells } = this;
    if (!cells) return items.filter((item) => meet(item, area));
    const found: number[] = [];
    const firstRow = cellOf(area.top, this.rowsPerPoint);
    const firstColumn = cellOf(area.left, this.columnsPerPoint);
    for (let row = firstRow; row <= cellOf(area.bottom, this.rowsPerPoint); row++) {
      for (let column = firstColumn; column <= cellOf(area.right, this.columnsPerPoint); column++) {
        const cell = cells[row * CELLS_EACH_WAY + column];
        if (!cell) continue;
        for (const index of cell) {
          const item = items[index];
          // An item filed in several cells is reported from the first one that the search shares with it.
          const isFirst =
            meet(item, area) &&
            (row === firstRow || row === cellOf(item.top, this.rowsPerPoint)) &&
            (column === firstColumn || column === cellOf(item.left, this.columnsPerPoint));
          if (isFirst) found.push(index);
        }
      }
    }
    if (found.length > 1) found.sort((a, b) => a - b);
    return found.map((index) => items[index]);
  }

  private file(): (number[] | undefined)[] {
    const cells = new Array<number[] | undefined>(CELLS_EACH_WAY * CELLS_EACH_WAY);
    this.items.forEach((item, index) => {
      const lastColumn = cellOf(item.right, this.columnsPerPoint);
      for (let row = cellOf(item.top, this.rowsPerPoint); row <= cellOf(item.bottom, this.rowsPerPoint); row++) {
        for (let column = cellOf(item.left, this.columnsPerPoint); column <= lastColumn; column++) {
          const cell = cells[row * CELLS_EACH_WAY + column];
          if (cell) cell.push(index);
          else cells[row * CELLS_EACH_WAY + column] = [index];
        }
      }
    });
    return cells;
  }
}

const cellOf = (position: number, cellsPerPoint: number): number =>
  Math.max(0, Math.min(CELLS_EACH_WAY - 1, position * cellsPerPoint)) | 0;

const meet = (a: Rect, b: Rect): boolean =>
  a.top <= b.bottom && a.bottom >= b.top && a.left <= b.right && a.right >= b.left;
