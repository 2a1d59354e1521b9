/** Stream filters (ISO 32000, 7.4). Image codecs are not here: pixels come from the renderer. */
import { type Limits, limitError } from "../../model/limits.ts";
import { decodeAscii85, decodeAsciiHex, decodeLzw, decodeRunLength } from "./filters.ts";
import { decodeFlate } from "./flate.ts";
import { asDict, type Dict, oncePerDict } from "./objects.ts";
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

export function decodeStream(stream: Dict, filters: string[] = filtersOf(stream)): Decoded {
  const { stored = new Uint8Array(0), decrypt, store } = stream;
  let bytes = decrypt ? decrypt(stored) : stored;
  let whole = !stream.cutShort;
  if (filters.length > store.limits.nesting) throw limitError(store.limits, "nesting");
  const parameters = stream.list("DecodeParms");
  for (let index = 0; index < filters.length && bytes.length; index++) {
    const decoded = applyFilter(filters[index], bytes, asDict(parameters[index]), store.limits);
    bytes = decoded.bytes;
    whole &&= decoded.whole;
  }
  return { bytes, whole };
}

/** The data of a stream that is read more than once, and so is kept while the file is open. */
export const keptBytes = oncePerDict((stream: Dict): Uint8Array => {
  const { bytes } = decodeStream(stream);
  stream.store.spend(bytes.length);
  return bytes;
});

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
