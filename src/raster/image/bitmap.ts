/** Whole-bitmap operations. */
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

/** A bitmap's bytes four at a time, without the last few that may be left over. */
export const wordsOf = ({ data }: Bitmap): Int32Array => new Int32Array(data.buffer, data.byteOffset, data.length >> 2);

/** A copy of an area of a one-channel bitmap, with 0 wherever the area lies outside it. */
export function cutOut({ width, height, data }: Bitmap, { left, top, right, bottom }: Rect): Bitmap {
  const result = blankBitmap({ width: right - left, height: bottom - top });
  const [start, end] = [Math.max(0, left), Math.min(width, right)];
  for (let y = Math.max(0, top); y < Math.min(height, bottom) && start < end; y++) {
    result.data.set(data.subarray(y * width + start, y * width + end), (y - top) * result.width + start - left);
  }
  return result;
}

/** Copies a one-channel bitmap into another that has room for it. */
export function paste(target: Bitmap, { width, height, data }: Bitmap, left: number, top: number): void {
  for (let y = 0; y < height; y++) {
    target.data.set(data.subarray(y * width, (y + 1) * width), (top + y) * target.width + left);
  }
}

/** A copy with each level looked up in a table. */
export function mapLevels(bitmap: Bitmap, levelFor: (level: number) => number): Bitmap {
  const table = new Uint8ClampedArray(256);
  for (let level = 0; level < 256; level++) table[level] = levelFor(level);
  const result = blankBitmap(bitmap);
  lookUp(wordsOf(bitmap), wordsOf(result), table);
  for (let i = bitmap.data.length & ~3; i < bitmap.data.length; i++) result.data[i] = table[bitmap.data[i]];
  return result;
}

function lookUp(from: Int32Array, to: Int32Array, table: Uint8ClampedArray): void {
  let mapped = 0;
  for (let i = 0, last = ~from[0]; i < from.length; i++) {
    const word = from[i];
    if (word !== last) {
      mapped =
        table[word & 255] |
        (table[(word >> 8) & 255] << 8) |
        (table[(word >> 16) & 255] << 16) |
        (table[word >>> 24] << 24);
      last = word;
    }
    to[i] = mapped;
  }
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
