/** Where paint hides what was painted before it (ISO 32000, 8.7.4 and 11). */

import { intersection, type Rect } from "../../geometry/rect.ts";
import type { AreaTest, Colour } from "../../model/marks.ts";
import type { Dict } from "../syntax/objects.ts";
import { isBlended } from "./blends.ts";
import { holdsWhole, stepsToTest, UNKNOWN_SHAPE } from "./clip-shape.ts";
import type { ColourSpace } from "./colour.ts";
import type { Sheet } from "./sheet.ts";
import type { Sketcher } from "./sketch.ts";
import type { SoftMask } from "./soft-mask.ts";
import type { State } from "./state.ts";
import { isSolidTiling } from "./tiles.ts";

/** The opacity reported for paint that hides only part of what is under it, by an amount that is not worked out. */
const SEE_THROUGH_OPACITY = 0.8;

const AXIAL = 2;
const RADIAL = 3;

export const isMasked = ({ softMask, groups }: State): boolean =>
  softMask !== undefined || (groups !== undefined && groups.softMasks.length > 0);

export const softMasksOf = ({ softMask, groups }: State): SoftMask[] =>
  (groups?.softMasks ?? []).concat(softMask ?? []);

/** Whether paint may let the page show through somewhere in an area, for a reason other than its alpha. */
export function showsThrough(state: State, area: Rect, colour: Colour | undefined): boolean {
  const { clipShape, clip } = state;
  if (isMasked(state) || isBlended(state, colour)) return true;
  return clipShape !== undefined && !holdsWhole(clipShape, intersection(area, clip));
}

/** The opacity of a fill or a stroke with this colour and alpha. */
export function opacityOf(state: State, area: Rect, colour: Colour, alpha: number, space: ColourSpace): number {
  const opacity = space.paints ? alpha * state.groupAlpha : 0;
  return showsThrough(state, area, colour) ? Math.min(opacity, SEE_THROUGH_OPACITY) : opacity;
}

/** Where a fill under this state is opaque, given where it is so by its own mask, if it has one. */
export function opaqueParts(
  sheet: Sheet,
  state: State,
  colour: Colour | undefined,
  mask?: AreaTest,
): AreaTest | undefined {
  const { clipShape } = state;
  if (state.fillAlpha * state.groupAlpha < 1 || clipShape === UNKNOWN_SHAPE || isBlended(state, colour))
    return undefined;
  const softMasks = softMasksOf(state);
  return (area: Rect): boolean => {
    sheet.exert(stepsToTest(clipShape));
    return holdsWhole(clipShape, area) && (!mask || mask(area)) && softMasks.every((softMask) => softMask.passes(area));
  };
}

/** Whether a gradient leaves no point unpainted: it goes on past both ends, and not as a cone. */
export function isEndless(shading: Dict | undefined): boolean {
  const [before, after] = shading?.list("Extend") ?? [];
  if (!shading || before !== true || after !== true) return false;
  const [x0, y0, r0, x1, y1, r1] = shading.numbers("Coords");
  const type = shading.number("ShadingType");
  return type === AXIAL || (type === RADIAL && Math.hypot(x1 - x0, y1 - y0) < Math.abs(r1 - r0));
}

/** The opaque parts of a path's fill, where its `Paint` does not already say that all or none of it is opaque. */
export function opaquePartsOfFill(sheet: Sheet, state: State, sketcher: Sketcher): AreaTest | undefined {
  const { fillSpace, fillPattern } = state;
  if (!fillSpace.pattern)
    return (state.clipShape || isMasked(state)) && fillSpace.paints
      ? opaqueParts(sheet, state, state.fillColour)
      : undefined;
  if (fillPattern?.stored) return opaqueParts(sheet, state, undefined, () => isSolidTiling(fillPattern, sketcher));
  const shading = fillPattern?.dict("Shading");
  return isEndless(shading) && !shading?.entries.has("BBox") ? opaqueParts(sheet, state, undefined) : undefined;
}
