/** PDFDocEncoding differs from Latin-1 in codes 0x18 to 0x1f and 0x80 to 0xa0 (ISO 32000, D.3). */
const FROM_0X18 = "˘ˇˆ˙˝˛˚˜";
const FROM_0X80 = "•†‡…—–ƒ⁄‹›−‰„“”‘’‚™ﬁﬂŁŒŠŸŽıłœšž\ufffd€";

/** A language code between escape characters may stand anywhere in Unicode text. */
const LANGUAGE_MARK = new RegExp(`${"\x1b"}.{1,4}${"\x1b"}`, "g");

const decoders = new Map<string, TextDecoder>();

/** A decoder costs far more to make than to use. */
function decodeAs(encoding: string, bytes: Uint8Array): string {
  const decoder = decoders.get(encoding) ?? new TextDecoder(encoding);
  decoders.set(encoding, decoder);
  return decoder.decode(bytes);
}

/** A text string (ISO 32000, 7.9.2.2). */
export function decodeText(bytes: Uint8Array): string {
  const mark = (bytes[0] << 8) | bytes[1];
  const encoding = mark === 0xfeff ? "utf-16be" : mark === 0xfffe ? "utf-16le" : mark === 0xefbb ? "utf-8" : undefined;
  if (encoding) return decodeAs(encoding, bytes).replace(LANGUAGE_MARK, "").replaceAll("\0", "");
  let text = "";
  for (const byte of bytes) {
    if (byte) text += FROM_0X18[byte - 0x18] ?? FROM_0X80[byte - 0x80] ?? String.fromCharCode(byte);
  }
  return text;
}

/** In PDFDocEncoding, as far as it reaches. */
export function encodeText(text: string): Uint8Array {
  return Uint8Array.from(text, (character) =>
    FROM_0X80.includes(character) ? 0x80 + FROM_0X80.indexOf(character) : character.charCodeAt(0),
  );
}

/** One character for each byte, for searching the ASCII in binary data. */
export const searchableText = (bytes: Uint8Array): string => decodeAs("latin1", bytes);
