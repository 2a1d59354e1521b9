/** Splits a content stream into operators and their operands, without allocating (ISO 32000, 7.8.2). */
import { BYTE_CLASS, Lexer, NUMERIC, REGULAR, SPACE } from "../syntax/lexer.ts";
import { Dict, type Store } from "../syntax/objects.ts";
import { readValue } from "../syntax/parser.ts";

export const END_OF_STREAM = 0;
const UNKNOWN_OPERATOR = 1;

/** Operands are read back from the last. Zeros stand before the first, so a missing one is 0, as in viewers. */
export const FIRST_OPERAND = 6;

/** Far more than the longest real TJ array. */
const MOST_OPERANDS = 1 << 17;

/** An operator has used its operands before any other stream is scanned, so all scanners share these. */
const numbers = new Float64Array(MOST_OPERANDS);
const textOffsets = new Int32Array(MOST_OPERANDS);

/** An operator's letters as one number, the last in the lowest byte. */
export const packed = (name: string): number =>
  [...name].reduce((code, letter) => (code << 8) | letter.charCodeAt(0), 0);

/**
 * Brackets are ignored: strings pile up in `lexer.text` and numbers in `numbers`, and `textOffsets` says how much
 * text came before each number, which is all that a TJ array holds.
 */
export class Scanner {
  readonly lexer: Lexer;
  readonly numbers = numbers;
  readonly textOffsets = textOffsets;
  /** The index after the last number. */
  top = FIRST_OPERAND;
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

  /** Reads up to the next operator, and returns it `packed`. */
  next(): number {
    const { lexer, numbers, textOffsets } = this;
    const { bytes } = lexer;
    const { length } = bytes;
    const classes = BYTE_CLASS;
    let at = lexer.position;
    let top = FIRST_OPERAND;
    let operator = END_OF_STREAM;
    lexer.textLength = 0;
    while (at < length) {
      const byte = bytes[at];
      const byteClass = classes[byte];
      if (byteClass === SPACE || byte === 0x5b || byte === 0x5d) at++;
      else if (byteClass === REGULAR) {
        const start = at;
        for (; at < length && classes[bytes[at]] <= NUMERIC; at++) operator = ((operator << 8) | bytes[at]) & 0xffffff;
        if (at - start > 3) operator = UNKNOWN_OPERATOR;
        break;
      } else {
        lexer.position = at;
        if (byteClass === NUMERIC) {
          textOffsets[top] = lexer.textLength;
          lexer.readNumberInto(numbers, top);
          if (top + 1 < MOST_OPERANDS) top++;
        } else if (byte === 0x28) lexer.readLiteralString();
        else if (byte === 0x3c && bytes[at + 1] !== 0x3c) lexer.readHexString();
        else this.readOther(byte);
        at = lexer.position;
      }
    }
    lexer.position = at;
    this.top = top;
    return operator;
  }

  private readOther(opener: number): void {
    const { lexer } = this;
    if (opener === 0x25) lexer.peek();
    else {
      const value = opener === 0x2f ? lexer.readName() : readValue(lexer, this.store, undefined, 0);
      this.dict = value instanceof Dict ? value : undefined;
      this.earlierName = this.name;
      this.name = typeof value === "string" ? value : "";
    }
  }
}
