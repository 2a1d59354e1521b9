/** Sample `index` of the row that starts at byte `rowStart`, where samples of up to 8 bits are packed high bit first. */
export function packedSample(bytes: ArrayLike<number>, rowStart: number, index: number, bits: number): number {
  const bit = index * bits;
  return (bytes[rowStart + (bit >> 3)] >> (8 - bits - (bit & 7))) & ((1 << bits) - 1);
}
