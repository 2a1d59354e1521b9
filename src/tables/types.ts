import type { Rect } from "../geometry/rect.ts";
import type { Observations, Place } from "../model/common.ts";
import type { Table } from "../model/table.ts";

/** A table on one page, with what later stages need to place and join it. Bounds are in the page's frame. */
export interface PageTable extends Rect {
  table: Table;
  /** Ascending, one more than there are columns or rows, in the direction that the table reads. */
  columnEdges: number[];
  rowEdges: number[];
  /** The bounds of the text under the header in each column; an empty rectangle where there is none. */
  columnTexts: Rect[];
  /** How many marks each row's text has, so that a repeated header can be moved in the ledger. */
  rowMarks: number[];
  textSize: number;
}

/** A candidate that the judge turned down. */
export interface RejectedTable extends Place {
  reason: string;
  observations: Observations;
}
