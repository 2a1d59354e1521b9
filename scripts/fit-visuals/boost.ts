/** Fits boosted trees to the logistic loss, over histograms of binned features. */
import { rankIn } from "../../src/geometry/series.ts";
import { chanceOf, type Forest, SPLITS_IN_TREE, TREE_DEPTH, TREE_LENGTH } from "../../src/visuals/scan/trees.ts";

export interface Example {
  features: Float32Array;
  /** From 0 to 1. */
  target: number;
  weight: number;
}

export interface Boosting {
  trees: number;
  rate: number;
  /** The shares of the features and of the examples that each tree sees. */
  featureShare: number;
  exampleShare: number;
  /** Added to a leaf's curvature, which shrinks leaves that rest on few examples. */
  damping: number;
}

const BINS = 32;
const MIN_LEAF_CURVATURE = 1;
const MAX_STEP = 3;

/** A seeded source of numbers from 0 up to 1, so that a fit can be repeated. */
export function seededRandom(seed: number): () => number {
  let state = seed;
  return (): number => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
}

const scratch = new DataView(new ArrayBuffer(4));

/** The nearest number that survives packing. */
function packable(value: number): number {
  scratch.setFloat32(0, value);
  scratch.setUint32(0, (scratch.getUint32(0) + 0x8000) & 0xffff0000);
  return scratch.getFloat32(0);
}

export function packForest(forest: Forest): string {
  const bytes = Buffer.alloc(2 * forest.length);
  for (const [index, bits] of new Uint32Array(Float32Array.from(forest).buffer).entries())
    bytes.writeUInt16BE(bits >>> 16, 2 * index);
  return bytes.toString("base64");
}

interface Column {
  feature: number;
  edges: number[];
  bins: Uint8Array;
}

/** Half of the edges are quantiles of the positives, which are rare and would otherwise share one bin. */
function binnedColumns(examples: Example[]): Column[] {
  const thinned = (some: Example[]): Example[] =>
    some.filter((_, index) => index % Math.ceil(some.length / 4000) === 0);
  const samples = [thinned(examples), thinned(examples.filter(({ target }) => target > 0.5))];
  const columns = Array.from(examples[0].features, (_, feature): Column => {
    const quantiles = samples.flatMap((sample) => {
      const values = Float32Array.from(sample, ({ features }) => features[feature]).sort();
      return Array.from({ length: BINS / 2 - 1 }, (_, i) =>
        packable(values[Math.floor(((i + 1) * values.length) / (BINS / 2))] ?? 0),
      );
    });
    return { feature, edges: [...new Set(quantiles)].sort((a, b) => a - b), bins: new Uint8Array(examples.length) };
  });
  examples.forEach(({ features }, row) => {
    for (const { feature, edges, bins } of columns) bins[row] = rankIn(edges, features[feature]);
  });
  return columns;
}

/** The loss's slope and curvature at each example, interleaved. */
type Slopes = Float32Array;

function histogramOf(rows: Int32Array, columns: Column[], slopes: Slopes): Float64Array {
  const histogram = new Float64Array(2 * BINS * columns.length);
  columns.forEach(({ bins }, index) => {
    const start = 2 * BINS * index;
    for (let i = 0; i < rows.length; i++) {
      const row = rows[i];
      const at = start + 2 * bins[row];
      histogram[at] += slopes[2 * row];
      histogram[at + 1] += slopes[2 * row + 1];
    }
  });
  return histogram;
}

function totalsOf(histogram: Float64Array): [slope: number, curvature: number] {
  const totals: [number, number] = [0, 0];
  for (let at = 0; at < 2 * BINS; at++) totals[at % 2] += histogram[at];
  return totals;
}

function bestSplit(
  histogram: Float64Array,
  columns: Column[],
  damping: number,
): { column: Column; bin: number } | undefined {
  const [slope, curvature] = totalsOf(histogram);
  let bestGain = slope ** 2 / (curvature + damping);
  let best: { column: Column; bin: number } | undefined;
  columns.forEach((column, index) => {
    let [leftSlope, leftCurvature] = [0, 0];
    for (let bin = 0; bin < column.edges.length; bin++) {
      leftSlope += histogram[2 * (BINS * index + bin)];
      leftCurvature += histogram[2 * (BINS * index + bin) + 1];
      if (Math.min(leftCurvature, curvature - leftCurvature) < MIN_LEAF_CURVATURE) continue;
      const gain =
        leftSlope ** 2 / (leftCurvature + damping) + (slope - leftSlope) ** 2 / (curvature - leftCurvature + damping);
      if (gain > bestGain) [bestGain, best] = [gain, { column, bin }];
    }
  });
  return best;
}

function growTree(sample: Int32Array, columns: Column[], slopes: Slopes, { rate, damping }: Boosting): Float32Array {
  const tree = new Float32Array(TREE_LENGTH);
  const grow = (node: number, rows: Int32Array, histogram: Float64Array): void => {
    if (node >= SPLITS_IN_TREE) {
      const [slope, curvature] = totalsOf(histogram);
      tree[SPLITS_IN_TREE + node] = packable(
        rate * Math.max(-MAX_STEP, Math.min(MAX_STEP, -slope / (curvature + damping))),
      );
      return;
    }
    const split = bestSplit(histogram, columns, damping);
    tree.set(split ? [split.column.feature, split.column.edges[split.bin]] : [0, Infinity], 2 * node);
    const goesLeft = (row: number): boolean => !split || split.column.bins[row] <= split.bin;
    const sides = [rows.filter(goesLeft), rows.filter((row) => !goesLeft(row))];
    const smaller = sides[0].length < sides[1].length ? 0 : 1;
    const counted = histogramOf(sides[smaller], columns, slopes);
    grow(2 * node + 1 + smaller, sides[smaller], counted);
    grow(
      2 * node + 2 - smaller,
      sides[1 - smaller],
      histogram.map((sum, at) => sum - counted[at]),
    );
  };
  grow(0, sample, histogramOf(sample, columns, slopes));
  return tree;
}

/** Adds a tree's leaves to the examples' log-odds, reading their bins, which lie closer in memory than their features. */
function addTree(tree: Float32Array, columns: Column[], odds: Float32Array): void {
  const splits = Array.from({ length: SPLITS_IN_TREE }, (_, node) => {
    const { bins, edges } = columns[tree[2 * node]];
    return { bins, from: tree[2 * node + 1] === Infinity ? BINS : rankIn(edges, tree[2 * node + 1]) };
  });
  for (let row = 0; row < odds.length; row++) {
    let node = 0;
    for (let depth = 0; depth < TREE_DEPTH; depth++)
      node = 2 * node + (splits[node].bins[row] >= splits[node].from ? 2 : 1);
    odds[row] += tree[SPLITS_IN_TREE + node];
  }
}

export function fitForest(examples: Example[], boosting: Boosting): Forest {
  const random = seededRandom(1);
  const columns = binnedColumns(examples);
  const targets = Float32Array.from(examples, ({ target }) => target);
  const weights = Float32Array.from(examples, ({ weight }) => weight);
  const odds = new Float32Array(examples.length);
  const slopes = new Float32Array(2 * examples.length);
  const sample = new Int32Array(examples.length);
  const forest = new Float32Array(boosting.trees * TREE_LENGTH);
  for (let index = 0; index < boosting.trees; index++) {
    let count = 0;
    for (let row = 0; row < examples.length; row++) {
      const chance = chanceOf(odds[row]);
      const error = chance - targets[row];
      // Examples that are already right teach little, so they are seen seldom and weigh more when they are.
      const share = boosting.exampleShare * Math.min(1, 0.05 + 10 * weights[row] * Math.abs(error));
      if (random() >= share) continue;
      slopes[2 * row] = (weights[row] * error) / share;
      slopes[2 * row + 1] = (weights[row] * chance * (1 - chance)) / share;
      sample[count++] = row;
    }
    const seen = columns.filter(() => random() < boosting.featureShare);
    // The first tree takes a whole step, in place of a constant term.
    const tree = growTree(sample.subarray(0, count), seen, slopes, index ? boosting : { ...boosting, rate: 1 });
    forest.set(tree, index * TREE_LENGTH);
    addTree(tree, columns, odds);
  }
  return forest;
}

/** One forest that gives the mean of their log-odds. */
export function meanForest(a: Forest, b: Forest): Forest {
  return Float32Array.from([...a, ...b], (value, at) => (at % TREE_LENGTH < 2 * SPLITS_IN_TREE ? value : value / 2));
}
