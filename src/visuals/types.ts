import type { Rect } from "../geometry/rect.ts";
import type { Claim } from "../model/coverage.ts";
import type { Visual } from "../model/visual.ts";
import type { Page } from "../page/types.ts";

/** A visual object with its bounds in the page's frame. */
export interface PageVisual extends Rect {
  visual: Visual;
}

export interface FoundVisuals {
  visuals: PageVisual[];
  rest: Page;
  claims: Claim[];
}
