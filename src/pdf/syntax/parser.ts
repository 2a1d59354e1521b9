import { limitError } from "../../model/limits.ts";
import { afterPadding, BYTE_CLASS, DELIMITER, findWord, NUMERIC, spells } from "./bytes.ts";
import { Lexer } from "./lexer.ts";
import { Dict, type Direct, ITEM_COST_IN_BYTES, Ref, type Store, type Value } from "./objects.ts";

/** Deciphers the strings and the stream of one indirect object. */
export interface ObjectCipher {
  string(bytes: Uint8Array): Uint8Array;
  stream(dict: Dict, bytes: Uint8Array): Uint8Array;
}

export type Cipher = (number: number, generation: number) => ObjectCipher;

export interface IndirectObject {
  number: number;
  value: Direct;
  /** Where reading stopped: after the value, or after its stream. */
  end: number;
}

const OBJECT_COST_IN_BYTES = 192;

/** Reads the next object. Anything that is none is passed over and gives undefined. */
export function readValue(lexer: Lexer, store: Store, cipher: ObjectCipher | undefined, depth: number): Value {
  const byte = lexer.peek();
  if (byte < 0) return undefined;
  lexer.cost += byte === 0x3c || byte === 0x28 || byte === 0x5b ? OBJECT_COST_IN_BYTES : ITEM_COST_IN_BYTES;
  if (lexer.cost > store.limits.decompressedBytes) throw limitError(store.limits, "decompressedBytes");
  if (byte === 0x2f) return lexer.readName();
  if (BYTE_CLASS[byte] === NUMERIC) return readNumberOrRef(lexer);
  if (depth > store.limits.nesting) throw limitError(store.limits, "nesting");
  if (byte === 0x5b) return readArray(lexer, store, cipher, depth + 1);
  if (byte === 0x3c && lexer.bytes[lexer.position + 1] === 0x3c) return readDict(lexer, store, cipher, depth + 1);
  if (byte === 0x3c || byte === 0x28) return readString(lexer, cipher);
  if (BYTE_CLASS[byte] === DELIMITER) {
    lexer.position++;
    return undefined;
  }
  const word = lexer.readWord();
  return word === "true" ? true : word === "false" ? false : undefined;
}

function readNumberOrRef(lexer: Lexer): number | Ref {
  const number = lexer.readNumber();
  const { bytes } = lexer;
  if (!lexer.atDigit()) return number;
  const next = lexer.position;
  while (BYTE_CLASS[bytes[lexer.position]] === NUMERIC) lexer.position++;
  if (lexer.peek() === 0x52) {
    lexer.position++;
    return new Ref(number);
  }
  lexer.position = next;
  return number;
}

function readString(lexer: Lexer, cipher: ObjectCipher | undefined): Uint8Array {
  const start = lexer.textLength;
  lexer.readString();
  const bytes = lexer.text.slice(start, lexer.textLength);
  lexer.textLength = start;
  return cipher ? cipher.string(bytes) : bytes;
}

/** An array or dictionary that lacks its closing bracket ends with its object. */
function atObjectEnd({ bytes, position }: Lexer, byte: number): boolean {
  if (byte === 0x65) return spells(bytes, position, "endobj");
  return byte < 0 || (byte === 0x73 && spells(bytes, position, "stream"));
}

function readArray(lexer: Lexer, store: Store, cipher: ObjectCipher | undefined, depth: number): Value[] {
  const items: Value[] = [];
  lexer.position++;
  for (let byte = lexer.peek(); byte !== 0x3e && !atObjectEnd(lexer, byte); byte = lexer.peek()) {
    if (byte === 0x5d) {
      lexer.position++;
      break;
    }
    items.push(readValue(lexer, store, cipher, depth));
  }
  return items;
}

function readDict(lexer: Lexer, store: Store, cipher: ObjectCipher | undefined, depth: number): Dict {
  const entries = new Map<string, Value>();
  lexer.position += 2;
  for (let byte = lexer.peek(); !atObjectEnd(lexer, byte); byte = lexer.peek()) {
    if (byte === 0x2f) {
      const key = lexer.readName();
      const value = lexer.peek() === 0x3e ? undefined : readValue(lexer, store, cipher, depth);
      if (value !== undefined) entries.set(key, value);
    } else if (byte === 0x3e && lexer.accept(">>")) break;
    else readValue(lexer, store, cipher, depth);
  }
  return new Dict(store, entries);
}

/** The object whose "N G obj" header stands at `offset`, if one does. */
export function readIndirect(
  bytes: Uint8Array,
  offset: number,
  store: Store,
  cipher?: Cipher,
): IndirectObject | undefined {
  const lexer = new Lexer(bytes, offset);
  if (!lexer.atDigit()) return undefined;
  const number = lexer.readNumber();
  if (!lexer.atDigit()) return undefined;
  const generation = lexer.readNumber();
  if (!lexer.accept("obj")) return undefined;
  const objectCipher = cipher?.(number, generation);
  const value = readValue(lexer, store, objectCipher, 0);
  if (value instanceof Dict && lexer.accept("stream")) {
    value.stored = readStream(lexer, value.number("Length") ?? -1);
    value.cutShort = lexer.position === bytes.length;
    if (objectCipher) value.decrypt = (stored: Uint8Array): Uint8Array => objectCipher.stream(value, stored);
  }
  store.spend(lexer.cost + lexer.position - offset);
  return { number, value: store.resolve(value), end: lexer.position };
}

const endsStream = (bytes: Uint8Array, at: number): boolean =>
  spells(bytes, at, "endstream") || spells(bytes, at, "endobj");

/** Trusts the stated length only if "endstream" follows it. */
function readStream(lexer: Lexer, length: number): Uint8Array {
  const { bytes } = lexer;
  let start = lexer.position;
  let lineEnd = start;
  while (bytes[lineEnd] === 0x20) lineEnd++;
  if (bytes[lineEnd] === 13) start = ++lineEnd;
  if (bytes[lineEnd] === 10) start = lineEnd + 1;
  if (Number.isInteger(length) && length >= 0) {
    lexer.position = afterPadding(bytes, start + length);
    if (endsStream(bytes, lexer.position)) return bytes.subarray(start, start + length);
  }
  let end = findWord(bytes, "end", start);
  while (end >= 0 && !endsStream(bytes, end)) {
    end = findWord(bytes, "end", end + 3);
  }
  lexer.position = end < 0 ? bytes.length : end;
  if (end < 0) return bytes.subarray(start);
  if (bytes[end - 1] === 10) end--;
  if (bytes[end - 1] === 13) end--;
  return bytes.subarray(start, Math.max(start, end));
}
