/** The tokens that files, content streams and CMaps share (ISO 32000, 7.2 and 7.3). */
import { BYTE_CLASS, HEX_VALUE, NUMERIC, SPACE, spells } from "./bytes.ts";
import { type Cursor, Operands, readOperands } from "./operands.ts";

const LONGEST_WORD_BYTES = 1024;
const lone = new Operands(new Float64Array(1), new Int32Array(1));
const NO_BYTES = new Uint8Array(0);

/** Names recur, so the last one with each hash is kept and handed out again. */
const recentWords: string[] = new Array(4096).fill("");

export class Lexer implements Cursor {
  /** Strings are appended here, unescaped, so that reading one allocates nothing. */
  text: Uint8Array = NO_BYTES;
  textLength = 0;
  /** Roughly the memory, in bytes, of the objects that were made from these tokens. */
  cost = 0;
  readonly bytes: Uint8Array;
  position: number;

  constructor(bytes: Uint8Array, position: number) {
    this.bytes = bytes;
    this.position = position;
  }

  /** Moves past white space and comments, and returns the next byte, or -1 at the end. */
  peek(): number {
    const { bytes } = this;
    let position = this.position;
    for (; position < bytes.length; position++) {
      const byte = bytes[position];
      if (byte === 0x25) {
        while (position + 1 < bytes.length && bytes[position + 1] !== 10 && bytes[position + 1] !== 13) position++;
      } else if (BYTE_CLASS[byte] !== SPACE) {
        this.position = position;
        return byte;
      }
    }
    this.position = position;
    return -1;
  }

  atDigit(): boolean {
    const byte = this.peek();
    return byte >= 0x30 && byte <= 0x39;
  }

  /** Moves past `word` if it comes next. */
  accept(word: string): boolean {
    this.peek();
    if (!spells(this.bytes, this.position, word)) return false;
    this.position += word.length;
    return true;
  }

  readNumber(): number {
    readOperands(this, lone, true);
    const value = lone.numbers[0];
    return (value | 0) === value ? value | 0 : value;
  }

  /** Appends the string that starts at the "(" or "<" here to `text`. */
  readString(): void {
    readOperands(this, lone, true);
  }

  /** The regular characters from here on: a keyword, or a name after its slash. */
  readWord(): string {
    const { bytes, position: start } = this;
    let end = start;
    let hash = 0;
    for (; end < bytes.length && BYTE_CLASS[bytes[end]] <= NUMERIC; end++) hash = (hash * 31 + bytes[end]) & 0xfff;
    this.position = end;
    const recent = recentWords[hash];
    if (recent.length === end - start && spells(bytes, start, recent)) return recent;
    const codes: number[] = [];
    for (let at = start; at < end && codes.length < LONGEST_WORD_BYTES; at++) {
      const escaped =
        bytes[at] === 0x23 && at + 2 < end ? (HEX_VALUE[bytes[at + 1]] << 4) | HEX_VALUE[bytes[at + 2]] : -1;
      codes.push(escaped < 0 ? bytes[at] : escaped);
      if (escaped >= 0) at += 2;
    }
    const word = String.fromCharCode(...codes);
    if (word.length === end - start) recentWords[hash] = word;
    return word;
  }

  readName(): string {
    this.position++;
    return this.readWord();
  }
}
