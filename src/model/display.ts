/** From the working values of a page to the values of the document model. */
import { IDENTITY, invert, transformRect } from "../geometry/matrix.ts";
import type { Rect } from "../geometry/rect.ts";
import type { Box } from "./common.ts";
import type { Colour, Frame } from "./marks.ts";

/** Two decimals. Adding 0 turns -0 into 0, which JSON would otherwise do on the way out. */
export const rounded = (value: number): number => Math.round(value * 100) / 100 + 0;

export function displayBox({ toDisplay }: Frame, rect: Rect): Box {
  const { left, top, right, bottom } = toDisplay === IDENTITY ? rect : transformRect(toDisplay, rect);
  return [rounded(left), rounded(top), rounded(right), rounded(bottom)];
}

export const rectOfBox = ([left, top, right, bottom]: Box): Rect => ({ left, top, right, bottom });

export const frameRect = ({ toDisplay }: Frame, box: Box): Rect => transformRect(invert(toDisplay), rectOfBox(box));

export const hexColour = (colour: Colour): string => `#${colour.toString(16).padStart(6, "0")}`;
