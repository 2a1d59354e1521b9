import { Inflate } from "fflate";
import { joinBytes } from "../join-bytes.ts";

/** DEFLATE expands at most about a thousandfold, so one slice overshoots the limit by 16 MB at worst. */
const SLICE_BYTES = 1 << 14;

/**
 * Inflates raw DEFLATE data, or returns undefined if it grows past `maxBytes`.
 * Throws on corrupt data, and on data that stops early unless it is a `prefix`.
 */
export function inflate(data: Uint8Array, maxBytes: number, prefix: boolean): Uint8Array | undefined {
  const parts: Uint8Array[] = [];
  let length = 0;
  const inflater = new Inflate((part) => {
    parts.push(part);
    length += part.length;
  });
  for (let start = 0; start < data.length; start += SLICE_BYTES) {
    const end = start + SLICE_BYTES;
    inflater.push(data.subarray(start, end), !prefix && end >= data.length);
    if (length > maxBytes) return undefined;
  }
  return joinBytes(parts);
}

/** The same for whole zlib data. Also throws if its checksum, which padding may follow, is wrong. */
export function inflateChecked(data: Uint8Array, maxBytes: number): Uint8Array | undefined {
  const output = inflate(data.subarray(2), maxBytes, false);
  if (!output) return undefined;
  const view = new DataView(data.buffer, data.byteOffset, data.length);
  const checksum = adler32(output);
  for (let at = data.length - 4; at > 0; at--) if (view.getInt32(at) === checksum) return output;
  throw new Error("incorrect data check");
}

const ADLER_MODULUS = 65521;
/** The sums stay below 2³¹ for this many bytes. */
const ADLER_BLOCK_BYTES = 2048;

/** fflate does not verify it. */
function adler32(bytes: Uint8Array): number {
  let low = 1;
  let high = 0;
  for (let at = 0; at < bytes.length;) {
    for (const end = Math.min(bytes.length, at + ADLER_BLOCK_BYTES); at < end; at++) {
      low += bytes[at];
      high += low;
    }
    low %= ADLER_MODULUS;
    high %= ADLER_MODULUS;
  }
  return (high << 16) | low;
}
