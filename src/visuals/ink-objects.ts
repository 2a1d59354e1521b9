import type { Settings } from "../model/options.ts";
import type { Page } from "../page/types.ts";
import type { Pixels } from "../raster/pixels.ts";
import type { FoundVisuals } from "./types.ts";

/** Signatures, stamps and handwriting, taken before tables so that their frames and words stay out of grids. */
export async function findInkObjects(page: Page, _pixels: Pixels, _settings: Settings): Promise<FoundVisuals> {
  return { visuals: [], rest: page, claims: [] };
}
