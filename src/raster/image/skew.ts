/** How far a page was turned on the scanner's glass, from the sharpness of its ink's profile. */
import { maxBy, median } from "../../geometry/series.ts";
import type { Size } from "./bitmap.ts";
import type { Runs } from "./components.ts";

const DEGREE = Math.PI / 180;
const MAX_SKEW = 15 * DEGREE;
const COARSE_STEP = 0.5 * DEGREE;
const COARSE_SAMPLES = 8000;
const FINE_SAMPLES = 40_000;
/** Without lines of text or rules, no angle stands out from the others by this factor. */
const MIN_PEAK_RATIO = 2;
const SIDE_SHARE = 0.02;

interface Samples {
  along: number[];
  across: number[];
}

/** A point for every few pixels of ink. Very long runs, and those at the sides, are left out as a scanner's black margin. */
function sample(runs: Runs, { width }: Size, limit: number): Samples {
  const isAtSide = (at: number): boolean => Math.min(runs[at + 1], width - runs[at + 2]) < SIDE_SHARE * width;
  const isCounted = (at: number): boolean => runs[at + 2] - runs[at + 1] < width / 8 && !isAtSide(at);
  let total = 0;
  for (let at = 0; at < runs.length; at += 3) if (isCounted(at)) total += runs[at + 2] - runs[at + 1];
  const spacing = Math.max(1, total / limit);
  const samples: Samples = { along: [], across: [] };
  for (let at = 0, offset = 0; at < runs.length; at += 3) {
    if (!isCounted(at)) continue;
    for (offset += runs[at + 1]; offset < runs[at + 2]; offset += spacing) {
      samples.along.push(Math.floor(offset));
      samples.across.push(runs[at]);
    }
    offset -= runs[at + 2];
  }
  return samples;
}

/** Greatest at the angle where the points gather into lines with clean edges. */
function sharpness({ along, across }: Samples, angle: number, extent: number, binSize: number): number {
  const bins = new Int32Array(Math.ceil((2 * extent) / binSize));
  const slope = Math.tan(angle);
  const [offset, perPixel] = [(extent >> 1) + 0.5, 1 / binSize];
  for (let i = 0; i < along.length; i++) bins[((across[i] - along[i] * slope + offset) * perPixel) | 0]++;
  let sum = 0;
  for (let i = 2; i < bins.length; i++) sum += (bins[i] - bins[i - 2]) * (bins[i] - bins[i - 2]);
  return sum;
}

const anglesAround = (centre: number, reach: number, step: number): number[] =>
  Array.from({ length: 2 * Math.round(reach / step) + 1 }, (_, i) => centre + (i % 2 ? (i + 1) / 2 : -i / 2) * step);

/** The clockwise angle of the page's lines in radians, whether they run across it or down it. */
export function findSkew(runs: Runs, size: Size): number {
  const extent = Math.max(size.width, size.height);
  const [few, many] = [sample(runs, size, COARSE_SAMPLES), sample(runs, size, FINE_SAMPLES)];
  const swap = ({ along, across }: Samples): Samples => ({ along: across, across: along });
  const angles = anglesAround(0, MAX_SKEW, COARSE_STEP);
  const [level, upright] = [few, swap(few)].map((samples) => {
    const scores = angles.map((angle) => sharpness(samples, angle, extent, Math.ceil(extent / 600)));
    const peak = Math.max(...scores);
    return { angle: angles[scores.indexOf(peak)], ratio: peak / (median(scores) || 1) };
  });
  const sideways = upright.ratio > 1.5 * level.ratio;
  let { angle, ratio } = sideways ? upright : level;
  if (ratio < MIN_PEAK_RATIO) return 0;
  const samples = sideways ? swap(many) : many;
  for (const step of [COARSE_STEP / 5, COARSE_STEP / 25]) {
    angle = maxBy(anglesAround(angle, 4 * step, step), (near) => sharpness(samples, near, extent, 1)) ?? angle;
  }
  return sideways ? -angle : angle;
}
