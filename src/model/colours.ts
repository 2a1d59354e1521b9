import type { Colour, Tone } from "./marks.ts";

/** The largest difference in any channel. */
export function contrast(a: Colour, b: Colour): number {
  const red = Math.abs((a >> 16) - (b >> 16));
  const green = Math.abs(((a >> 8) & 255) - ((b >> 8) & 255));
  return Math.max(red, green, Math.abs((a & 255) - (b & 255)));
}

/** Whether a colour is within seven levels of white or of black in every channel. */
export function toneOf(colour: Colour): Tone | undefined {
  const high = colour & 0xf8f8f8;
  return high === 0xf8f8f8 ? "white" : high ? undefined : "black";
}
