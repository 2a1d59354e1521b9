import type { Block } from "../model/block.ts";
import type { CoverageEntry } from "../model/coverage.ts";
import type { Document } from "../model/document.ts";
import type { Visual } from "../model/visual.ts";

/** An unknown visual for each region of one page that no stage claimed. It becomes the owner of that entry. */
export function adoptUnclaimed(coverage: readonly CoverageEntry[]): Visual[] {
  return coverage
    .filter((entry) => entry.state === "unknown" && !entry.owner)
    .map((entry, index) => {
      const { page, box, marks } = entry;
      const id = `p${page}-u${index + 1}`;
      entry.owner = id;
      return { id, class: "unknown", page, box, confidence: 0, observations: { unclaimedMarks: marks } };
    });
}

/** Adds those visuals to the document, each with a block before the first one below it. */
export function withUnclaimedShown(document: Document, visuals: readonly Visual[]): Document {
  if (!visuals.length) return document;
  const blocksByPage = Map.groupBy(document.blocks, (block) => block.page);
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
  };
}
