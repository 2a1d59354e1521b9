/** Cross-reference tables and streams (ISO 32000, 7.5.4 to 7.5.8). */
import { bigEndian, findWord, spells } from "./bytes.ts";
import { Lexer } from "./lexer.ts";
import { Dict, type Store } from "./objects.ts";
import { readIndirect, readValue } from "./parser.ts";
import { decodeStream } from "./streams.ts";

/** The highest object number that the standard allows. */
const LAST_OBJECT_NUMBER = 8_388_607;
const FREE = 0.5;

/** Where each object is: at a positive offset in the file, or in the object stream whose number is negated. */
export class Places {
  private places = new Float64Array(256);

  /** 0 for an object that is free or unknown. */
  get(number: number): number {
    const place = this.places[number] ?? 0;
    return place === FREE ? 0 : place;
  }

  /** Whether a cross-reference section lists the object, if only as free. */
  has(number: number): boolean {
    return Boolean(this.places[number]);
  }

  set(number: number, place: number): void {
    if (number > LAST_OBJECT_NUMBER) return;
    if (number >= this.places.length) {
      const larger = new Float64Array(Math.min(Math.ceil(number * 2), LAST_OBJECT_NUMBER + 1));
      larger.set(this.places);
      this.places = larger;
    }
    this.places[number] = place || FREE;
  }

  /** Sections are read newest first, so the first entry for an object stands. */
  add(number: number, place: number): void {
    if (!this.has(number)) this.set(number, place);
  }
}

/** Fills `places` from every section, and returns the trailers merged, or undefined if a section is damaged. */
export function readXref(bytes: Uint8Array, store: Store, places: Places): Dict | undefined {
  let start = bytes.lastIndexOf(0x73);
  while (start > 0 && !spells(bytes, start, "startxref")) start = bytes.lastIndexOf(0x73, start - 1);
  // Objects after the last cross-references are an update that was cut short.
  if (start <= 0 || findWord(bytes, "endobj", start) >= 0) return undefined;
  const lexer = new Lexer(bytes, start + "startxref".length);
  if (!lexer.atDigit()) return undefined;
  const merged = new Dict(store);
  const visited = new Set<number>();
  for (let offset: number | undefined = lexer.readNumber(); offset && !visited.has(offset);) {
    visited.add(offset);
    lexer.position = Math.max(0, Math.floor(offset));
    const trailer: Dict | undefined = lexer.accept("xref")
      ? readTable(lexer, store, places)
      : readXrefStream(bytes, lexer.position, store, places);
    if (!trailer) return undefined;
    store.spend(lexer.position - offset);
    for (const [key, value] of trailer.entries) if (!merged.entries.has(key)) merged.entries.set(key, value);
    offset = trailer.number("Prev");
  }
  return merged.entries.has("Root") ? merged : undefined;
}

function readTable(lexer: Lexer, store: Store, places: Places): Dict | undefined {
  const free: number[] = [];
  while (lexer.atDigit()) {
    const first = lexer.readNumber();
    const count = lexer.atDigit() ? lexer.readNumber() : 0;
    for (let index = 0; index < count; index++) {
      if (!lexer.atDigit()) return undefined;
      const offset = lexer.readNumber();
      if (lexer.atDigit()) lexer.readNumber();
      const state = lexer.peek();
      lexer.position++;
      if (state === 0x6e) places.add(first + index, offset);
      else if (state === 0x66) free.push(first + index);
      else return undefined;
    }
  }
  const trailer = lexer.accept("trailer") && readValue(lexer, store, undefined, 0);
  if (!(trailer instanceof Dict)) return undefined;
  // A hybrid file's table lists as free the objects that its stream holds.
  const hybrid = trailer.number("XRefStm");
  if (hybrid) readXrefStream(lexer.bytes, hybrid, store, places);
  for (const number of free) places.add(number, 0);
  return trailer;
}

function readXrefStream(file: Uint8Array, offset: number, store: Store, places: Places): Dict | undefined {
  const stream = readIndirect(file, offset, store)?.value;
  if (!(stream instanceof Dict) || !stream.stored) return undefined;
  const widths = stream.numbers("W");
  if (widths.length < 3 || !widths.every((width) => Number.isInteger(width) && width >= 0 && width <= 8))
    return undefined;
  const [typeBytes, placeBytes] = widths;
  const entryBytes = typeBytes + placeBytes + widths[2];
  const { bytes, whole } = decodeStream(stream);
  store.spend(bytes.length);
  if (!whole || !placeBytes) return undefined;
  const ranges = stream.entries.has("Index") ? stream.numbers("Index") : [0, stream.number("Size") ?? 0];
  let at = 0;
  for (let range = 0; range + 1 < ranges.length; range += 2) {
    for (let index = 0; index < ranges[range + 1] && at + entryBytes <= bytes.length; index++, at += entryBytes) {
      const type = typeBytes ? bigEndian(bytes, at, at + typeBytes) : 1;
      const place = bigEndian(bytes, at + typeBytes, at + typeBytes + placeBytes);
      places.add(ranges[range] + index, type === 1 ? place : type === 2 ? -place : 0);
    }
  }
  return stream;
}
