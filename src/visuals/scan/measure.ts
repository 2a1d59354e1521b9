/** The named observations of a mark that is made of pixels. */
import { areaOf, boundsOf, heightOf, widthOf } from "../../geometry/rect.ts";
import { sumOf } from "../../geometry/series.ts";
import type { Bitmap, Colour } from "../../model/marks.ts";
import { CHANNEL } from "./channels.ts";
import { frameOf, inkPoints, type Outline } from "./frame.ts";
import type { Fragment } from "./survey.ts";

export interface InkMeasures extends Outline {
  aspect: number;
  density: number;
  /** In points. */
  strokeWidth: number;
  /** Closed loops for each height's worth of width. */
  loops: number;
  /** The shares of its edges that are level or upright, and of its ink that is coloured, in long strokes, or like type. */
  squareness: number;
  colouredInk: number;
  longStrokes: number;
  printLikeness: number;
}

export const isRound = ({ ring }: InkMeasures): boolean => ring >= 0.7;
export const isColouredInk = ({ colouredInk }: InkMeasures): boolean => colouredInk > 0.6;

export function measureInk(members: readonly Fragment[], pixelsPerPoint: number): InkMeasures {
  const bounds = boundsOf(members);
  const aspect = widthOf(bounds) / heightOf(bounds);
  const total = (count: (fragment: Fragment) => number): number =>
    sumOf(members, (fragment) => (count(fragment) * fragment.pixels) / fragment.blot.component.pixels);
  const inChannel = (channel: number): number => total(({ blot }) => blot.counts[channel]);
  const [ink, edge] = [inChannel(CHANNEL.ink), inChannel(CHANNEL.edge)];
  return {
    ...frameOf(inkPoints(members)),
    aspect,
    density: ink / areaOf(bounds),
    strokeWidth: (2 * ink) / edge / pixelsPerPoint,
    loops: total(({ blot }) => blot.holes) / aspect,
    squareness: (inChannel(CHANNEL.direction) + inChannel(CHANNEL.direction + 4)) / edge,
    colouredInk: inChannel(CHANNEL.coloured) / ink,
    longStrokes: inChannel(CHANNEL.sprawling) / ink,
    printLikeness: inChannel(CHANNEL.aligned) / ink,
  };
}

/** The mean colour of the darker half of some fragments' pixels: the lighter half is mixed with the paper. */
export function colourUnder(members: readonly Fragment[], { width, height, data }: Bitmap, scale: number): Colour {
  const points = inkPoints(members);
  const samples: Uint8Array[] = [];
  for (let i = 0; i < points.length; i += 2) {
    const x = Math.min(width - 1, Math.floor((points[i] + 1) * scale));
    const y = Math.min(height - 1, Math.floor((points[i + 1] + 0.5) * scale));
    samples.push(data.subarray(4 * (y * width + x), 4 * (y * width + x) + 3));
  }
  const lightness = ([red, green, blue]: Uint8Array): number => red + green + blue;
  const darker = samples.sort((a, b) => lightness(a) - lightness(b)).slice(0, Math.ceil(samples.length / 2));
  return [0, 1, 2].reduce(
    (colour, channel) => 256 * colour + Math.round(sumOf(darker, (sample) => sample[channel]) / (darker.length || 1)),
    0,
  );
}
