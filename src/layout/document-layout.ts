import type { Block } from "../model/block.ts";
import type { CoverageEntry } from "../model/coverage.ts";
import type { Relation } from "../model/document.ts";
import type { Settings } from "../model/options.ts";
import type { OutlineEntry } from "../model/source.ts";
import type { PageLayout } from "./page-layout.ts";

export function layOutDocument(
  pages: readonly { layout: PageLayout; coverage: CoverageEntry[] }[],
  _outline: OutlineEntry[],
  _settings: Settings,
): { blocks: Block[]; relations: Relation[]; coverage: CoverageEntry[] } {
  const coverage = pages.flatMap((page) => page.coverage);
  return { blocks: pages.flatMap((page) => page.layout.blocks), relations: [], coverage };
}
