/** The byte filters that need no library (ISO 32000, 7.4.2 to 7.4.5). */
import { checkLimit, type Limits } from "../../model/limits.ts";
import { joinBytes } from "../../platform/join-bytes.ts";
import { Lexer } from "./lexer.ts";
import type { Decoded } from "./streams.ts";

class Output {
  bytes = new Uint8Array(1024);
  length = 0;
  private readonly limits: Limits;

  constructor(limits: Limits) {
    this.limits = limits;
  }

  /** Makes room for `count` more bytes, and returns where they go. */
  claim(count: number): number {
    const start = this.length;
    this.length += count;
    checkLimit(this.limits, "decompressedBytes", this.length);
    if (this.length > this.bytes.length) {
      const larger = new Uint8Array(Math.min(this.length * 2, this.limits.decompressedBytes));
      larger.set(this.bytes);
      this.bytes = larger;
    }
    return start;
  }

  finish(): Uint8Array {
    return this.bytes.subarray(0, this.length);
  }
}

const HEX_STRING_START = Uint8Array.of(0x3c, 0x20);

export function decodeAsciiHex(data: Uint8Array): Uint8Array {
  const lexer = new Lexer(joinBytes([HEX_STRING_START, data]), 0);
  lexer.readString();
  return lexer.text.subarray(0, lexer.textLength);
}

export function decodeAscii85(data: Uint8Array, limits: Limits): Uint8Array {
  const output = new Output(limits);
  let group = 0;
  let digits = 0;
  const flush = (count: number): void => {
    const at = output.claim(count);
    for (let index = 0; index < count; index++) output.bytes[at + index] = group >>> (24 - 8 * index);
    group = digits = 0;
  };
  for (let at = data[0] === 0x3c && data[1] === 0x7e ? 2 : 0; at < data.length && data[at] !== 0x7e; at++) {
    const byte = data[at];
    if (byte === 0x7a) flush(4);
    else if (byte >= 0x21 && byte <= 0x75) {
      group = group * 85 + byte - 0x21;
      if (++digits === 5) flush(4);
    }
  }
  if (digits > 1) {
    for (let missing = digits; missing < 5; missing++) group = group * 85 + 84;
    flush(digits - 1);
  }
  return output.finish();
}

export function decodeRunLength(data: Uint8Array, limits: Limits): Uint8Array {
  const output = new Output(limits);
  for (let at = 0; at < data.length && data[at] !== 128;) {
    const code = data[at++];
    if (code < 128) {
      const literal = data.subarray(at, at + code + 1);
      const start = output.claim(literal.length);
      output.bytes.set(literal, start);
      at += literal.length;
    } else {
      const start = output.claim(257 - code);
      output.bytes.fill(data[at++], start, output.length);
    }
  }
  return output.finish();
}

const LZW_CLEAR = 256;
const LZW_END = 257;
const LZW_CODES = 4096;

/** Every table entry is a stretch of the output so far, so the table holds only starts and lengths. */
export function decodeLzw(data: Uint8Array, earlyChange: number, limits: Limits): Decoded {
  const output = new Output(limits);
  const starts = new Uint32Array(LZW_CODES);
  const lengths = new Uint32Array(LZW_CODES);
  let last = LZW_END;
  let pending = 0;
  let pendingBits = 0;
  for (const byte of data) {
    pending = (pending << 8) | byte;
    pendingBits += 8;
    const codeBits = Math.min(12, 32 - Math.clz32(last + (earlyChange ? 1 : 0)));
    if (pendingBits < codeBits) continue;
    pendingBits -= codeBits;
    const code = (pending >>> pendingBits) & ((1 << codeBits) - 1);
    if (code === LZW_END) break;
    if (code > last) return { bytes: output.finish(), whole: false };
    if (code === LZW_CLEAR) {
      last = LZW_END;
      continue;
    }
    const length = code < LZW_CLEAR ? 1 : lengths[code];
    const at = output.claim(length);
    const { bytes } = output;
    if (code < LZW_CLEAR) bytes[at] = code;
    else {
      // The newest entry ends with the byte that is being written first.
      bytes.copyWithin(at, starts[code], starts[code] + length - 1);
      bytes[at + length - 1] = bytes[starts[code] + length - 1];
    }
    if (last + 1 < LZW_CODES) {
      starts[++last] = at;
      lengths[last] = length + 1;
    }
  }
  return { bytes: output.finish(), whole: true };
}
