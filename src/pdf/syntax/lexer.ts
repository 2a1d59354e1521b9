/** The tokens that files, content streams and CMaps share (ISO 32000, 7.2 and 7.3). */

export const REGULAR = 0;
export const NUMERIC = 1;
export const SPACE = 2;
export const DELIMITER = 3;

export const BYTE_CLASS = new Uint8Array(256);
for (const character of "0123456789+-.") BYTE_CLASS[character.charCodeAt(0)] = NUMERIC;
for (const character of "\0\t\n\f\r ") BYTE_CLASS[character.charCodeAt(0)] = SPACE;
for (const character of "()<>[]{}/%") BYTE_CLASS[character.charCodeAt(0)] = DELIMITER;

const HEX_VALUE = Int8Array.from({ length: 256 }, (_, byte) => {
  const value = Number.parseInt(String.fromCharCode(byte), 16);
  return Number.isNaN(value) ? -1 : value;
});

const ESCAPES = new Map([..."nrtbf"].map((letter, index) => [letter.charCodeAt(0), "\n\r\t\b\f".charCodeAt(index)]));

/** Keeps sums and products of coordinates finite, however many digits a number is given. */
const LARGEST_NUMBER = 2 ** 53;
const LONGEST_WORD_BYTES = 1024;
const oneNumber = new Float64Array(1);
const NO_BYTES = new Uint8Array(0);

/** Names recur, so the last one with each hash is kept and handed out again. */
const recentWords: string[] = new Array(4096).fill("");

export class Lexer {
  /** Strings are appended here, unescaped, so that reading one allocates nothing. */
  text = NO_BYTES;
  textLength = 0;
  /** Roughly the memory, in bytes, of the objects that were made from these tokens. */
  cost = 0;

  constructor(
    readonly bytes: Uint8Array,
    public position: number,
  ) {}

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
    this.readNumberInto(oneNumber, 0);
    const value = oneNumber[0];
    return (value | 0) === value ? value | 0 : value;
  }

  /**
   * Stores the number, because returning a fraction would allocate it.
   * Viewers read a doubled sign as one, and ignore whatever follows a sign or second point inside a number.
   */
  readNumberInto(numbers: Float64Array, index: number): void {
    const { bytes } = this;
    const end = bytes.length;
    let position = this.position;
    let negative = false;
    let value = 0;
    let divisor = 1;
    let byte = bytes[position];
    while (byte === 0x2d || byte === 0x2b) {
      if (byte === 0x2d) negative = true;
      byte = ++position < end ? bytes[position] : 0;
    }
    while (byte >= 0x30 && byte <= 0x39) {
      value = value * 10 + (byte - 0x30);
      byte = ++position < end ? bytes[position] : 0;
    }
    if (byte === 0x2e) {
      byte = ++position < end ? bytes[position] : 0;
      while (byte >= 0x30 && byte <= 0x39) {
        if (divisor < 1e15) {
          value = value * 10 + (byte - 0x30);
          divisor *= 10;
        }
        byte = ++position < end ? bytes[position] : 0;
      }
      value /= divisor;
    }
    while (BYTE_CLASS[byte] === NUMERIC) byte = ++position < end ? bytes[position] : 0;
    this.position = position;
    numbers[index] = value > LARGEST_NUMBER ? 0 : negative ? 0 - value : value;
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

  /** Appends the string that starts at the "(" here to `text`. */
  readLiteralString(): void {
    const { bytes } = this;
    let { text, textLength } = this;
    let position = this.position + 1;
    let depth = 1;
    while (position < bytes.length) {
      let byte = bytes[position++];
      if (byte === 0x28) depth++;
      else if (byte === 0x29 && --depth === 0) break;
      else if (byte === 0x5c) {
        this.position = position;
        byte = this.readEscape();
        position = this.position;
        if (byte < 0) continue;
      }
      if (textLength === text.length) text = this.growText();
      text[textLength++] = byte;
    }
    this.textLength = textLength;
    this.position = position;
  }

  /** Appends the string that starts at the "<" here to `text`. A last digit alone is followed by 0. */
  readHexString(): void {
    const { bytes } = this;
    const values = HEX_VALUE;
    let { text, textLength } = this;
    let position = this.position + 1;
    let half = false;
    while (position < bytes.length) {
      const byte = bytes[position++];
      if (byte === 0x3e) break;
      const digit = values[byte];
      if (digit < 0) continue;
      if (half) text[textLength - 1] |= digit;
      else {
        if (textLength === text.length) text = this.growText();
        text[textLength++] = digit << 4;
      }
      half = !half;
    }
    this.textLength = textLength;
    this.position = position;
  }

  /** The byte that the characters after a backslash stand for, or -1 for a line break, which stands for none. */
  private readEscape(): number {
    const { bytes, position: start } = this;
    let code = 0;
    while (this.position < start + 3 && (bytes[this.position] & 0xf8) === 0x30)
      code = code * 8 + (bytes[this.position++] & 7);
    if (this.position > start) return code;
    const byte = bytes[this.position++] ?? 10;
    if (byte === 13 && bytes[this.position] === 10) this.position++;
    return byte === 10 || byte === 13 ? -1 : (ESCAPES.get(byte) ?? byte);
  }

  private growText(): Uint8Array<ArrayBuffer> {
    const larger = new Uint8Array(Math.min(Math.max(64, this.text.length * 8), this.bytes.length + 1));
    larger.set(this.text);
    this.text = larger;
    return larger;
  }
}

export function spells(bytes: Uint8Array, position: number, word: string): boolean {
  if (position + word.length > bytes.length) return false;
  for (let index = 0; index < word.length; index++) {
    if (bytes[position + index] !== word.charCodeAt(index)) return false;
  }
  return true;
}

/** Where `word` next occurs, or -1. */
export function findWord(bytes: Uint8Array, word: string, from: number): number {
  const first = word.charCodeAt(0);
  let at = bytes.indexOf(first, from);
  while (at >= 0 && !spells(bytes, at, word)) at = bytes.indexOf(first, at + 1);
  return at;
}

const MOST_PADDING_BYTES = 32;

/** Past the few spaces and line ends that may follow data of a stated length. */
export function afterPadding(bytes: Uint8Array, start: number): number {
  let at = start;
  while (at < start + MOST_PADDING_BYTES && BYTE_CLASS[bytes[at]] === SPACE) at++;
  return at;
}

export function bigEndian(bytes: Uint8Array, start: number, end: number): number {
  let value = 0;
  for (let at = start; at < end; at++) value = value * 256 + bytes[at];
  return value;
}
