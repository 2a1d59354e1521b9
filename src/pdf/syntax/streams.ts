/** Stream filters (ISO 32000, 7.4). Image codecs are not here: pixels come from the renderer. */
import { inflate } from "#platform/inflate";
import { type Limits, limitError } from "../../model/limits.ts";
import { unlessDamaged } from "../on-demand.ts";
import { decodeAscii85, decodeAsciiHex, decodeLzw, decodeRunLength } from "./filters.ts";
import { asDict, type Dict } from "./objects.ts";
import { undoPredictor } from "./predictor.ts";

export interface Decoded {
  bytes: Uint8Array;
  /** False if the data is damaged, and `bytes` is only what came before the damage. */
  whole: boolean;
}

const FULL_FILTER_NAMES = new Map([
  ["Fl", "FlateDecode"],
  ["LZW", "LZWDecode"],
  ["A85", "ASCII85Decode"],
  ["AHx", "ASCIIHexDecode"],
  ["RL", "RunLengthDecode"],
  ["CCF", "CCITTFaxDecode"],
  ["DCT", "DCTDecode"],
]);

export function filtersOf(stream: Dict): string[] {
  const names = stream.list("Filter").filter((name) => typeof name === "string");
  return names.map((name) => FULL_FILTER_NAMES.get(name) ?? name);
}

export function decodeStream(stream: Dict): Decoded {
  const { stored = new Uint8Array(0), decrypt, store } = stream;
  let bytes = decrypt ? decrypt(stored) : stored;
  let whole = !endsTheFile(stored);
  const filters = filtersOf(stream);
  if (filters.length > store.limits.nesting) throw limitError(store.limits, "nesting");
  const parameters = stream.list("DecodeParms");
  for (let index = 0; index < filters.length && bytes.length; index++) {
    const decoded = applyFilter(filters[index], bytes, asDict(parameters[index]), store.limits);
    bytes = decoded.bytes;
    whole &&= decoded.whole;
  }
  return { bytes, whole };
}

/** A stream with no "endstream" after it was cut short. */
function endsTheFile(stored: Uint8Array): boolean {
  return stored.byteOffset > 0 && stored.byteOffset + stored.length === stored.buffer.byteLength;
}

function applyFilter(filter: string, data: Uint8Array, parameters: Dict | undefined, limits: Limits): Decoded {
  switch (filter) {
    case "FlateDecode": {
      const { bytes, whole } = decodeFlate(data, limits);
      return { bytes: undoPredictor(bytes, parameters), whole };
    }
    case "LZWDecode": {
      const { bytes, whole } = decodeLzw(data, parameters?.number("EarlyChange") ?? 1, limits);
      return { bytes: undoPredictor(bytes, parameters), whole };
    }
    case "ASCII85Decode":
      return { bytes: decodeAscii85(data, limits), whole: true };
    case "ASCIIHexDecode":
      return { bytes: decodeAsciiHex(data), whole: true };
    case "RunLengthDecode":
      return { bytes: decodeRunLength(data, limits), whole: true };
    case "Crypt":
      return { bytes: data, whole: true };
    default:
      return { bytes: new Uint8Array(0), whole: false };
  }
}

const ZLIB_HEADER_BYTES = 2;

/** Like viewers, ignores the zlib checksum, which some producers leave out or get wrong. */
function decodeFlate(data: Uint8Array, limits: Limits): Decoded {
  const inflateUpTo = (end: number, prefix: boolean): Uint8Array | undefined =>
    unlessDamaged(() => {
      const bytes = inflate(data.subarray(ZLIB_HEADER_BYTES, end), limits.decompressedBytes, prefix);
      if (!bytes) throw limitError(limits, "decompressedBytes");
      return bytes;
    });
  const all = inflateUpTo(data.length, false);
  if (all) return { bytes: all, whole: true };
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
