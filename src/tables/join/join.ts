import type { Block } from "../../model/block.ts";
import type { CoverageEntry } from "../../model/coverage.ts";
import type { Relation } from "../../model/document.ts";
import type { Frame } from "../../model/marks.ts";
import type { Settings } from "../../model/options.ts";
import type { Table } from "../../model/table.ts";
import type { PageTable } from "../types.ts";

export interface Joined {
  /** Logical tables in reading order, with their typed values. */
  tables: Table[];
  blocks: Block[];
  relations: Relation[];
  coverage: CoverageEntry[];
}

export function joinTables(
  pages: readonly { frame: Frame; tables: PageTable[] }[],
  blocks: Block[],
  coverage: CoverageEntry[],
  _settings: Settings,
): Joined {
  return { tables: pages.flatMap((page) => page.tables.map(({ table }) => table)), blocks, relations: [], coverage };
}
