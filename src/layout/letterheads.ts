/** Logos and boxed headers that every page repeats. */
import type { Rect } from "../geometry/rect.ts";
import type { SuppressionReason } from "../model/coverage.ts";
import { isSameCount } from "./furniture.ts";
import type { LaidOutPage } from "./types.ts";

const MAX_DEPTH_IN_PAGE_HEIGHTS = 0.16;
const MIN_PAGES = 3;
const MIN_SHARE_OF_PAGES = 0.4;

interface Sighting {
  id: string;
  page: number;
  text: string;
  reason: SuppressionReason;
  /** The same for objects of one kind, place and wording. */
  key: string;
}

function sightingsOn({ frame, tables, visuals, relations }: LaidOutPage): Sighting[] {
  const reach = MAX_DEPTH_IN_PAGE_HEIGHTS * frame.height;
  const isAtRim = ({ top, bottom }: Rect): boolean => bottom < reach || top > frame.height - reach;
  const sighting = (id: string, text: string, { top, bottom, left, right }: Rect): Sighting => ({
    id,
    page: frame.number,
    text,
    reason: top < reach ? "running-header" : "running-footer",
    key: `${[left, top, right, bottom].map(Math.round)} ${text.replace(/\d+/g, "0")}`,
  });
  const isAlone = (id: string): boolean =>
    !relations.some(({ from, to }) => from === id || to === id) && !tables.some(({ table }) => table.parent === id);
  return [
    ...tables
      .filter((each) => isAtRim(each) && !each.table.parent && isAlone(each.table.id))
      .map((each) => sighting(each.table.id, each.table.cells.map((cell) => cell.text).join("|"), each)),
    ...visuals
      .filter((each) => isAtRim(each) && each.visual.class === "figure" && isAlone(each.visual.id))
      .map((each) => sighting(each.visual.id, each.visual.text ?? "", each)),
  ];
}

/** The ids of tables and figures that only repeat the first of their kind, which stays. */
export function findLetterheads(pages: readonly LaidOutPage[]): Map<string, SuppressionReason> {
  const repeats = new Map<string, SuppressionReason>();
  if (pages.length < MIN_PAGES) return repeats;
  const sightings = pages.filter(({ tables, visuals }) => tables.length + visuals.length > 0).flatMap(sightingsOn);
  for (const [first, ...others] of Map.groupBy(sightings, ({ key }) => key).values()) {
    const same = others.filter(
      ({ text, page }) => page !== first.page && isSameCount(first.text, text, page - first.page),
    );
    if (same.length + 1 < Math.max(MIN_PAGES, MIN_SHARE_OF_PAGES * pages.length)) continue;
    for (const { id, reason } of same) repeats.set(id, reason);
  }
  return repeats;
}
