import { groupBy } from "../geometry/series.ts";
import type { Block } from "../model/block.ts";
import type { CoverageEntry } from "../model/coverage.ts";
import type { Document } from "../model/document.ts";
import type { Visual } from "../model/visual.ts";

const isUnclaimed = (entry: CoverageEntry): boolean => entry.state === "unknown" && !entry.owner;

/** Gives each region that no stage claimed an unknown visual, with a block before the first one below it. */
export function withUnclaimedShown(document: Document): Document {
  if (!document.coverage.some(isUnclaimed)) return document;
  const visuals: Visual[] = [];
  const coverage = document.coverage.map((entry) => {
    if (!isUnclaimed(entry)) return entry;
    const { page, box, marks } = entry;
    const previous = visuals.at(-1);
    const id = `p${page}-u${previous?.page === page ? Number(previous.id.split("u")[1]) + 1 : 1}`;
    visuals.push({ id, class: "unknown", page, box, confidence: 0, observations: { unclaimedMarks: marks } });
    return { ...entry, owner: id };
  });
  const blocksByPage = groupBy(document.blocks, (block) => block.page);
  for (const { id, page, box } of visuals) {
    const blocks = blocksByPage.get(page) ?? [];
    const below = blocks.findIndex((block) => block.box[1] > box[1]);
    const block: Block = { type: "visual", id: `${id}-b`, ref: id, page, box };
    blocks.splice(below < 0 ? blocks.length : below, 0, block);
    blocksByPage.set(page, blocks);
  }
  return {
    ...document,
    blocks: document.pages.flatMap(({ number }) => blocksByPage.get(number) ?? []),
    visuals: [...document.visuals, ...visuals].sort((a, b) => a.page - b.page),
    coverage,
  };
}
