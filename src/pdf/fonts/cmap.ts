/** CMaps, which map character codes to CIDs or to text (ISO 32000, 9.7.5 and 9.10.3). */
import { inflate } from "#platform/inflate";
import { onDemand } from "../on-demand.ts";
import { BYTE_CLASS, bigEndian, NUMERIC, REGULAR } from "../syntax/bytes.ts";
import { Lexer } from "../syntax/lexer.ts";
import { Dict, oncePerDict } from "../syntax/objects.ts";
import { decodeStream } from "../syntax/streams.ts";
import { RANGE_COST_IN_BYTES, RangeMap } from "./range-map.ts";

export interface CodeSpace {
  bytes: number;
  low: number;
  high: number;
}

/** A CID, one UTF-16 code unit, or longer text. It counts up through a range of codes. */
type Target = number | string;

/** How the build stores a predefined CMap. A range starts `gap` codes after the end of the one before it. */
export interface StoredCMap {
  parent: string | undefined;
  vertical: boolean;
  spaces: CodeSpace[];
  gaps: number[];
  lengths: number[];
  targets: Target[];
}

export class CMap {
  vertical = false;
  /** Ghostscript names its CMaps after their objects: R24. */
  isGhostscripts = false;
  spaces: CodeSpace[] = [];
  parent: CMap | undefined = undefined;
  readonly targets = new RangeMap<Target>();

  use(parent: CMap | undefined): void {
    this.parent = parent;
    if (parent && !this.spaces.length) this.spaces = [...parent.spaces];
  }

  get(code: number): Target | undefined {
    const range = this.targets.find(code);
    if (!range) return this.parent?.get(code);
    const { value } = range;
    const step = code - range.low;
    if (typeof value === "number") return value + step;
    return step ? value.slice(0, -1) + String.fromCharCode(value.charCodeAt(value.length - 1) + step) : value;
  }

  textOf(code: number): string | undefined {
    const target = this.get(code);
    return typeof target === "number" ? String.fromCharCode(target) : target;
  }

  /** The length of the code at `at`. Each of its bytes lies between those of a code space's two ends. */
  codeLength(text: Uint8Array, at: number): number {
    let nearest = 1;
    for (const { bytes, low, high } of this.spaces) {
      let matched = 0;
      for (let shift = 8 * (bytes - 1); shift >= 0; shift -= 8, matched++) {
        const byte = text[at + matched];
        if (!(byte >= ((low >>> shift) & 255) && byte <= ((high >>> shift) & 255))) break;
      }
      if (matched === bytes) return bytes;
      if (matched) nearest = bytes;
    }
    return nearest;
  }
}

const storedCMaps = onDemand(async () => (await import("./cmaps.generated.ts")).CMAPS);
const predefined = new Map<string, CMap>();

export function predefinedCMap(name: string): CMap | undefined {
  let cmap = predefined.get(name);
  if (!cmap) {
    cmap = /^Identity-[HV]$/.test(name) ? identity(name.endsWith("V")) : unpack(name);
    if (cmap) predefined.set(name, cmap);
  }
  return cmap;
}

export function identity(vertical: boolean): CMap {
  const cmap = new CMap();
  cmap.vertical = vertical;
  cmap.spaces.push({ bytes: 2, low: 0, high: 0xffff });
  cmap.targets.add(0, 0xffff, 0);
  return cmap;
}

function unpack(name: string): CMap | undefined {
  const packed = storedCMaps().get(name);
  if (!packed) return undefined;
  const json = inflate(Uint8Array.fromBase64(packed), Infinity, false);
  const stored: StoredCMap = JSON.parse(new TextDecoder().decode(json));
  const cmap = new CMap();
  cmap.vertical = stored.vertical;
  cmap.spaces = stored.spaces;
  if (stored.parent) cmap.use(predefinedCMap(stored.parent));
  let next = 0;
  stored.targets.forEach((target, index) => {
    const low = next + stored.gaps[index];
    next = low + stored.lengths[index];
    cmap.targets.add(low, next - 1, target);
  });
  return cmap;
}

/** More than there are glyphs in any font, or code spaces in any encoding. The rest is ignored. */
const MOST_ENTRIES = 1 << 18;
const MOST_CODE_SPACES = 64;
const LONGEST_TARGET_BYTES = 512;

export const embeddedCMap = oncePerDict((stream: Dict): CMap => {
  const cmap = parseCMap(stream);
  const parent = stream.get("UseCMap");
  if (typeof parent === "string") cmap.use(predefinedCMap(parent));
  else if (parent instanceof Dict) cmap.use(parseCMap(parent));
  cmap.vertical ||= stream.number("WMode") === 1;
  return cmap;
});

/** How many codes come before the target in each kind of section. */
const CODES_IN_ENTRY = new Map([
  ["begincodespacerange", 1],
  ["beginbfchar", 1],
  ["begincidchar", 1],
  ["beginbfrange", 2],
  ["begincidrange", 2],
]);

function parseCMap(stream: Dict): CMap {
  const { bytes } = decodeStream(stream);
  const cmap = new CMap();
  const lexer = new Lexer(bytes, 0);
  let name = "";
  let section = "";
  let codesWanted = 0;
  let codes = 0;
  let low = 0;
  let high = 0;
  let inArray = false;
  let entries = 0;
  for (let byte = lexer.peek(); byte >= 0 && entries < MOST_ENTRIES; byte = lexer.peek()) {
    let target: Target;
    lexer.textLength = 0;
    if (BYTE_CLASS[byte] === NUMERIC) {
      target = lexer.readNumber();
      if (name === "WMode") cmap.vertical = target === 1;
      name = "";
    } else if (byte === 0x28 || (byte === 0x3c && !lexer.accept("<<"))) {
      lexer.readString();
      const isCode = codes < codesWanted || section === "begincodespacerange" || lexer.textLength <= 2;
      target = isCode ? bigEndian(lexer.text, 0, Math.min(4, lexer.textLength)) : utf16(lexer);
    } else {
      if (byte === 0x2f) {
        const isOwnName = name === "CMapName";
        name = lexer.readName();
        if (isOwnName) cmap.isGhostscripts = /^R\d+$/.test(name);
      } else if (BYTE_CLASS[byte] === REGULAR) {
        section = lexer.readWord();
        codesWanted = CODES_IN_ENTRY.get(section) ?? 0;
        if (section === "usecmap" && /-[HV]$|^[HV]$/.test(name)) cmap.use(predefinedCMap(name));
      } else if (byte !== 0x3c) lexer.position++;
      inArray = byte === 0x5b;
      if (!inArray) codes = 0;
      continue;
    }
    if (!codesWanted) continue;
    if (codes < codesWanted) {
      high = Number(target);
      if (codes++ === 0) low = high;
      continue;
    }
    entries++;
    if (inArray) cmap.targets.add(low, low++, target);
    else if (section !== "begincodespacerange") cmap.targets.add(low, high, target);
    else if (lexer.textLength && lexer.textLength <= 4 && cmap.spaces.length < MOST_CODE_SPACES) {
      cmap.spaces.push({ bytes: lexer.textLength, low, high: Number(target) });
    }
    if (!inArray) codes = 0;
  }
  stream.store.spend(bytes.length + entries * RANGE_COST_IN_BYTES);
  return cmap;
}

function utf16({ text, textLength }: Lexer): string {
  let result = "";
  const end = Math.min(textLength, LONGEST_TARGET_BYTES);
  for (let at = 0; at + 1 < end; at += 2) result += String.fromCharCode((text[at] << 8) | text[at + 1]);
  return result;
}
