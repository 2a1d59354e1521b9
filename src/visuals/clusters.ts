import { extend, type Rect, touches } from "../geometry/rect.ts";

export interface Cluster<T> extends Rect {
  members: T[];
}

/**
 * Merges rectangles until no cluster's bounds come within reach of another's. Each is compared only with the clusters
 * at its height, and not with every other rectangle, which keeps a map of fifty thousand paths cheap.
 */
export function clustersOf<T extends Rect>(items: readonly T[], reach: number): Cluster<T>[] {
  let clusters = chained(items, reach);
  // A cluster that has grown may reach one that the sweep has already passed.
  for (let before = Infinity; clusters.length < before && clusters.length > 1;) {
    before = clusters.length;
    clusters = swept(clusters, reach);
  }
  return clusters;
}

/** Most shapes touch what was painted just before them, and so need never be sorted. */
function chained<T extends Rect>(items: readonly T[], reach: number): Cluster<T>[] {
  const clusters: Cluster<T>[] = [];
  let last: Cluster<T> | undefined;
  for (let index = 0; index < items.length; index++) {
    const item = items[index];
    if (last && touches(last, item, reach)) {
      extend(last, item);
      last.members.push(item);
    } else {
      last = { left: item.left, top: item.top, right: item.right, bottom: item.bottom, members: [item] };
      clusters.push(last);
    }
  }
  return clusters;
}

function swept<T>(clusters: Cluster<T>[], reach: number): Cluster<T>[] {
  const passed: Cluster<T>[] = [];
  const open: Cluster<T>[] = [];
  for (let cluster of clusters.sort((a, b) => a.top - b.top)) {
    const front = cluster.top - reach;
    let kept = 0;
    for (const other of open) {
      if (other.bottom < front) passed.push(other);
      else if (touches(cluster, other, reach)) cluster = merged(other, cluster);
      else open[kept++] = other;
    }
    open.length = kept;
    open.push(cluster);
  }
  return passed.concat(open);
}

function merged<T>(a: Cluster<T>, b: Cluster<T>): Cluster<T> {
  if (a.members.length < b.members.length) return merged(b, a);
  extend(a, b);
  for (const member of b.members) a.members.push(member);
  return a;
}
