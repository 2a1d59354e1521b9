import type { Rect } from "./rect.ts";

const ROWS = 48;
const COLUMNS = 8;
/** Searching a few rectangles one by one is quicker than filing them. */
const MAX_UNFILED = 24;
/** An item that spans more cells than this is tried in every search, and not filed in each of them. */
const MAX_CELLS_SPANNED = 48;
/** Real pages stay far below this; it stops a pile of shapes in one place from taking quadratic time. */
const MAX_ITEMS_TRIED = 60_000_000;
const NOTHING: readonly never[] = [];

export interface PageSize {
  width: number;
  height: number;
}

const cellOf = (share: number, count: number): number => Math.max(0, Math.min(count - 1, share * count)) | 0;

/** Finds the rectangles that meet an area of a page, without looking at all of them. */
export class RectIndex<T extends Rect> {
  readonly items: readonly T[];
  /** How many items all searches so far have looked at. */
  tried = 0;
  /** Left, top, right and bottom of each item, so that searching is the same code whatever the items are. */
  private readonly edges: number[] = [];
  private readonly cells: (number[] | undefined)[];
  private readonly broad: number[] = [];
  private readonly rows: number;
  private readonly columns: number;
  private readonly width: number;
  private readonly height: number;

  constructor(items: readonly T[], page: PageSize) {
    this.items = items;
    this.width = page.width;
    this.height = page.height;
    this.rows = items.length > MAX_UNFILED ? ROWS : 1;
    this.columns = items.length > MAX_UNFILED ? COLUMNS : 1;
    this.cells = new Array(this.rows * this.columns).fill(undefined);
    for (let i = 0; i < items.length; i++) this.file(items[i], i);
  }

  /** The items that overlap or touch `area`, in the order in which they were given. */
  meeting(area: Rect): readonly T[] {
    if (!this.items.length) return NOTHING;
    const { cells, rows, columns } = this;
    const { left, top, right, bottom } = area;
    const found: number[] = [];
    if (this.broad.length) this.collect(this.broad, left, top, right, bottom, found);
    const lastRow = cellOf(bottom / this.height, rows);
    const firstColumn = cellOf(left / this.width, columns);
    const lastColumn = cellOf(right / this.width, columns);
    for (let row = cellOf(top / this.height, rows); row <= lastRow; row++) {
      for (let column = firstColumn; column <= lastColumn; column++) {
        const cell = cells[row * columns + column];
        if (cell) this.collect(cell, left, top, right, bottom, found);
      }
    }
    return found.length ? this.itemsAt(found) : NOTHING;
  }

  private collect(
    cell: readonly number[],
    left: number,
    top: number,
    right: number,
    bottom: number,
    found: number[],
  ): void {
    const { edges } = this;
    this.tried += cell.length;
    if (this.tried > MAX_ITEMS_TRIED) throw new RangeError("too many shapes overlap on this page");
    for (let i = 0; i < cell.length; i++) {
      const at = cell[i] * 4;
      if (edges[at] <= right && edges[at + 1] <= bottom && edges[at + 2] >= left && edges[at + 3] >= top)
        found.push(cell[i]);
    }
  }

  /** An item that is filed in several cells is found in each of them. */
  private itemsAt(found: number[]): T[] {
    let isInOrder = true;
    for (let i = 1; i < found.length; i++) isInOrder &&= found[i - 1] <= found[i];
    if (!isInOrder) found.sort(ascending);
    const items = [this.items[found[0]]];
    for (let i = 1; i < found.length; i++) if (found[i] !== found[i - 1]) items.push(this.items[found[i]]);
    return items;
  }

  private file({ left, top, right, bottom }: Rect, index: number): void {
    const { cells, rows, columns } = this;
    this.edges.push(left, top, right, bottom);
    const lastRow = cellOf(bottom / this.height, rows);
    const lastColumn = cellOf(right / this.width, columns);
    const firstRow = cellOf(top / this.height, rows);
    const firstColumn = cellOf(left / this.width, columns);
    if ((lastRow - firstRow + 1) * (lastColumn - firstColumn + 1) > MAX_CELLS_SPANNED) {
      this.broad.push(index);
      return;
    }
    for (let row = firstRow; row <= lastRow; row++) {
      for (let column = firstColumn; column <= lastColumn; column++) {
        const cell = cells[row * columns + column];
        if (cell) cell.push(index);
        else cells[row * columns + column] = [index];
      }
    }
  }
}

const ascending = (a: number, b: number): number => a - b;
