/** Where paint hides what was painted before it (ISO 32000, 8.7.4 and 11). */
import { intersection, type Rect } from "../../geometry/rect.ts";
import type { AreaTest, Colour } from "../../model/marks.ts";
import type { Dict } from "../syntax/objects.ts";
import { holdsWhole, UNKNOWN_SHAPE } from "./clip-shape.ts";
import type { ColourSpace } from "./colour.ts";
import type { State } from "./state.ts";

/** The opacity reported for paint that hides only part of what is under it, by an amount that is not worked out. */
const SEE_THROUGH_OPACITY = 0.8;

const AXIAL = 2;
const RADIAL = 3;

/** Whether paint of this colour, if any one, is mixed with what is under it. */
function isBlended(state: State, colour: Colour | undefined): boolean {
  const blendMode = state.blendMode === "Normal" ? state.groupBlendMode : state.blendMode;
  if (state.softMask || blendMode === "Normal") return state.softMask;
  // A black highlighter, which people use to redact, hides everything.
  const nearBlack = colour !== undefined && (colour & 0xe0e0e0) === 0;
  return !(nearBlack && (blendMode === "Multiply" || blendMode === "Darken"));
}

/** Whether paint lets the page show through somewhere in an area, for a reason other than its alpha. */
export function showsThrough(state: State, area: Rect, colour: Colour | undefined): boolean {
  const { clipShape, clip } = state;
  return isBlended(state, colour) || (clipShape !== undefined && !holdsWhole(clipShape, intersection(area, clip)));
}

/** The opacity of a fill or a stroke with this colour and alpha. */
export function opacityOf(state: State, area: Rect, colour: Colour, alpha: number, space: ColourSpace): number {
  const opacity = space.paints ? alpha * state.groupAlpha : 0;
  return showsThrough(state, area, colour) ? Math.min(opacity, SEE_THROUGH_OPACITY) : opacity;
}

/** Where a fill under this state is opaque, given where it is so by its own mask, if it has one. */
export function opaqueParts(state: State, colour: Colour | undefined, mask?: AreaTest): AreaTest | undefined {
  const { clipShape } = state;
  if (state.fillAlpha * state.groupAlpha < 1 || clipShape === UNKNOWN_SHAPE || isBlended(state, colour))
    return undefined;
  return (area: Rect): boolean => (!clipShape || holdsWhole(clipShape, area)) && (!mask || mask(area));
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
export function opaquePartsOfFill(state: State): AreaTest | undefined {
  const { fillSpace, fillPattern } = state;
  if (!fillSpace.pattern) return state.clipShape && fillSpace.paints ? opaqueParts(state, state.fillColour) : undefined;
  const shading = fillPattern?.dict("Shading");
  return isEndless(shading) && !shading?.entries.has("BBox") ? opaqueParts(state, undefined) : undefined;
}
