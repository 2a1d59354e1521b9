import type { Rect } from "../geometry/rect.ts";
import type { Claim } from "../model/coverage.ts";
import type { FormField, Piece } from "../model/marks.ts";
import type { Visual } from "../model/visual.ts";
import type { Page } from "../page/types.ts";

/** A visual object with its bounds in the page's frame. */
export interface PageVisual extends Rect {
  visual: Visual;
  /** The form field whose appearance it is. */
  field?: FormField | undefined;
}

export interface FoundVisuals {
  visuals: PageVisual[];
  rest: Page;
  claims: Claim[];
}

/** An object that has been recognised, but has no id yet. */
export interface Finding extends Pick<Visual, "class" | "confidence" | "observations"> {
  bounds: Rect;
  pieces: Piece[];
  ink?: Visual["ink"];
  text?: string | undefined;
  alt?: string | undefined;
  field?: FormField | undefined;
}
