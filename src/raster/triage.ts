import type { Rect } from "../geometry/rect.ts";

/** An area of the displayed page that is to be read from its pixels. */
export interface ScanArea extends Rect {
  /** The resolution of the picture there. */
  pixelsPerPoint: number;
  /** Known to be black and white. */
  bilevel: boolean;
}
