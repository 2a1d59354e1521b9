/** Small statistics and groupings over lists. They see lists of every kind, over which V8 is slow to run `for…of`. */

export function sumOf<T>(items: readonly T[], measure: (item: T) => number): number {
  let sum = 0;
  for (let i = 0; i < items.length; i++) sum += measure(items[i]);
  return sum;
}

export function countOf<T>(items: readonly T[], test: (item: T) => boolean): number {
  let count = 0;
  for (let i = 0; i < items.length; i++) if (test(items[i])) count++;
  return count;
}

/** The share of items that pass; 0 for an empty list. */
export const shareOf = <T>(items: readonly T[], test: (item: T) => boolean): number =>
  items.length ? countOf(items, test) / items.length : 0;

/** Making a typed array costs more than sorting a short one, so short lists share this one. */
const sortingRoom = new Float64Array(1024);

/** The value below which `share` of the values lie; 0 for an empty list. */
export function quantile(values: readonly number[], share: number): number {
  const { length } = values;
  if (length < 2) return length ? values[0] : 0;
  const copy = length > sortingRoom.length ? new Float64Array(length) : sortingRoom.subarray(0, length);
  copy.set(values);
  return copy.sort()[Math.min(length - 1, Math.floor(length * share))];
}

export const median = (values: readonly number[]): number => quantile(values, 0.5);

/** The first item with the highest score. */
export function maxBy<T>(items: Iterable<T>, score: (item: T) => number): T | undefined {
  let best: T | undefined;
  let bestScore = -Infinity;
  for (const item of items) {
    const value = score(item);
    if (value > bestScore) {
      best = item;
      bestScore = value;
    }
  }
  return best;
}

/** `flatMap`, which V8 runs several times slower than this loop. */
export function concatMap<T, Part>(items: readonly T[], partsOf: (item: T, index: number) => readonly Part[]): Part[] {
  const all: Part[] = [];
  for (let i = 0; i < items.length; i++) {
    const parts = partsOf(items[i], i);
    for (let j = 0; j < parts.length; j++) all.push(parts[j]);
  }
  return all;
}

/** `sort`, which costs a copy and a slow start even for a list that is in order, as most on a page are. */
export function sortInPlace<T>(items: T[], compare: (a: T, b: T) => number): T[] {
  for (let i = 1; i < items.length; i++) if (compare(items[i], items[i - 1]) < 0) return items.sort(compare);
  return items;
}

/** Cuts a list into runs, wherever an item does not continue from the one before it. */
export function runsOf<T>(items: readonly T[], continues: (previous: T, item: T) => boolean): T[][] {
  const runs: T[][] = [];
  for (let i = 0; i < items.length; i++) {
    if (i > 0 && continues(items[i - 1], items[i])) runs[runs.length - 1].push(items[i]);
    else runs.push([items[i]]);
  }
  return runs;
}

/** Groups items whose positions chain together within `tolerance`, in ascending order. */
export function clusterBy<T>(items: readonly T[], position: (item: T) => number, tolerance: number): T[][] {
  const sorted = items.toSorted((a, b) => position(a) - position(b));
  return runsOf(sorted, (previous, item) => position(item) - position(previous) <= tolerance);
}

/** The index of the first item that passes, in a list where all that fail come before all that pass. */
export function firstPassing<T>(items: readonly T[], test: (item: T) => boolean): number {
  let low = 0;
  let high = items.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (test(items[middle])) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** How many of the ascending `values` are at most `value`: the index of the interval that holds it. */
export function rankIn(values: ArrayLike<number>, value: number): number {
  let low = 0;
  let high = values.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (values[middle] <= value) low = middle + 1;
    else high = middle;
  }
  return low;
}
