/** The objects of a PDF file (ISO 32000, 7.3). A name is a string, a string is its bytes, and null is undefined. */
import type { Matrix } from "../../geometry/matrix.ts";
import type { Rect } from "../../geometry/rect.ts";
import type { Limits } from "../../model/limits.ts";
import { decodeText } from "./text.ts";

export type Direct = undefined | boolean | number | string | Uint8Array | Value[] | Dict;
export type Value = Direct | Ref;

export class Ref {
  readonly number: number;

  constructor(number: number) {
    this.number = number;
  }
}

/** Where indirect objects come from. */
export interface Store {
  readonly limits: Limits;
  resolve(value: Value): Direct;
  /** Whether `value` refers to an object that damage has destroyed, as opposed to one that is null or free. */
  isLost(value: Value): boolean;
  /** Counts memory that is kept, or work that is repeated, against what a file of this size may need. */
  spend(bytes: number): void;
}

export const ITEM_COST_IN_BYTES = 16;
/** Reading a longer array or string is counted, for a file can have one long object read any number of times. */
const FREE_LENGTH = 256;

export const asDict = (value: Direct): Dict | undefined => (value instanceof Dict ? value : undefined);
export const asNumber = (value: Direct): number => (typeof value === "number" ? value : 0);

/** Its getters follow references, and give undefined for an entry of another type. */
export class Dict {
  /** The bytes of its stream as they are stored, if it has one. */
  stored: Uint8Array | undefined = undefined;
  /** The file ends inside its stream. */
  cutShort = false;
  decrypt: ((stored: Uint8Array) => Uint8Array) | undefined = undefined;
  readonly store: Store;
  readonly entries: Map<string, Value>;

  constructor(store: Store, entries: Map<string, Value> = new Map()) {
    this.store = store;
    this.entries = entries;
  }

  get(key: string): Direct {
    return this.store.resolve(this.entries.get(key));
  }

  number(key: string): number | undefined {
    const value = this.get(key);
    return typeof value === "number" ? value : undefined;
  }

  name(key: string): string | undefined {
    const value = this.get(key);
    return typeof value === "string" ? value : undefined;
  }

  bytes(key: string): Uint8Array | undefined {
    const value = this.get(key);
    return value instanceof Uint8Array ? value : undefined;
  }

  text(key: string): string | undefined {
    const bytes = this.bytes(key);
    if (bytes && bytes.length > FREE_LENGTH) this.store.spend(bytes.length * ITEM_COST_IN_BYTES);
    return bytes && decodeText(bytes);
  }

  dict(key: string): Dict | undefined {
    return asDict(this.get(key));
  }

  stream(key: string): Dict | undefined {
    const dict = this.dict(key);
    return dict?.stored ? dict : undefined;
  }

  /** The items of an array, unresolved. A lone object counts as an array of one. */
  items(key: string): Value[] {
    const value = this.get(key);
    if (Array.isArray(value)) return value;
    return value === undefined ? [] : [this.entries.get(key)];
  }

  /** The same items, resolved. */
  list(key: string): Direct[] {
    const items = this.items(key);
    if (items.length > FREE_LENGTH) this.store.spend(items.length * ITEM_COST_IN_BYTES);
    return items.map((item) => this.store.resolve(item));
  }

  numbers(key: string): number[] {
    return this.list(key).map(asNumber);
  }

  matrix(key: string): Matrix | undefined {
    const n = this.numbers(key);
    return n.length === 6 ? [n[0], n[1], n[2], n[3], n[4], n[5]] : undefined;
  }

  /** A rectangle in its own space, where `top` is the smaller y. */
  rect(key: string): Rect | undefined {
    const n = this.numbers(key);
    if (n.length < 4) return undefined;
    return {
      left: Math.min(n[0], n[2]),
      top: Math.min(n[1], n[3]),
      right: Math.max(n[0], n[2]),
      bottom: Math.max(n[1], n[3]),
    };
  }

  /** This dictionary or the nearest Parent that has `key`, as pages and form fields inherit. */
  holderOf(key: string): Dict {
    let holder: Dict | undefined = this;
    for (let depth = 0; holder && depth <= this.store.limits.nesting; depth++) {
      if (holder.entries.has(key)) return holder;
      holder = holder.dict("Parent");
    }
    return this;
  }
}

/** Remembers what `make` first gives for each dictionary, even undefined, for as long as its file is open. */
export function oncePerDict<T, Context extends unknown[] = []>(
  make: (dict: Dict, ...context: Context) => T,
): (dict: Dict, ...context: Context) => T {
  const made = new WeakMap<Dict, T>();
  return (dict: Dict, ...context: Context): T => {
    const known = made.get(dict);
    if (known !== undefined || made.has(dict)) return known as T;
    const result = make(dict, ...context);
    made.set(dict, result);
    return result;
  };
}
