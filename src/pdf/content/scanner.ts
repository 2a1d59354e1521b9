/** Splits a content stream into operators and their operands, without allocating (ISO 32000, 7.8.2). */
import { BYTE_CLASS, Lexer, NUMERIC, REGULAR } from "../syntax/lexer.ts";
import { Dict, type Store } from "../syntax/objects.ts";
import { readValue } from "../syntax/parser.ts";

export const END_OF_STREAM = 0;
const UNKNOWN_OPERATOR = 1;

/** Far more than the longest real TJ array. Past it, the oldest operands are dropped. */
const MOST_OPERANDS = 1 << 20;

/**
 * Brackets are ignored: strings pile up in `lexer.text` and numbers in `numbers`, and `textOffsets` says how much
 * text came before each number, which is all that a TJ array holds.
 */
export class Scanner {
  readonly lexer: Lexer;
  numbers: number[] = [0.5, 0, 0, 0, 0, 0];
  readonly textOffsets: number[] = [0, 0, 0, 0, 0, 0];
  count = 0;
  /** The last name, and the one before it. */
  name = "";
  earlierName = "";
  dict: Dict | undefined = undefined;

  constructor(
    bytes: Uint8Array,
    private readonly store: Store,
  ) {
    this.lexer = new Lexer(bytes, 0);
  }

  /** Reads up to the next operator, and returns its letters packed into a number, the last in the lowest byte. */
  next(): number {
    const { lexer } = this;
    const { bytes } = lexer;
    this.count = lexer.textLength = 0;
    this.name = "";
    this.dict = undefined;
    for (let byte = lexer.peek(); byte >= 0; byte = lexer.peek()) {
      const byteClass = BYTE_CLASS[byte];
      if (byteClass === NUMERIC) {
        if (this.count === MOST_OPERANDS) this.count = 0;
        this.textOffsets[this.count] = lexer.textLength;
        this.numbers[this.count++] = lexer.readNumber();
      } else if (byteClass === REGULAR) {
        const start = lexer.position;
        let end = start + 1;
        let operator = byte;
        for (; end < bytes.length && BYTE_CLASS[bytes[end]] <= NUMERIC; end++) operator = (operator << 8) | bytes[end];
        lexer.position = end;
        return end - start > 3 ? UNKNOWN_OPERATOR : operator;
      } else if (byte === 0x28) lexer.readLiteralString();
      else if (byte === 0x2f) {
        this.earlierName = this.name;
        this.name = lexer.readName();
      } else if (byte !== 0x3c) lexer.position++;
      else if (bytes[lexer.position + 1] !== 0x3c) lexer.readHexString();
      else this.readDict();
    }
    return END_OF_STREAM;
  }

  /** The operand that stands `back` places before the operator, from 1. A missing one is 0, as in viewers. */
  operand(back: number): number {
    return back > this.count ? 0 : this.numbers[this.count - back];
  }

  private readDict(): void {
    const value = readValue(this.lexer, this.store, undefined, 0);
    if (value instanceof Dict) this.dict = value;
  }
}
