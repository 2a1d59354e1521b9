import type { Rect } from "./rect.ts";

const ROWS = 48;
const COLUMNS = 8;
/** Searching a few rectangles one by one is quicker than filing them. */
const MAX_UNFILED = 24;
const NOTHING: readonly never[] = [];

export interface PageSize {
  width: number;
  height: number;
}

const cellOf = (share: number, count: number): number => Math.max(0, Math.min(count - 1, share * count)) | 0;

/** Finds the rectangles that meet an area of a page, without looking at all of them. */
export class RectIndex<T extends Rect> {
  readonly items: readonly T[];
  /** Left, top, right and bottom of each item, so that searching is the same code whatever the items are. */
  private readonly edges: number[] = [];
  private readonly cells: (number[] | undefined)[];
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
    const { edges, cells, rows, columns } = this;
    const { left, top, right, bottom } = area;
    const lastRow = cellOf(bottom / this.height, rows);
    const firstColumn = cellOf(left / this.width, columns);
    const lastColumn = cellOf(right / this.width, columns);
    const found: number[] = [];
    let isInOrder = true;
    for (let row = cellOf(top / this.height, rows); row <= lastRow; row++) {
      for (let column = firstColumn; column <= lastColumn; column++) {
        const cell = cells[row * columns + column];
        for (let i = 0; cell && i < cell.length; i++) {
          const at = cell[i] * 4;
          if (edges[at] > right || edges[at + 1] > bottom || edges[at + 2] < left || edges[at + 3] < top) continue;
          const last = found.length ? found[found.length - 1] : -1;
          if (cell[i] < last) isInOrder = false;
          if (cell[i] !== last) found.push(cell[i]);
        }
      }
    }
    return found.length ? this.itemsAt(isInOrder ? found : found.sort(ascending)) : NOTHING;
  }

  /** An item that is filed in several cells is found in each of them. */
  private itemsAt(indices: readonly number[]): T[] {
    const items: T[] = [];
    for (let i = 0; i < indices.length; i++)
      if (!i || indices[i] !== indices[i - 1]) items.push(this.items[indices[i]]);
    return items;
  }

  private file({ left, top, right, bottom }: Rect, index: number): void {
    const { cells, rows, columns } = this;
    this.edges.push(left, top, right, bottom);
    const lastRow = cellOf(bottom / this.height, rows);
    const lastColumn = cellOf(right / this.width, columns);
    for (let row = cellOf(top / this.height, rows); row <= lastRow; row++) {
      for (let column = cellOf(left / this.width, columns); column <= lastColumn; column++) {
        const cell = cells[row * columns + column];
        if (cell) cell.push(index);
        else cells[row * columns + column] = [index];
      }
    }
  }
}

const ascending = (a: number, b: number): number => a - b;
