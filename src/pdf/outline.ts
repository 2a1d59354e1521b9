/** The document outline (ISO 32000, 12.3.3). */
import type { OutlineEntry } from "../model/source.ts";
import type { PageList } from "./pages.ts";
import { Dict, type Direct, type Value } from "./syntax/objects.ts";
import { treeEntries } from "./syntax/trees.ts";

/** Levels count from 1. */
export function readOutline(catalog: Dict, pages: PageList): OutlineEntry[] {
  const first = catalog.dict("Outlines")?.dict("First");
  if (!first) return [];
  const pageOf = destinationReader(catalog, pages);
  const entries: OutlineEntry[] = [];
  const visited = new Set<Dict>();
  const pending: [item: Dict | undefined, level: number][] = [[first, 1]];
  for (let next = pending.pop(); next; next = pending.pop()) {
    const [item, level] = next;
    if (!item || visited.has(item)) continue;
    visited.add(item);
    const title = item.text("Title")?.trim();
    if (title) entries.push({ title, level, page: pageOf(item.get("Dest") ?? item.dict("A")?.get("D")) });
    pending.push([item.dict("Next"), level], [item.dict("First"), level + 1]);
  }
  return entries;
}

function destinationReader(catalog: Dict, pages: PageList): (destination: Direct) => number | undefined {
  const { store } = catalog;
  const numbers = new Map<Direct, number>(pages.map((page, index) => [page ?? catalog, index + 1]));
  let named: Map<string | number, Value> | undefined;
  return (destination: Direct): number | undefined => {
    let target = destination;
    if (typeof target === "string") target = catalog.dict("Dests")?.get(target);
    else if (target instanceof Uint8Array) {
      named ??= treeEntries(catalog.dict("Names")?.dict("Dests"), "Names");
      target = store.resolve(named.get(target.join()));
    }
    if (target instanceof Dict) target = target.get("D");
    return Array.isArray(target) ? numbers.get(store.resolve(target[0])) : undefined;
  };
}
