/** What the blend modes do to black and white paint (ISO 32000, 11.3.5). */
import { toneOf } from "../../model/colours.ts";
import type { Colour } from "../../model/marks.ts";
import type { State } from "./state.ts";

const DARKENING = ["Multiply", "Darken"];
const INVERTING = ["Difference", "Exclusion"];
const LIGHTENING = ["Screen", "Lighten"];

/** A black highlighter, which people use to redact, hides everything. So does white light. */
function hidesInMode(blendMode: string, colour: Colour | undefined): boolean {
  if (blendMode === "Normal" || colour === undefined) return blendMode === "Normal";
  return (colour & 0xe0e0e0) === 0
    ? DARKENING.includes(blendMode)
    : toneOf(colour) === "white" && LIGHTENING.includes(blendMode);
}

/** Whether paint of this colour, if any one, is mixed with what is under it. */
export function isBlended({ blendMode, groups }: State, colour: Colour | undefined): boolean {
  return !hidesInMode(blendMode, colour) || (groups?.blendModes.some((mode) => !hidesInMode(mode, colour)) ?? false);
}

/** White ink changes nothing where it only darkens. In a group it may be the first paint, and so show. */
export function blendsAway({ blendMode, groups }: State, colour: Colour): boolean {
  return blendMode !== "Normal" && !groups && DARKENING.includes(blendMode) && toneOf(colour) === "white";
}

/** White ink that turns whatever is under it into its negative. */
export function inverts({ blendMode, groups }: State, colour: Colour): boolean {
  return (
    toneOf(colour) === "white" && [blendMode, ...(groups?.blendModes ?? [])].some((mode) => INVERTING.includes(mode))
  );
}
