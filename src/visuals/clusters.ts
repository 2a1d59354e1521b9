import { contains, extend, type Rect, touches } from "../geometry/rect.ts";

export interface Cluster<T> extends Rect {
  members: T[];
}

/**
 * Merges rectangles until no cluster's bounds come within reach of another's. Each is compared with the clusters so
 * far and not with every other, which keeps a map of fifty thousand paths cheap.
 */
export function clustersOf<T extends Rect>(items: readonly T[], reach: number): Cluster<T>[] {
  const clusters: Cluster<T>[] = [];
  for (const item of items) {
    let cluster: Cluster<T> = {
      left: item.left,
      top: item.top,
      right: item.right,
      bottom: item.bottom,
      members: [item],
    };
    for (let index = clusters.length - 1; index >= 0; index--) {
      const other = clusters[index];
      if (!touches(cluster, other, reach)) continue;
      clusters.splice(index, 1);
      const settled = cluster.members.length === 1 && contains(other, cluster);
      cluster = other.members.length >= cluster.members.length ? absorb(other, cluster) : absorb(cluster, other);
      if (settled) break;
      index = clusters.length;
    }
    clusters.push(cluster);
  }
  return clusters;
}

function absorb<T>(cluster: Cluster<T>, other: Cluster<T>): Cluster<T> {
  extend(cluster, other);
  for (const member of other.members) cluster.members.push(member);
  return cluster;
}
