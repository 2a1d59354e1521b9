/** Name trees and number trees (ISO 32000, 7.9.6 and 7.9.7). */
import { Dict, type Value } from "./objects.ts";

/** Every key with its value, unresolved. A name is its bytes, joined by commas. */
export function treeEntries(root: Dict | undefined, leaves: "Names" | "Nums"): Map<string | number, Value> {
  const entries = new Map<string | number, Value>();
  // A set visits what is added while it is iterated, and each node only once.
  const nodes = new Set(root && [root]);
  for (const node of nodes) {
    for (const kid of node.list("Kids")) if (kid instanceof Dict) nodes.add(kid);
    const pairs = node.items(leaves);
    for (let index = 0; index + 1 < pairs.length; index += 2) {
      const key = node.store.resolve(pairs[index]);
      if (typeof key === "number") entries.set(key, pairs[index + 1]);
      else if (key instanceof Uint8Array) entries.set(key.join(), pairs[index + 1]);
    }
  }
  return entries;
}
