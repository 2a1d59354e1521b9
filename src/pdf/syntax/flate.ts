import { inflate, inflateChecked } from "#platform/inflate";
import { type Limits, limitError } from "../../model/limits.ts";
import { unlessDamaged } from "../on-demand.ts";
import { bigEndian } from "./bytes.ts";
import type { Decoded } from "./streams.ts";

const ZLIB_HEADER_BYTES = 2;

const CHECKSUM_BYTES = 4;

export function decodeFlate(data: Uint8Array, limits: Limits): Decoded {
  const attempt = (decode: () => Uint8Array | undefined): Uint8Array | undefined =>
    unlessDamaged(() => {
      const bytes = decode();
      if (!bytes) throw limitError(limits, "decompressedBytes");
      return bytes;
    });
  const checked = attempt(() => inflateChecked(data, limits.decompressedBytes));
  if (checked) return { bytes: checked, whole: true };

  const inflateUpTo = (end: number, prefix: boolean): Uint8Array | undefined =>
    attempt(() => inflate(data.subarray(ZLIB_HEADER_BYTES, end), limits.decompressedBytes, prefix));
  const all = inflateUpTo(data.length, false);
  if (all) {
    // Some producers write no checksum, or zeros, or no true header. Otherwise, characters have changed.
    const last = data.length - CHECKSUM_BYTES;
    const unchecked = !hasZlibHeader(data) || bigEndian(data, last, data.length) === 0 || !inflateUpTo(last, false);
    return { bytes: all, whole: unchecked };
  }
  const unfinished = inflateUpTo(data.length, true);
  if (unfinished) return { bytes: unfinished, whole: data.length <= ZLIB_HEADER_BYTES || endsWithFlush(data) };
  // Neither inflater hands over its output on an error, so search for the longest start that has none.
  let bytes: Uint8Array = new Uint8Array(0);
  for (let good = ZLIB_HEADER_BYTES, bad = data.length; bad - good > 1;) {
    const middle = (good + bad) >>> 1;
    const start = inflateUpTo(middle, true);
    if (start) [good, bytes] = [middle, start];
    else bad = middle;
  }
  return { bytes, whole: false };
}

/** A producer that flushes its compressor but never finishes it has still written everything. */
const endsWithFlush = (data: Uint8Array): boolean => data.subarray(-4).join() === "0,0,255,255";

const hasZlibHeader = (data: Uint8Array): boolean =>
  (data[0] & 0x8f) === 8 && !(data[1] & 0x20) && bigEndian(data, 0, ZLIB_HEADER_BYTES) % 31 === 0;
