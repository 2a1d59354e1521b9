import { groupBy } from "../geometry/series.ts";
import type { Block } from "../model/block.ts";
import type { RichText } from "../model/common.ts";
import type { CoverageEntry, SuppressionReason } from "../model/coverage.ts";
import type { Relation } from "../model/document.ts";
import type { Settings } from "../model/options.ts";
import type { OutlineEntry } from "../model/source.ts";
import { joinedText, textAfter } from "../page/rich-edit.ts";
import type { PageTable } from "../tables/types.ts";
import type { PageVisual } from "../visuals/types.ts";
import { type Subjects, tieCaptions, tieNotes } from "./captions.ts";
import { findContinuations } from "./continuations.ts";
import { footnoteLabel, tieFootnotes } from "./footnotes.ts";
import { findFurniture } from "./furniture.ts";
import { setHeadingLevels } from "./heading-levels.ts";
import { findHeadings, outlineLevels } from "./headings.ts";
import { setNesting } from "./nesting.ts";
import { bodyStyleOf } from "./styles.ts";
import type { Draft, PageLayout, Style } from "./types.ts";

export interface LaidOutPage {
  layout: PageLayout;
  tables: PageTable[];
  visuals: PageVisual[];
  coverage: CoverageEntry[];
}

function blockOf(draft: Draft, tails: readonly Draft[] | undefined, reason: SuppressionReason | undefined): Block {
  if (draft.ready) return draft.ready;
  const { id, page, box, type, level, marker, target } = draft;
  const whole = tails?.reduce((text, tail) => joinedText(text, tail.content), draft.content) ?? draft.content;
  const continued = tails && { continued: tails.map((tail) => ({ page: tail.page, box: tail.box })) };
  if (reason) return { id, page, box, type: "furniture", reason, ...whole };
  switch (type) {
    case "heading":
      return { id, page, box, type, level, ...whole };
    case "list-item":
      return { id, page, box, type, level, marker, ...textAfter(whole, marker.length), ...continued };
    case "footnote":
      return { id, page, box, type, marker: footnoteLabel(marker), ...textAfter(whole, marker.length), ...continued };
    case "contents-entry":
      return { id, page, box, type, level, target, ...whole };
    case "code":
    case "formula":
      return { id, page, box, type, ...whole };
    default:
      return {
        id,
        page,
        box,
        type: type === "quote" || type === "caption" ? type : "paragraph",
        ...whole,
        ...continued,
      };
  }
}

/** Ties footnotes, captions and notes page by page. */
function tieUp(
  pages: readonly LaidOutPage[],
  byPage: ReadonlyMap<number, Draft[]>,
  body: Style,
): { relations: Relation[]; notes: Set<Draft> } {
  const relations: Relation[] = [];
  const notes = new Set<Draft>();

  for (const { layout, tables, visuals } of pages) {
    const drafts = byPage.get(layout.drafts[0]?.page) ?? [];
    tieFootnotes(drafts, (): RichText[] => tables.flatMap(({ table }) => table.cells), body);
    if (!tables.length && !visuals.length) continue;
    const subjects: Subjects = {
      tables: new Map(tables.map(({ table }) => [table.id, table])),
      visuals: new Map(visuals.map(({ visual }) => [visual.id, visual])),
    };
    for (const relation of tieCaptions(drafts, subjects)) relations.push(relation);
    for (const note of tieNotes(drafts, subjects, body)) notes.add(note);
  }
  return { relations, notes };
}

/** Dropped furniture is suppressed, and the tail of a paragraph belongs to its head. */
function restated(
  pages: readonly LaidOutPage[],
  dropped: ReadonlyMap<Draft, SuppressionReason>,
  continuations: ReadonlyMap<Draft, Draft[]>,
): CoverageEntry[] {
  const reasons = new Map([...dropped].map(([draft, reason]) => [draft.id, reason]));
  const heads = new Map([...continuations].flatMap(([head, tails]) => tails.map((tail) => [tail.id, head.id])));
  return pages.flatMap(({ coverage }) =>
    coverage.map((entry): CoverageEntry => {
      const { page, box, marks, owner = "" } = entry;
      const reason = reasons.get(owner);
      if (reason) return { page, box, state: "suppressed", marks, reason };
      return heads.has(owner) ? { ...entry, owner: heads.get(owner) } : entry;
    }),
  );
}

/** Settles what only the whole document shows. Sets the captions and notes of the pages' tables and visuals. */
export function layOutDocument(
  pages: readonly LaidOutPage[],
  outline: OutlineEntry[],
  settings: Settings,
): { blocks: Block[]; relations: Relation[]; coverage: CoverageEntry[] } {
  const drafts = pages.flatMap((page) => page.layout.drafts);
  const body = bodyStyleOf(drafts);
  const furniture = findFurniture(drafts, body, pages.length);
  const flow = drafts.filter((draft) => !furniture.has(draft));

  const byPage = groupBy(flow, (draft) => draft.page);

  const outlined = outlineLevels(byPage, outline);
  const headings = findHeadings(flow, body, outlined);
  for (const heading of headings) heading.type = "heading";
  setHeadingLevels(headings, outlined);

  const { relations, notes } = tieUp(pages, byPage, body);
  const continuations = findContinuations(flow, notes);
  const tails = new Set([...continuations.values()].flat());
  setNesting(flow.filter((draft) => !tails.has(draft)));

  const keep = settings.furniture === "keep";
  const blocks = (keep ? drafts : flow)
    .filter((draft) => !tails.has(draft))
    .map((draft) => blockOf(draft, continuations.get(draft), furniture.get(draft)));
  return { blocks, relations, coverage: restated(pages, keep ? new Map() : furniture, continuations) };
}
