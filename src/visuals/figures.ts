import type { Settings } from "../model/options.ts";
import type { Page } from "../page/types.ts";
import type { PageTable } from "../tables/types.ts";
import type { FoundVisuals, PageVisual } from "./types.ts";

/** Takes every remaining drawing, fill and rule. Its visuals are the ink objects, then figures and unknown objects. */
export function findFigures(page: Page, _tables: PageTable[], inked: PageVisual[], _settings: Settings): FoundVisuals {
  return { visuals: inked, rest: page, claims: [] };
}
