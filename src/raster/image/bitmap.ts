/** Whole-bitmap operations. */
import type { Matrix } from "../../geometry/matrix.ts";
import type { Rect } from "../../geometry/rect.ts";
import type { Bitmap } from "../../model/marks.ts";

export interface Size {
  width: number;
  height: number;
}

export function blankBitmap({ width, height }: Size, level = 0, channels: Bitmap["channels"] = 1): Bitmap {
  const data = new Uint8Array(width * height * channels);
  return { width, height, channels, data: level ? data.fill(level) : data };
}

export const boundsOfSize = ({ width, height }: Size): Rect => ({ left: 0, top: 0, right: width, bottom: height });

/** A copy of an area of a one-channel bitmap, with 0 wherever the area lies outside it. */
export function cutOut({ width, height, data }: Bitmap, { left, top, right, bottom }: Rect): Bitmap {
  const result = blankBitmap({ width: right - left, height: bottom - top });
  const [start, end] = [Math.max(0, left), Math.min(width, right)];
  for (let y = Math.max(0, top); y < Math.min(height, bottom) && start < end; y++) {
    result.data.set(data.subarray(y * width + start, y * width + end), (y - top) * result.width + start - left);
  }
  return result;
}

/** A copy with each level looked up in a table. */
export function mapLevels(bitmap: Bitmap, levelFor: (level: number) => number): Bitmap {
  const table = new Uint8ClampedArray(256).map((_, level) => levelFor(level));
  const result = blankBitmap(bitmap);
  const [from, to] = [bitmap.data, result.data];
  for (let i = 0; i < from.length; i++) to[i] = table[from[i]];
  return result;
}

/** Darker than luminance for blue and red, so that pale pen and stamp ink shows, but not for a yellow highlighter. */
export function greyOf(bitmap: Bitmap): Bitmap {
  if (bitmap.channels === 1) return bitmap;
  const grey = blankBitmap(bitmap);
  const [from, to] = [bitmap.data, grey.data];
  for (let i = 0, at = 0; i < to.length; i++, at += 4) {
    const red = from[at];
    const green = from[at + 1];
    to[i] = (38 * red + 75 * green + 15 * from[at + 2] + 128 * Math.min(red, green)) >> 8;
  }
  return grey;
}

export function rgbaOf(bitmap: Bitmap): Bitmap {
  if (bitmap.channels === 4) return bitmap;
  const rgba = blankBitmap(bitmap, 255, 4);
  const [from, to] = [bitmap.data, rgba.data];
  for (let i = 0, at = 0; i < from.length; i++, at += 4) to[at] = to[at + 1] = to[at + 2] = from[i];
  return rgba;
}

/** A prime, so that samples do not fall into step with the rows. */
const SAMPLE_STRIDE = 13;

/** Whether more than a trace of the pixels is clearly not grey. */
export function hasColour({ data, channels }: Bitmap): boolean {
  if (channels === 1) return false;
  let coloured = 0;
  for (let at = 0; at < data.length; at += 4 * SAMPLE_STRIDE) {
    if (Math.abs(data[at] - data[at + 1]) + Math.abs(data[at + 1] - data[at + 2]) > 40) coloured++;
  }
  return coloured > 20;
}

/** The level below which `share` of the pixels lie, of those that are at least `floor`. */
export function levelQuantile({ data }: Bitmap, share: number, floor = 0): number {
  const counts = new Uint32Array(256);
  for (let i = 0; i < data.length; i += SAMPLE_STRIDE) counts[data[i]]++;
  let remaining = share * counts.subarray(floor).reduce((sum, count) => sum + count, 0);
  let level = floor;
  while (level < 255 && remaining > counts[level]) remaining -= counts[level++];
  return level;
}

/** Resamples bilinearly. `toSource` maps the new pixels to the old; what lies outside the old is `outside`. */
export function warp(source: Bitmap, toSource: Matrix, size: Size, outside: number): Bitmap {
  const result = blankBitmap(size, outside, source.channels);
  for (let channel = 0; channel < Math.min(3, source.channels); channel++) {
    for (let y = 0; y < size.height; y++) warpRow(source, toSource, result, y, channel);
  }
  return result;
}

const ONE = 1 << 14;

function warpRow(source: Bitmap, [a, b, c, d, e, f]: Matrix, result: Bitmap, row: number, channel: number): void {
  const { width, height, channels, data } = source;
  const target = result.data;
  const end = (row + 1) * result.width * channels;
  // Positions are of pixel centres, in fixed point.
  const [stepX, stepY] = [Math.round(a * ONE) | 0, Math.round(b * ONE) | 0];
  let sourceX = Math.round((a * 0.5 + c * (row + 0.5) + e - 0.5) * ONE) | 0;
  let sourceY = Math.round((b * 0.5 + d * (row + 0.5) + f - 0.5) * ONE) | 0;
  const stride = width * channels;
  for (let to = row * result.width * channels + channel; to < end; to += channels) {
    const x = sourceX >> 14;
    const y = sourceY >> 14;
    if (x >= 0 && y >= 0 && x < width && y < height) {
      const at = y * stride + x * channels + channel;
      const right = x + 1 < width ? channels : 0;
      const below = y + 1 < height ? at + stride : at;
      const share = (sourceX >> 6) & 255;
      const upper = (data[at] << 8) + Math.imul(data[at + right] - data[at], share);
      const lower = (data[below] << 8) + Math.imul(data[below + right] - data[below], share);
      target[to] = ((upper << 8) + Math.imul(lower - upper, (sourceY >> 6) & 255) + 32768) >> 16;
    }
    sourceX = (sourceX + stepX) | 0;
    sourceY = (sourceY + stepY) | 0;
  }
}

/** The mean of each block of `factor` by `factor` pixels. */
export function shrink(source: Bitmap, factor: number): Bitmap {
  const { width, height, channels, data } = source;
  const size = { width: Math.ceil(width / factor), height: Math.ceil(height / factor) };
  const result = blankBitmap(size, 0, channels);
  const stride = width * channels;
  const sums = new Uint32Array(stride);
  for (let row = 0, to = 0; row < size.height; row++) {
    const rows = Math.min(factor, height - row * factor);
    sums.fill(0);
    for (let y = 0, at = row * factor * stride; y < rows; y++) for (let i = 0; i < stride; i++) sums[i] += data[at++];
    for (let x = 0; x < width; x += factor) {
      const columns = Math.min(factor, width - x);
      for (let channel = 0; channel < channels; channel++) {
        let sum = 0;
        for (let i = 0; i < columns; i++) sum += sums[(x + i) * channels + channel];
        result.data[to++] = sum / (rows * columns);
      }
    }
  }
  return result;
}
