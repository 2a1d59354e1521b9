import type { Rect } from "./rect.ts";

/** The connected groups of `items`, given a function that reports each linked pair by index. */
export function connectedGroups<T>(
  items: readonly T[],
  findLinks: (link: (a: number, b: number) => void) => void,
): T[][] {
  const parents = items.map((_, index) => index);
  const rootOf = (start: number): number => {
    let index = start;
    while (parents[index] !== index) {
      parents[index] = parents[parents[index]];
      index = parents[index];
    }
    return index;
  };
  findLinks((a, b) => {
    parents[rootOf(a)] = rootOf(b);
  });
  return [...Map.groupBy(items, (_, index) => rootOf(index)).values()];
}

/** Groups rectangles that come within `reach` of each other, sweeping down the page. */
export function touchingGroups<T extends Rect>(rects: readonly T[], reach: number): T[][] {
  const sorted = rects.toSorted((a, b) => a.top - b.top);
  return connectedGroups(sorted, (link) => {
    for (let a = 0; a < sorted.length; a++) {
      const { left, right, bottom } = sorted[a];
      for (let b = a + 1; b < sorted.length && sorted[b].top <= bottom + reach; b++) {
        if (sorted[b].left <= right + reach && sorted[b].right >= left - reach) link(a, b);
      }
    }
  });
}
