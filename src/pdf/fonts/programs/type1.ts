/** The encoding of a Type 1 font, which stands in its clear text. */
import { findWord } from "../../syntax/bytes.ts";
import { searchableText } from "../../syntax/text.ts";
import { encodingNamed } from "../standard.ts";
import type { Program } from "./program.ts";

const LONGEST_CLEAR_TEXT_BYTES = 1 << 16;

export function readType1(bytes: Uint8Array): Program {
  const start = bytes.subarray(0, LONGEST_CLEAR_TEXT_BYTES);
  const end = findWord(start, "eexec", 0);
  const text = searchableText(end < 0 ? start : start.subarray(0, end));
  const names = /\/Encoding\s+StandardEncoding/.test(text) ? [...(encodingNamed("StandardEncoding") ?? [])] : [];
  for (const [, octal, code, name] of text.matchAll(/dup\s+(8#)?(\d{1,3})\s*\/([^\s/]{1,127})\s+put/g)) {
    names[Number.parseInt(code, octal ? 8 : 10)] = name;
  }
  return { nameOfCode: (code: number): string | undefined => names[code] };
}
