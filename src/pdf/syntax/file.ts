import { checkLimit, type Limits, limitError } from "../../model/limits.ts";
import { Lexer } from "./lexer.ts";
import { asDict, Dict, type Direct, Ref, type Store, type Value } from "./objects.ts";
import { type Cipher, readIndirect, readValue } from "./parser.ts";
import { scanFile } from "./scan.ts";
import { keptBytes } from "./streams.ts";
import { Places, readXref } from "./xref.ts";

interface ObjectStream {
  lexer: Lexer;
  offsets: Map<number, number>;
}

/** Compression and parsing together make the objects of a heavily tagged file about 50 times its size. */
const COST_PER_FILE_BYTE = 100;
const INDEX_COST_IN_BYTES = 48;

/** The objects of a file, each parsed when it is first asked for. */
export class PdfFile implements Store {
  trailer: Dict;
  /** The number of every object, in file order, once the cross-references have been rebuilt. */
  rebuilt: number[] | undefined;
  private places = new Places();
  private scanned: Map<number, number> | undefined;
  private cipher: Cipher | undefined;
  private objects = new Map<number, Direct>();
  private readonly objectStreams = new Map<number, ObjectStream>();
  private spent = 0;
  private loading = new Set<number>();
  private ready = false;
  private readonly bytes: Uint8Array;
  readonly limits: Limits;

  constructor(bytes: Uint8Array, limits: Limits) {
    this.bytes = bytes;
    this.limits = limits;
    const trailer = readXref(bytes, this, this.places);
    this.trailer = trailer ?? new Dict(this);
    this.forget();
    this.ready = true;
    if (!trailer) this.rebuild();
  }

  resolve(value: Value): Direct {
    return value instanceof Ref ? (this.objects.get(value.number) ?? this.load(value.number)) : value;
  }

  isLost(value: Value): boolean {
    return value instanceof Ref && this.rebuilt !== undefined && !this.places.get(value.number);
  }

  spend(bytes: number): void {
    this.spent += bytes;
    if (this.spent > this.limits.decompressedBytes + COST_PER_FILE_BYTE * this.bytes.length) {
      throw limitError(this.limits, "decompressedBytes");
    }
  }

  unlock(cipher: Cipher): void {
    this.cipher = cipher;
    this.forget();
    if (this.rebuilt) this.rebuild();
  }

  /** Replaces the cross-references by what a scan of the file finds. */
  rebuild(): void {
    const { objects, trailer } = scanFile(this.bytes, this);
    // What was read already stays, because fonts and layers are told apart by their identity.
    const known = new Map([...this.objects].filter(([, value]) => value !== undefined));
    const { loading } = this;
    this.loading = new Set();
    const numbers = new Set<number>();
    this.rebuilt = [];
    this.trailer = new Dict(this, new Map([...this.trailer.entries, ...trailer]));
    this.places = new Places();
    this.forget();
    for (const { number, offset } of objects) this.places.set(number, offset);
    for (const { number, offset, holdsObjects } of objects) {
      this.places.set(number, offset);
      numbers.add(number);
      if (!holdsObjects) continue;
      for (const inner of this.objectStream(number).offsets.keys()) {
        if (inner !== number) this.places.set(inner, -number);
        numbers.add(inner);
      }
    }
    this.objects = known;
    this.loading = loading;
    this.rebuilt = [...numbers];
  }

  private forget(): void {
    this.objects.clear();
    this.objectStreams.clear();
  }

  private load(number: number): Direct {
    const place = this.places.has(number) ? this.places.get(number) : this.unlistedPlace(number);
    if (!place || this.loading.has(number) || this.objects.has(number)) return undefined;
    checkLimit(this.limits, "nesting", this.loading.size);
    this.loading.add(number);
    let found: { value: Direct } | undefined;
    try {
      found = place > 0 ? this.readAt(number, place) : this.readPacked(number, -place);
    } finally {
      this.loading.delete(number);
    }
    if (!found && this.ready && !this.rebuilt) {
      this.rebuild();
      return this.load(number);
    }
    this.objects.set(number, found?.value);
    return found?.value;
  }

  /** Some producers leave objects out of cross-references that are otherwise right. */
  private unlistedPlace(number: number): number | undefined {
    if (!this.ready || this.rebuilt) return undefined;
    this.scanned ??= new Map(scanFile(this.bytes, this).objects.map((found) => [found.number, found.offset]));
    return this.scanned.get(number);
  }

  private readAt(number: number, offset: number): { value: Direct } | undefined {
    const object = readIndirect(this.bytes, Math.floor(offset), this, this.cipher);
    return object?.number === number ? object : undefined;
  }

  private readPacked(number: number, container: number): { value: Direct } | undefined {
    const { lexer, offsets } = this.objectStream(container);
    const offset = offsets.get(number);
    if (offset === undefined) return undefined;
    lexer.position = offset;
    lexer.cost = 0;
    const value = readValue(lexer, this, undefined, 0);
    this.spend(lexer.cost + lexer.position - offset);
    return { value: this.resolve(value) };
  }

  private objectStream(number: number): ObjectStream {
    const known = this.objectStreams.get(number);
    if (known) return known;
    const stream = asDict(this.resolve(new Ref(number))) ?? new Dict(this);
    const lexer = new Lexer(keptBytes(stream), 0);
    const first = Math.max(0, stream.number("First") ?? 0);
    const offsets = new Map<number, number>();
    for (let left = stream.number("N") ?? 0; left > 0 && lexer.atDigit(); left--) {
      const inner = lexer.readNumber();
      this.spend(INDEX_COST_IN_BYTES);
      if (lexer.atDigit()) offsets.set(inner, Math.floor(first + lexer.readNumber()));
    }
    const opened = { lexer, offsets };
    this.objectStreams.set(number, opened);
    return opened;
  }
}
