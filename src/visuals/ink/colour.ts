import type { Colour } from "../../model/marks.ts";

const channelsOf = (colour: Colour): number[] => [colour >> 16, (colour >> 8) & 255, colour & 255];

/** From 0 for greys to 1 for pure hues. */
export function chromaOf(colour: Colour): number {
  const red = colour >> 16;
  const green = (colour >> 8) & 255;
  const blue = colour & 255;
  return (Math.max(red, green, blue) - Math.min(red, green, blue)) / 255;
}

export function isSameInk(a: Colour, b: Colour): boolean {
  const other = channelsOf(b);
  return channelsOf(a).every((value, index) => Math.abs(value - other[index]) < 24);
}

/** Whether it would show on white paper as ink does. */
export const isDark = (colour: Colour): boolean => Math.min(...channelsOf(colour)) < 150;
