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

type Cells = (number[] | undefined)[];

const cellOf = (share: number, count: number): number => Math.max(0, Math.min(count - 1, share * count)) | 0;

/** Finds the rectangles that meet an area of a page, without looking at all of them. */
export class RectIndex<T extends Rect> {
  readonly items: readonly T[];
  /** How many items all searches so far have looked at. */
  tried = 0;
  /** Left, top, right and bottom of each item, so that searching is the same code whatever the items are. */
  private readonly edges: number[] = [];
  private readonly cells: Cells | undefined;
  private readonly unfiled: number[] = [];
  private readonly width: number;
  private readonly height: number;

  constructor(items: readonly T[], page: PageSize) {
    this.items = items;
    this.width = page.width;
    this.height = page.height;
    this.cells = items.length > MAX_UNFILED ? new Array(ROWS * COLUMNS).fill(undefined) : undefined;
    for (let i = 0; i < items.length; i++) {
      const { left, top, right, bottom } = items[i];
      this.edges.push(left, top, right, bottom);
      if (!this.cells || !this.file(this.cells, left, top, right, bottom, i)) this.unfiled.push(i);
    }
  }

  /** The items that overlap or touch `area`, in the order in which they were given. */
  meeting(area: Rect): readonly T[] {
    if (!this.items.length) return NOTHING;
    const { left, top, right, bottom } = area;
    const found: number[] = [];
    if (this.unfiled.length) this.collect(this.unfiled, left, top, right, bottom, found);
    if (this.cells) this.collectFiled(this.cells, left, top, right, bottom, found);
    return found.length ? this.itemsAt(found) : NOTHING;
  }

  private collectFiled(cells: Cells, left: number, top: number, right: number, bottom: number, found: number[]): void {
    const lastRow = cellOf(bottom / this.height, ROWS);
    const firstColumn = cellOf(left / this.width, COLUMNS);
    const lastColumn = cellOf(right / this.width, COLUMNS);
    for (let row = cellOf(top / this.height, ROWS); row <= lastRow; row++) {
      for (let column = firstColumn; column <= lastColumn; column++) {
        const cell = cells[row * COLUMNS + column];
        if (cell) this.collect(cell, left, top, right, bottom, found);
      }
    }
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

  /** Returns false for an item that spans too many cells. */
  private file(cells: Cells, left: number, top: number, right: number, bottom: number, index: number): boolean {
    const lastRow = cellOf(bottom / this.height, ROWS);
    const lastColumn = cellOf(right / this.width, COLUMNS);
    const firstRow = cellOf(top / this.height, ROWS);
    const firstColumn = cellOf(left / this.width, COLUMNS);
    if ((lastRow - firstRow + 1) * (lastColumn - firstColumn + 1) > MAX_CELLS_SPANNED) return false;
    for (let row = firstRow; row <= lastRow; row++) {
      for (let column = firstColumn; column <= lastColumn; column++) {
        const cell = cells[row * COLUMNS + column];
        if (cell) cell.push(index);
        else cells[row * COLUMNS + column] = [index];
      }
    }
    return true;
  }
}

const ascending = (a: number, b: number): number => a - b;
