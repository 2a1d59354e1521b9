/** Bitmaps at another size or angle. */
import type { Matrix } from "../../geometry/matrix.ts";
import type { Bitmap } from "../../model/marks.ts";
import { blankBitmap, type Size, wordsOf } from "./bitmap.ts";

/** Positions in the source are in fixed point. */
const FRACTION_BITS = 14;
const fixed = (value: number): number => Math.round(value * 2 ** FRACTION_BITS) | 0;
const SPAN_PIXELS = 32;

/** A stretch of one row of a warp's result: its bytes, where its first pixel lies in the source, and the step. */
interface Span {
  start: number;
  end: number;
  x: number;
  y: number;
  stepX: number;
  stepY: number;
}

/** Resamples bilinearly. `toSource` maps the new pixels to the old; what lies outside the old is `outside`. */
export function warp(source: Bitmap, [a, b, c, d, e, f]: Matrix, size: Size, outside: number): Bitmap {
  const { channels } = source;
  const result = blankBitmap(size, outside, channels);
  const words = wordsOf(source);
  const span: Span = { start: 0, end: 0, x: 0, y: 0, stepX: fixed(a), stepY: fixed(b) };
  for (let row = 0; row < size.height; row++) {
    // Positions are of pixel centres.
    span.x = fixed(a * 0.5 + c * (row + 0.5) + e - 0.5);
    span.y = fixed(b * 0.5 + d * (row + 0.5) + f - 0.5);
    for (let column = 0; column < size.width; column += SPAN_PIXELS) {
      span.start = (row * size.width + column) * channels;
      span.end = span.start + Math.min(SPAN_PIXELS, size.width - column) * channels;
      if (!liesOnBlank(source, words, span, outside)) {
        for (let channel = 0; channel < Math.min(3, channels); channel++) warpSpan(source, result, span, channel);
      }
      span.x = (span.x + SPAN_PIXELS * span.stepX) | 0;
      span.y = (span.y + SPAN_PIXELS * span.stepY) | 0;
    }
  }
  return result;
}

/** Whether all of the source around a span is at one level, as most of a page is. */
function liesOnBlank({ width, height, channels }: Bitmap, words: Int32Array, span: Span, level: number): boolean {
  const endX = span.x + SPAN_PIXELS * span.stepX;
  const endY = span.y + SPAN_PIXELS * span.stepY;
  const left = Math.max(0, Math.min(span.x, endX) >> FRACTION_BITS);
  const right = Math.min(width, (Math.max(span.x, endX) >> FRACTION_BITS) + 2);
  const bottom = Math.min(height, (Math.max(span.y, endY) >> FRACTION_BITS) + 2);
  const blank = Math.imul(level, 0x01010101);
  for (let y = Math.max(0, Math.min(span.y, endY) >> FRACTION_BITS); y < bottom; y++) {
    const last = ((y * width + right) * channels - 1) >> 2;
    for (let word = ((y * width + left) * channels) >> 2; word <= last; word++) {
      if (word >= words.length || words[word] !== blank) return false;
    }
  }
  return true;
}

function warpSpan(source: Bitmap, { data: target }: Bitmap, span: Span, channel: number): void {
  const { width, height, channels, data } = source;
  const { end, stepX, stepY } = span;
  const stride = width * channels;
  let sourceX = span.x;
  let sourceY = span.y;
  for (let to = span.start + channel; to < end; to += channels) {
    const x = sourceX >> FRACTION_BITS;
    const y = sourceY >> FRACTION_BITS;
    if (x >= 0 && y >= 0 && x < width && y < height) {
      const at = (Math.imul(y, stride) + Math.imul(x, channels) + channel) | 0;
      const right = x + 1 < width ? channels : 0;
      const below = y + 1 < height ? at + stride : at;
      const upperLeft = data[at];
      const lowerLeft = data[below];
      const share = (sourceX >> 6) & 255;
      const upper = ((upperLeft << 8) + Math.imul(data[at + right] - upperLeft, share)) | 0;
      const lower = ((lowerLeft << 8) + Math.imul(data[below + right] - lowerLeft, share)) | 0;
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
