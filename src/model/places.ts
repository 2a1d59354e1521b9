import { boundsOf } from "../geometry/rect.ts";
import type { Place } from "./common.ts";
import { rectOfBox } from "./display.ts";

/** The bounds of these places on each of their pages. */
export function placesByPage(places: readonly Place[]): Place[] {
  return [...Map.groupBy(places, ({ page }) => page)].map(([page, same]) => {
    const { left, top, right, bottom } = boundsOf(same.map(({ box }) => rectOfBox(box)));
    return { page, box: [left, top, right, bottom] };
  });
}
