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
