/** The character set and encoding of a Compact Font Format font (Adobe technical note 5176). */
import { bigEndian } from "../../syntax/bytes.ts";
import { searchableText } from "../../syntax/text.ts";
import { encodingNamed } from "../standard.ts";
import type { Program } from "./program.ts";

const CHARSET = 15;
const ENCODING = 16;
const CHAR_STRINGS = 17;
const CID_SYSTEM = 0xc1e;
const LAST_PREDEFINED_CHARSET = 2;
const LONGEST_NAME_BYTES = 127;

interface Index {
  item(number: number): Uint8Array;
  end: number;
}

export function readCff(bytes: Uint8Array): Program {
  const topDicts = readIndex(bytes, readIndex(bytes, bytes[2]).end);
  const strings = readIndex(bytes, topDicts.end);
  const top = readDict(topDicts.item(0));
  if (top.has(CID_SYSTEM)) return {};
  const standard = encodingNamed("CffStrings") ?? [];
  const nameOfId = (id: number | undefined): string | undefined =>
    id
      ? (standard[id] ?? searchableText(strings.item(id - standard.length).subarray(0, LONGEST_NAME_BYTES)))
      : undefined;
  const charStrings = top.get(CHAR_STRINGS) ?? 0;
  const ids = readCharset(bytes, top.get(CHARSET) ?? 0, bigEndian(bytes, charStrings, charStrings + 2));
  const offset = top.get(ENCODING) ?? 0;
  const predefined = encodingNamed(["StandardEncoding", "ExpertEncoding"][offset] ?? "");
  const encoding = predefined ? [] : readEncoding(bytes, offset, ids);
  return {
    nameOfCode: (code: number): string | undefined => predefined?.[code] ?? nameOfId(encoding[code]),
    nameOfGlyph: (index: number): string | undefined => nameOfId(ids[index]),
  };
}

function readIndex(bytes: Uint8Array, start: number): Index {
  const count = bigEndian(bytes, start, start + 2);
  const size = bytes[start + 2];
  const offsets = start + 3;
  const place = (number: number): number =>
    offsets + (count + 1) * size - 1 + bigEndian(bytes, offsets + number * size, offsets + (number + 1) * size);
  return {
    item: (number: number): Uint8Array =>
      number < count ? bytes.subarray(place(number), place(number + 1)) : new Uint8Array(0),
    end: count ? place(count) : start + 2,
  };
}

/** The last operand of each operator. Only offsets are wanted, so signs and real numbers are passed over. */
function readDict(bytes: Uint8Array): Map<number, number> {
  const entries = new Map<number, number>();
  let operand = 0;
  for (let at = 0; at < bytes.length;) {
    const byte = bytes[at++];
    if (byte <= 21) entries.set(byte === 12 ? 0xc00 | bytes[at++] : byte, operand);
    else if (byte === 28 || byte === 29) {
      const start = at;
      at += byte === 28 ? 2 : 4;
      operand = bigEndian(bytes, start, at);
    } else if (byte === 30) while (at < bytes.length && (bytes[at++] & 15) !== 15);
    else operand = byte < 247 ? byte - 139 : (byte - 247) * 256 + bytes[at++] + 108;
  }
  return entries;
}

/** The string id of each glyph. */
function readCharset(bytes: Uint8Array, offset: number, glyphCount: number): number[] {
  if (offset <= LAST_PREDEFINED_CHARSET) return Array.from({ length: offset ? 0 : glyphCount }, (_, index) => index);
  const ids = [0];
  // The format is also how many bytes the length of a range takes.
  const format = bytes[offset];
  for (let at = offset + 1; ids.length < glyphCount && at < bytes.length && format <= 2; at += 2 + format) {
    const first = bigEndian(bytes, at, at + 2);
    const more = bigEndian(bytes, at + 2, at + 2 + format);
    for (let step = 0; step <= more; step++) ids.push(first + step);
  }
  return ids;
}

/** The string id of each code. */
function readEncoding(bytes: Uint8Array, offset: number, ids: number[]): number[] {
  const encoding: number[] = [];
  const inRanges = (bytes[offset] & 0x7f) === 1;
  let at = offset + 2;
  let glyph = 1;
  for (let left = bytes[offset + 1]; left > 0; left--) {
    const first = bytes[at++];
    const more = inRanges ? bytes[at++] : 0;
    for (let step = 0; step <= more; step++) encoding[first + step] = ids[glyph++];
  }
  const supplements = bytes[offset] & 0x80 ? bytes[at++] : 0;
  for (let left = supplements; left > 0; left--, at += 3) encoding[bytes[at]] = bigEndian(bytes, at + 1, at + 3);
  return encoding;
}
