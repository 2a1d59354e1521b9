/** The classes of bytes (ISO 32000, 7.2), and searches among them. */

export const REGULAR = 0;
export const NUMERIC = 1;
export const SPACE = 2;
export const DELIMITER = 3;

export const BYTE_CLASS = new Uint8Array(256);
for (const character of "0123456789+-.") BYTE_CLASS[character.charCodeAt(0)] = NUMERIC;
for (const character of "\0\t\n\f\r ") BYTE_CLASS[character.charCodeAt(0)] = SPACE;
for (const character of "()<>[]{}/%") BYTE_CLASS[character.charCodeAt(0)] = DELIMITER;

export const HEX_VALUE = new Int8Array(256).fill(-1);
for (const digit of "0123456789abcdefABCDEF") HEX_VALUE[digit.charCodeAt(0)] = Number.parseInt(digit, 16);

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
