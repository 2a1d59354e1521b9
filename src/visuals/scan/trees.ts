/** Gradient-boosted decision trees, as `scripts/fit-visuals.ts` writes them. */

/** Every tree is complete, so that it needs no pointers: its splits level by level, then its leaves. */
export const TREE_DEPTH = 5;
export const SPLITS_IN_TREE = 2 ** TREE_DEPTH - 1;
export const TREE_LENGTH = 2 * SPLITS_IN_TREE + 2 ** TREE_DEPTH;

/** Trees one after another. A split is a feature's index and the value from which on it leads right. */
export type Forest = Float32Array;

/** The sum of the trees' leaves for a row of features: the log-odds. It is left unfinished once it falls below `floor`. */
export function logOdds(forest: Forest, features: ArrayLike<number>, floor = -Infinity): number {
  let sum = 0;
  for (let tree = 0; tree < forest.length && sum >= floor; tree += TREE_LENGTH) {
    let node = 0;
    while (node < SPLITS_IN_TREE) {
      const split = tree + 2 * node;
      node = 2 * node + (features[forest[split] | 0] >= forest[split + 1] ? 2 : 1);
    }
    sum += forest[tree + SPLITS_IN_TREE + node];
  }
  return sum;
}

export const chanceOf = (odds: number): number => 1 / (1 + Math.exp(-odds));
export const oddsOf = (chance: number): number => Math.log(chance / (1 - chance));

/** Each number is stored as the upper half of its 32-bit float, high byte first, in base 64. */
export function unpackForest(packed: string): Forest {
  const bytes = Uint8Array.fromBase64(packed);
  const bits = Uint32Array.from(
    { length: bytes.length / 2 },
    (_, i) => (bytes[2 * i] << 24) | (bytes[2 * i + 1] << 16),
  );
  return new Float32Array(bits.buffer);
}
