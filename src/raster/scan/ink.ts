import { touchingGroups } from "../../geometry/connect.ts";
import { boundsOf, contains, heightOf, type Rect, widthOf } from "../../geometry/rect.ts";
import { sumOf } from "../../geometry/series.ts";
import type { Component } from "../image/components.ts";
import { longSideOf, shortSideOf } from "./letters.ts";

export interface InkRegion extends Rect {
  pixels: number;
}

/** Smaller than any letter. */
const MAX_DUST_EMS = 0.4;
const REACH_EMS = 0.7;
/** Ink that chains further than this both ways is dirt, or a drawing that later stages put together again. */
const MAX_REGION_EMS = 40;
const TILE_EMS = 12;

function inTiles(group: Component[], em: number): Component[][] {
  const bounds = boundsOf(group);
  if (Math.min(widthOf(bounds), heightOf(bounds)) <= MAX_REGION_EMS * em) return [group];
  const side = TILE_EMS * em;
  const tileOf = (each: Component): Component | string =>
    longSideOf(each) > side ? each : `${Math.floor(each.left / side)} ${Math.floor(each.top / side)}`;
  return [...Map.groupBy(group, tileOf).values()];
}

/** Gathers the ink that nothing explains into regions. Dust and the frayed edges of rules are not content. */
export function inkRegions(components: Component[], rules: Rect[], em: number): InkRegion[] {
  const isFrayedEdge = (each: Component): boolean =>
    shortSideOf(each) < 0.2 * em && rules.some((rule) => contains(rule, each, 0.4 * em));
  const marks = components.filter((each) => longSideOf(each) > 0.12 * em && !isFrayedEdge(each));
  return touchingGroups(marks, REACH_EMS * em)
    .filter((group) => group.some((each) => longSideOf(each) > MAX_DUST_EMS * em))
    .flatMap((group) => inTiles(group, em))
    .map((group) => ({ ...boundsOf(group), pixels: sumOf(group, (each) => each.pixels) }));
}
