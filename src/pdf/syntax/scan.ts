/** Finds the objects of a file whose cross-references cannot be trusted, by reading it from start to end. */
import { BYTE_CLASS, findWord, SPACE } from "./bytes.ts";
import { Lexer } from "./lexer.ts";
import { Dict, type Direct, Ref, type Store, type Value } from "./objects.ts";
import { readIndirect, readValue } from "./parser.ts";

export interface FoundObject {
  number: number;
  offset: number;
  holdsObjects: boolean;
}

export interface Scanned {
  /** In file order, so a later one replaces an earlier one of the same number. */
  objects: FoundObject[];
  /** The entries of every trailer and cross-reference stream, the later winning. */
  trailer: Map<string, Value>;
}

export function scanFile(bytes: Uint8Array, file: Store): Scanned {
  const store: Store = {
    limits: file.limits,
    resolve: (value: Value): Direct => (value instanceof Ref ? undefined : value),
    isLost: (): boolean => false,
    spend: (cost: number): void => file.spend(cost),
  };
  const objects: FoundObject[] = [];
  const trailers: [offset: number, dict: Dict][] = [];
  for (let at = findWord(bytes, "obj", 0); at >= 0;) {
    const offset = headerStart(bytes, at);
    const object = offset < 0 ? undefined : readIndirect(bytes, offset, store);
    let next = at + 3;
    if (object) {
      const { number, value, end } = object;
      const dict = value instanceof Dict ? value : undefined;
      objects.push({ number, offset, holdsObjects: dict?.name("Type") === "ObjStm" });
      if (dict?.name("Type") === "XRef") trailers.push([offset, dict]);
      // A stream may hold a whole other PDF. An object that never ends must not hide those after it.
      if (dict?.stored || new Lexer(bytes, end).accept("endobj")) next = end;
    }
    at = findWord(bytes, "obj", next);
  }
  for (let at = findWord(bytes, "trailer", 0); at >= 0;) {
    const lexer = new Lexer(bytes, at + "trailer".length);
    const dict = lexer.peek() === 0x3c && readValue(lexer, store, undefined, 0);
    if (dict instanceof Dict) trailers.push([at, dict]);
    at = findWord(bytes, "trailer", lexer.position);
  }
  trailers.sort((a, b) => a[0] - b[0]);
  return { objects, trailer: new Map(trailers.flatMap(([, dict]) => [...dict.entries])) };
}

/** The start of the two numbers before the "obj" at `keyword`, or -1. */
function headerStart(bytes: Uint8Array, keyword: number): number {
  let at = keyword;
  for (let numbers = 0; numbers < 2; numbers++) {
    while (BYTE_CLASS[bytes[at - 1]] === SPACE) at--;
    const end = at;
    while (bytes[at - 1] >= 0x30 && bytes[at - 1] <= 0x39) at--;
    if (at === end) return -1;
  }
  return at;
}
