import type { Claim } from "../model/coverage.ts";
import type { Settings } from "../model/options.ts";
import type { Page } from "../page/types.ts";
import type { PageTable, RejectedTable } from "./types.ts";

export interface FoundTables {
  tables: PageTable[];
  rejected: RejectedTable[];
  rest: Page;
  claims: Claim[];
}

export function findTables(page: Page, _settings: Settings): FoundTables {
  return { tables: [], rejected: [], rest: page, claims: [] };
}
