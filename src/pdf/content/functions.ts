/** The functions that turn a tint, or a place in a gradient, into a colour (ISO 32000, 7.10). */
import { bigEndian } from "../syntax/bytes.ts";
import { Dict } from "../syntax/objects.ts";
import { keptBytes } from "../syntax/streams.ts";

export type PdfFunction = (inputs: number[]) => number[];

const DEEPEST_STITCHING = 8;

/** Two numbers for each of the 32 colorants that a colour space may have. */
const numbersOf = (dict: Dict, key: string): number[] => dict.numbers(key).slice(0, 64);

const interpolate = (x: number, from: number, to: number, low: number, high: number): number =>
  to === from ? low : low + ((x - from) * (high - low)) / (to - from);

export function readFunction(dict: Dict, depth = 0): PdfFunction | undefined {
  switch (dict.number("FunctionType")) {
    case 0:
      return sampled(dict);
    case 2:
      return exponential(dict);
    case 3:
      return depth < DEEPEST_STITCHING ? stitched(dict, depth + 1) : undefined;
    default:
      return undefined;
  }
}

/** Interpolates along the first input, and takes the nearest sample along the others. */
function sampled(dict: Dict): PdfFunction | undefined {
  const [domain, range, sizes, encode, decode] = ["Domain", "Range", "Size", "Encode", "Decode"].map((key) =>
    numbersOf(dict, key),
  );
  const bits = dict.number("BitsPerSample") ?? 8;
  if (![8, 16, 24, 32].includes(bits)) return undefined;
  const bytes = keptBytes(dict);
  const outputs = range.length >> 1;
  const scale = decode.length ? decode : range;
  const sample = (index: number, output: number): number => {
    const start = ((index * outputs + output) * bits) / 8;
    return start >= 0 && start < bytes.length ? bigEndian(bytes, start, start + bits / 8) : 0;
  };
  return (inputs: number[]): number[] => {
    let place = 0;
    let stride = 1;
    sizes.forEach((size, axis) => {
      const at = 2 * axis;
      const along = interpolate(inputs[axis], domain[at], domain[at + 1], encode[at] ?? 0, encode[at + 1] ?? size - 1);
      const held = Math.min(size - 1, Math.max(0, along));
      place += (axis ? Math.round(held) : held) * stride;
      stride *= size;
    });
    return Array.from({ length: outputs }, (_, output) => {
      const value = interpolate(place % 1, 0, 1, sample(Math.floor(place), output), sample(Math.ceil(place), output));
      return interpolate(value, 0, 2 ** bits - 1, scale[2 * output], scale[2 * output + 1]);
    });
  };
}

function exponential(dict: Dict): PdfFunction {
  const starts = dict.entries.has("C0") ? numbersOf(dict, "C0") : [0];
  const ends = numbersOf(dict, "C1");
  const exponent = dict.number("N") ?? 1;
  return ([x]: number[]): number[] =>
    starts.map((start, index) => start + x ** exponent * ((ends[index] ?? 1) - start));
}

function stitched(dict: Dict, depth: number): PdfFunction {
  const [from = 0, to = 1] = numbersOf(dict, "Domain");
  const bounds = [from, ...numbersOf(dict, "Bounds"), to];
  const encode = numbersOf(dict, "Encode");
  const parts = dict.list("Functions").slice(0, bounds.length - 1);
  return ([x]: number[]): number[] => {
    let index = 0;
    while (index + 1 < parts.length && x >= bounds[index + 1]) index++;
    const part = parts[index];
    const input = interpolate(x, bounds[index], bounds[index + 1], encode[2 * index], encode[2 * index + 1]);
    return (part instanceof Dict && readFunction(part, depth)?.([input])) || [];
  };
}
