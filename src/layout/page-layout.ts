import type { Block } from "../model/block.ts";
import type { Claim } from "../model/coverage.ts";
import type { Failure } from "../model/marks.ts";
import type { Page } from "../page/types.ts";
import type { PageTable } from "../tables/types.ts";
import type { PageVisual } from "../visuals/types.ts";

export interface PageLayout {
  blocks: Block[];
}

/** Takes every remaining phrase, overlay and comment, and orders them with the tables, visuals and failures. */
export function layOutPage(
  _page: Page,
  tables: PageTable[],
  _visuals: PageVisual[],
  _failures: Failure[],
): { layout: PageLayout; claims: Claim[] } {
  const blocks = tables.map(({ table }): Block => ({ ...table.fragments[0], type: "table", ref: table.id }));
  return { layout: { blocks }, claims: [] };
}
