/** Splits a content stream into operators and their operands, without allocating (ISO 32000, 7.8.2). */
import { Lexer } from "../syntax/lexer.ts";
import { Dict, type Store } from "../syntax/objects.ts";
import { NO_OPERATOR, Operands, readOperands } from "../syntax/operands.ts";
import { readValue } from "../syntax/parser.ts";

/** Operands are read back from the last. Zeros stand before the first, so a missing one is 0, as in viewers. */
export const FIRST_OPERAND = 6;

/** Far more than the longest real TJ array. */
const MOST_OPERANDS = 1 << 17;

/** An operator has used its operands before any other stream is scanned, so all scanners share these. */
const operands = new Operands(new Float64Array(MOST_OPERANDS), new Int32Array(MOST_OPERANDS));

/** Strings pile up in `lexer.text`, and numbers in `operands`. */
export class Scanner {
  readonly lexer: Lexer;
  readonly operands = operands;
  /** The last name, and the one before it. */
  name = "";
  earlierName = "";
  dict: Dict | undefined = undefined;
  private readonly store: Store;

  constructor(bytes: Uint8Array, store: Store) {
    this.store = store;
    this.lexer = new Lexer(bytes, 0);
  }

  /** Reads up to the next operator and returns its code, or NO_OPERATOR at the end of the stream. */
  next(): number {
    const { lexer, operands } = this;
    lexer.textLength = 0;
    operands.top = FIRST_OPERAND;
    for (;;) {
      const operator = readOperands(lexer, operands, false);
      if (operator !== NO_OPERATOR || lexer.position >= lexer.bytes.length) return operator;
      this.readOther(lexer.bytes[lexer.position]);
    }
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
