import { constants, inflateRawSync, inflateSync } from "node:zlib";

const TYPICAL_RATIO = 8;
const LARGEST_CHUNK_BYTES = 1 << 22;

/**
 * Inflates raw DEFLATE data, or returns undefined if it grows past `maxBytes`.
 * Throws on corrupt data, and on data that stops early unless it is a `prefix`.
 */
export function inflate(data: Uint8Array, maxBytes: number, prefix: boolean): Uint8Array | undefined {
  return inflateWith(inflateRawSync, data, maxBytes, prefix);
}

/** The same for whole zlib data. Also throws if its checksum, which padding may follow, is wrong. */
export function inflateChecked(data: Uint8Array, maxBytes: number): Uint8Array | undefined {
  return inflateWith(inflateSync, data, maxBytes, false);
}

function inflateWith(
  decode: typeof inflateSync,
  data: Uint8Array,
  maxBytes: number,
  prefix: boolean,
): Uint8Array | undefined {
  try {
    const output = decode(data, {
      maxOutputLength: Math.min(Math.max(1, Math.floor(maxBytes)), 2 ** 32 - 1),
      chunkSize: Math.min(data.length * TYPICAL_RATIO + 256, LARGEST_CHUNK_BYTES),
      // Some producers state a smaller window than they use.
      windowBits: constants.Z_MAX_WINDOWBITS,
      finishFlush: prefix ? constants.Z_SYNC_FLUSH : constants.Z_FINISH,
    });
    return new Uint8Array(output.buffer, output.byteOffset, output.length);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ERR_BUFFER_TOO_LARGE") return undefined;
    throw error;
  }
}
