/** Numbers, strings and operators (ISO 32000, 7.3.3, 7.3.4 and 7.8.2): nine tenths of the bytes of any page. */
import { BYTE_CLASS, HEX_VALUE, NUMERIC, REGULAR, SPACE } from "./bytes.ts";

export interface Cursor {
  readonly bytes: Uint8Array;
  position: number;
  /** Strings are appended here, unescaped, so that reading one allocates nothing. */
  text: Uint8Array;
  textLength: number;
}

/** Each number comes with the length of the text before it, which is all that a TJ array holds. */
export class Operands {
  /** The index after the last number. */
  top = 0;
  readonly numbers: Float64Array;
  readonly textOffsets: Int32Array;

  constructor(numbers: Float64Array, textOffsets: Int32Array) {
    this.numbers = numbers;
    this.textOffsets = textOffsets;
  }
}

export const NO_OPERATOR = 0;
const UNKNOWN_OPERATOR = 1;
export const OPERATOR_CODES = 1 << 21;

/** An operator's letters as one number, seven bits to each. */
export const codeOfOperator = (name: string): number =>
  [...name].reduce((code, letter) => (code << 7) | letter.charCodeAt(0), 0);

/** Keeps sums and products of coordinates finite, however many digits a number is given. */
const LARGEST_NUMBER = 2 ** 53;

const ESCAPED = Uint8Array.from({ length: 256 }, (_, byte) => byte);
for (const [letter, meant] of ["n\n", "r\r", "t\t", "b\b", "f\f"]) ESCAPED[letter.charCodeAt(0)] = meant.charCodeAt(0);

/**
 * Reads numbers and strings, passing over brackets, and returns the code of the operator that ends them.
 * It stops without one at any other token.
 * This is one loop, for a call inside it would make V8 check every array again for every byte.
 */
export function readOperands(cursor: Cursor, operands: Operands, onlyOne: boolean): number {
  const { bytes, text } = cursor;
  const { numbers, textOffsets } = operands;
  const classes = BYTE_CLASS;
  const hexValues = HEX_VALUE;
  const escaped = ESCAPED;
  // Without `| 0`, V8 keeps these tagged, and untags them for each byte.
  const end = bytes.length | 0;
  const room = text.length | 0;
  let at = cursor.position | 0;
  let length = cursor.textLength | 0;
  let top = operands.top | 0;
  let operator = NO_OPERATOR;
  while (at < end) {
    let byte = bytes[at];
    const byteClass = classes[byte];
    if (byteClass === SPACE || byte === 0x5b || byte === 0x5d) {
      at++;
      continue;
    }
    if (byteClass === NUMERIC) {
      // Viewers read a doubled sign as one, and ignore whatever follows a sign or second point inside a number.
      let negative = false;
      let value = 0;
      for (; byte === 0x2d || byte === 0x2b; byte = ++at < end ? bytes[at] : 0) negative ||= byte === 0x2d;
      for (; byte >= 0x30 && byte <= 0x39; byte = ++at < end ? bytes[at] : 0) value = value * 10 + (byte - 0x30);
      if (byte === 0x2e) {
        let divisor = 1;
        byte = ++at < end ? bytes[at] : 0;
        for (; byte >= 0x30 && byte <= 0x39 && divisor < 1e15; byte = ++at < end ? bytes[at] : 0) {
          value = value * 10 + (byte - 0x30);
          divisor *= 10;
        }
        value /= divisor;
      }
      while (classes[byte] === NUMERIC) byte = ++at < end ? bytes[at] : 0;
      textOffsets[top] = length;
      numbers[top] = value > LARGEST_NUMBER ? 0 : negative ? 0 - value : value;
      if (top + 1 < numbers.length) top++;
    } else if (byteClass === REGULAR) {
      const start = at;
      for (; classes[byte] <= NUMERIC; byte = ++at < end ? bytes[at] : 0)
        operator = (operator << 7) | Math.min(byte, 0x7f);
      if (at - start > 3) operator = UNKNOWN_OPERATOR;
      break;
    } else if (byte === 0x28) {
      at++;
      for (let depth = 1; at < end;) {
        byte = bytes[at++];
        if (byte === 0x28) depth++;
        else if (byte === 0x29 && --depth === 0) break;
        else if (byte === 0x5c) {
          const start = at;
          for (byte = 0; at < start + 3 && (bytes[at] & 0xf8) === 0x30; at++) byte = byte * 8 + (bytes[at] & 7);
          if (at === start) {
            byte = at < end ? bytes[at++] : 10;
            // An escaped line break stands for nothing.
            if (byte === 13 && bytes[at] === 10) at++;
            if (byte === 13 || byte === 10) continue;
            byte = escaped[byte];
          }
        }
        if (length < room) text[length] = byte;
        length++;
      }
    } else if (byte === 0x3c && bytes[at + 1] !== 0x3c) {
      let high = -1;
      for (at++; at < end;) {
        byte = bytes[at++];
        if (byte === 0x3e) break;
        const digit = hexValues[byte];
        if (digit < 0) continue;
        // A last digit alone is followed by 0.
        if (high < 0) length++;
        if (length <= room) text[length - 1] = high < 0 ? digit << 4 : (high << 4) | digit;
        high = high < 0 ? digit : -1;
      }
    } else break;
    if (onlyOne) break;
  }
  if (length > room) return readWithRoom(cursor, operands, onlyOne, length);
  cursor.position = at;
  cursor.textLength = length;
  operands.top = top;
  return operator;
}

function readWithRoom(cursor: Cursor, operands: Operands, onlyOne: boolean, length: number): number {
  const larger = new Uint8Array(Math.max(length, Math.min(2 * length + 64, cursor.bytes.length)));
  larger.set(cursor.text);
  cursor.text = larger;
  return readOperands(cursor, operands, onlyOne);
}
