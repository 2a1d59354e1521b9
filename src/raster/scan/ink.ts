import { touchingGroups } from "../../geometry/connect.ts";
import { boundsOf, contains, type Rect } from "../../geometry/rect.ts";
import { sumOf } from "../../geometry/series.ts";
import type { Component } from "../image/components.ts";
import { longSideOf, shortSideOf } from "./letters.ts";

export interface InkRegion extends Rect {
  pixels: number;
}

/** Smaller than any letter. */
const MAX_DUST_EMS = 0.4;
const REACH_EMS = 0.7;

/** Gathers the ink that nothing explains into regions. Dust and the frayed edges of rules are not content. */
export function inkRegions(components: Component[], rules: Rect[], em: number): InkRegion[] {
  const isFrayedEdge = (each: Component): boolean =>
    shortSideOf(each) < 0.2 * em && rules.some((rule) => contains(rule, each, 0.4 * em));
  const marks = components.filter((each) => longSideOf(each) > 0.12 * em && !isFrayedEdge(each));
  return touchingGroups(marks, REACH_EMS * em)
    .filter((group) => group.some((each) => longSideOf(each) > MAX_DUST_EMS * em))
    .map((group) => ({ ...boundsOf(group), pixels: sumOf(group, (each) => each.pixels) }));
}
