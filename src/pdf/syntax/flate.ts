import { inflate } from "#platform/inflate";
import { type Limits, limitError } from "../../model/limits.ts";
import { unlessDamaged } from "../on-demand.ts";
import { bigEndian } from "./lexer.ts";
import type { Decoded } from "./streams.ts";

const ZLIB_HEADER_BYTES = 2;

const CHECKSUM_BYTES = 4;

export function decodeFlate(data: Uint8Array, limits: Limits): Decoded {
  const inflateUpTo = (end: number, prefix: boolean): Uint8Array | undefined =>
    unlessDamaged(() => {
      const bytes = inflate(data.subarray(ZLIB_HEADER_BYTES, end), limits.decompressedBytes, prefix);
      if (!bytes) throw limitError(limits, "decompressedBytes");
      return bytes;
    });
  const all = inflateUpTo(data.length, false);
  // Some producers leave the checksum out. A wrong one means that characters have changed.
  if (all) return { bytes: all, whole: hasChecksumOf(data, all) || !inflateUpTo(data.length - CHECKSUM_BYTES, false) };
  const unfinished = inflateUpTo(data.length, true);
  if (unfinished) return { bytes: unfinished, whole: data.length <= ZLIB_HEADER_BYTES || endsWithFlush(data) };
  // Neither inflater hands over its output on an error, so search for the longest start that has none.
  let bytes: Uint8Array = new Uint8Array(0);
  for (let good = ZLIB_HEADER_BYTES, bad = data.length; bad - good > 1; ) {
    const middle = (good + bad) >>> 1;
    const start = inflateUpTo(middle, true);
    if (start) [good, bytes] = [middle, start];
    else bad = middle;
  }
  return { bytes, whole: false };
}

/** A producer that flushes its compressor but never finishes it has still written everything. */
const endsWithFlush = (data: Uint8Array): boolean => data.subarray(-4).join() === "0,0,255,255";

/** Padding may follow the checksum, and a few producers write zeros in its place. */
function hasChecksumOf(data: Uint8Array, inflated: Uint8Array): boolean {
  const checksum = adler32(inflated);
  const last = data.length - CHECKSUM_BYTES;
  for (let at = last; at > 0; at--) if ((bigEndian(data, at, at + CHECKSUM_BYTES) | 0) === checksum) return true;
  return bigEndian(data, last, data.length) === 0;
}

const ADLER_MODULUS = 65521;
/** The sums stay below 2³¹ for this many bytes. */
const ADLER_BLOCK_BYTES = 2048;

function adler32(bytes: Uint8Array): number {
  let low = 1;
  let high = 0;
  for (let at = 0; at < bytes.length; ) {
    const end = Math.min(bytes.length, at + ADLER_BLOCK_BYTES);
    for (; at + 4 <= end; at += 4) {
      const first = (low + bytes[at]) | 0;
      const second = (first + bytes[at + 1]) | 0;
      const third = (second + bytes[at + 2]) | 0;
      low = (third + bytes[at + 3]) | 0;
      high = (high + first + second + third + low) | 0;
    }
    for (; at < end; at++) {
      low = (low + bytes[at]) | 0;
      high = (high + low) | 0;
    }
    low %= ADLER_MODULUS;
    high %= ADLER_MODULUS;
  }
  return (high << 16) | low;
}
