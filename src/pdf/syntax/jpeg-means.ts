/** The mean level of each block of a grey JPEG, which its first coefficient gives without a transform (ITU-T T.81). */
import { bigEndian } from "./bytes.ts";

export const BLOCK_SIDE = 8;
const COEFFICIENTS = BLOCK_SIDE * BLOCK_SIDE;
const LONGEST_CODE = 16;

const MARKER = 0xff;
const SEQUENTIAL_FRAMES = [0xc0, 0xc1];
const PROGRESSIVE_FRAME = 0xc2;
const HUFFMAN_TABLES = 0xc4;
const SCAN = 0xda;
const QUANTISATION_TABLES = 0xdb;
const RESTART_INTERVAL = 0xdd;
/** Added to the number of a Huffman table that is for the coefficients after the first. */
const DETAIL_TABLE = 0x10;
const SIXTEEN_ZEROS = 0xf0;

export interface BlockMeans {
  /** In pixels. */
  width: number;
  height: number;
  /** Row by row. */
  means: Uint8ClampedArray;
}

/** What the segments up to the first scan say. */
interface Header {
  frame: Uint8Array | undefined;
  progressive: boolean;
  /** For each table, how many codes there are of each length, and then their symbols. */
  codes: Map<number, Uint8Array>;
  /** The first step of each quantisation table. */
  steps: Map<number, number>;
  blocksPerRestart: number;
}

class BitReader {
  private byte = 0;
  private left = 0;
  private readonly bytes: Uint8Array;
  private at: number;

  constructor(bytes: Uint8Array, at: number) {
    this.bytes = bytes;
    this.at = at;
  }

  bits(count: number): number {
    let value = 0;
    for (let i = 0; i < count; i++) {
      if (!this.left) this.load();
      value = (value << 1) | ((this.byte >> --this.left) & 1);
    }
    return value;
  }

  symbol(table: Uint8Array | undefined): number {
    // `rank` is the place of the code read so far among those of its length.
    for (let length = 0, rank = 0, first = LONGEST_CODE; table && length < LONGEST_CODE; length++) {
      rank = 2 * rank + this.bits(1);
      if (rank < table[length]) return table[first + rank];
      rank -= table[length];
      first += table[length];
    }
    throw new RangeError("a JPEG has a code that is in no table");
  }

  /** Passes the marker that follows the current byte. */
  restart(): void {
    this.left = 0;
    while (this.bytes[this.at] === MARKER) this.at++;
    this.at++;
  }

  private load(): void {
    this.byte = this.bytes[this.at++];
    this.left = 8;
    if (this.at > this.bytes.length || (this.byte === MARKER && this.bytes[this.at++]))
      throw new RangeError("a JPEG is cut short");
  }
}

function readSegment(header: Header, kind: number, body: Uint8Array): void {
  if (SEQUENTIAL_FRAMES.includes(kind) || kind === PROGRESSIVE_FRAME) {
    header.frame = body;
    header.progressive = kind === PROGRESSIVE_FRAME;
  }
  if (kind === RESTART_INTERVAL) header.blocksPerRestart = bigEndian(body, 0, 2);
  for (let at = 0; kind === HUFFMAN_TABLES && at < body.length;) {
    const counts = body.subarray(at + 1, at + 1 + LONGEST_CODE);
    const end = counts.reduce((sum, count) => sum + count, at + 1 + LONGEST_CODE);
    header.codes.set(body[at], body.subarray(at + 1, end));
    at = end;
  }
  for (let at = 0; kind === QUANTISATION_TABLES && at < body.length;) {
    const stepBytes = 1 + (body[at] >> 4);
    header.steps.set(body[at] & 15, bigEndian(body, at + 1, at + 1 + stepBytes));
    at += 1 + COEFFICIENTS * stepBytes;
  }
}

function skipDetail(reader: BitReader, table: Uint8Array | undefined): void {
  for (let index = 1; index < COEFFICIENTS; index++) {
    const symbol = reader.symbol(table);
    if (!(symbol & 15) && symbol !== SIXTEEN_ZEROS) return;
    index += symbol >> 4;
    reader.bits(symbol & 15);
  }
}

function readScan(header: Header, scan: Uint8Array, reader: BitReader, mostBlocks: number): BlockMeans | undefined {
  const { frame, codes, blocksPerRestart } = header;
  if (!frame) return undefined;
  const [precision, , , , , components, , , stepTable] = frame;
  const [, , tables, firstCoefficient, , lowBitsLeftOut] = scan;
  const [height, width] = [bigEndian(frame, 1, 3), bigEndian(frame, 3, 5)];
  const count = Math.ceil(width / BLOCK_SIDE) * Math.ceil(height / BLOCK_SIDE);
  const step = header.steps.get(stepTable);
  if (precision !== 8 || components !== 1 || firstCoefficient || !step || !(count <= mostBlocks)) return undefined;
  const levelsPerUnit = (step << lowBitsLeftOut) / BLOCK_SIDE;
  const [meanCodes, detailCodes] = [codes.get(tables >> 4), codes.get(DETAIL_TABLE + (tables & 15))];
  const means = new Uint8ClampedArray(count);
  for (let block = 0, units = 0; block < count; block++) {
    if (block && block % blocksPerRestart === 0) {
      reader.restart();
      units = 0;
    }
    const size = reader.symbol(meanCodes);
    const change = reader.bits(size);
    // A change that starts with a 0 bit is negative.
    units += change < (1 << size) >> 1 ? change + 1 - (1 << size) : change;
    means[block] = 128 + units * levelsPerUnit;
    if (!header.progressive) skipDetail(reader, detailCodes);
  }
  return { width, height, means };
}

/** Undefined for any other kind of JPEG. Throws if the data is damaged. */
export function blockMeansOf(bytes: Uint8Array, mostBlocks: number): BlockMeans | undefined {
  const header: Header = {
    frame: undefined,
    progressive: false,
    codes: new Map(),
    steps: new Map(),
    blocksPerRestart: 0,
  };
  for (let at = 2; bytes[at] === MARKER;) {
    const end = at + 2 + bigEndian(bytes, at + 2, at + 4);
    const body = bytes.subarray(at + 4, end);
    if (bytes[at + 1] === SCAN) {
      // Every block takes at least one bit.
      return readScan(header, body, new BitReader(bytes, end), Math.min(mostBlocks, 8 * (bytes.length - end)));
    }
    readSegment(header, bytes[at + 1], body);
    at = end;
  }
  return undefined;
}
