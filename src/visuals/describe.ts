import type { Relation } from "../model/document.ts";
import type { Settings } from "../model/options.ts";
import type { Page } from "../page/types.ts";
import type { Pixels } from "../raster/pixels.ts";
import type { PageTable } from "../tables/types.ts";
import type { PageVisual } from "./types.ts";

/** Gives each visual its signer, crop and place in a cell, and returns its relations. */
export async function describeVisuals(
  _page: Page,
  _visuals: PageVisual[],
  _tables: PageTable[],
  _pixels: Pixels,
  _settings: Settings,
): Promise<Relation[]> {
  return [];
}
