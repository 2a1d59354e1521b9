import { concatMap } from "../geometry/series.ts";
import type { Block } from "../model/block.ts";
import type { RichText } from "../model/common.ts";
import type { CoverageEntry, SuppressionReason } from "../model/coverage.ts";
import type { Relation } from "../model/document.ts";
import type { Settings } from "../model/options.ts";
import type { OutlineEntry } from "../model/source.ts";
import { joinedText, stackedText, textAfter } from "../page/rich-edit.ts";

import { refOf, type Subjects, tieCaptions, tieNotes } from "./captions.ts";
import { findContinuations } from "./continuations.ts";
import { footnoteLabel, footOf, tieFootnotes } from "./footnotes.ts";
import { findFurniture } from "./furniture.ts";
import { setHeadingLevels } from "./heading-levels.ts";
import { candidatesAmong, findHeadings, outlineLevels } from "./headings.ts";
import { findLetterheads } from "./letterheads.ts";
import { setNesting } from "./nesting.ts";
import { bodyStyleOf } from "./styles.ts";
import type { Draft, LaidOutPage, Style } from "./types.ts";

const withTail = (text: RichText, { content, afterBreak }: Draft): RichText =>
  afterBreak ? stackedText([text, content]) : joinedText(text, content);

function blockOf(draft: Draft, tails: readonly Draft[] | undefined, reason: SuppressionReason | undefined): Block {
  if (draft.ready) return draft.ready;
  const { id, page, box, type, level, marker, target } = draft;
  const whole = tails?.reduce(withTail, draft.content) ?? draft.content;
  const continued = tails && { continued: tails.map((tail) => ({ page: tail.page, box: tail.box })) };
  if (reason) return { id, page, box, type: "furniture", reason, ...whole };
  switch (type) {
    case "heading":
      return { id, page, box, type, level, ...whole, text: whole.text.replaceAll("\n", " ") };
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

const without = (drafts: Draft[], gone: ReadonlySet<Draft> | ReadonlyMap<Draft, unknown>): Draft[] =>
  gone.size ? drafts.filter((draft) => !gone.has(draft)) : drafts;

const isRunningText = ({ type, lineCount, centred }: Draft): boolean =>
  type === "table" || (lineCount > 1 && !centred && type !== "heading");

function prosePagesOf(byPage: ReadonlyMap<number, Draft[]>): Set<number> {
  const pages = new Set<number>();
  for (const [page, drafts] of byPage) if (drafts.some(isRunningText)) pages.add(page);
  return pages;
}

interface Ties {
  relations: Relation[];
  /** The small print under tables and pictures, and at the foot of pages. */
  notes: Set<Draft>;
  foot: Set<Draft>;
}

/** Ties footnotes, captions and notes page by page. */
function tieUp(pages: readonly LaidOutPage[], byPage: ReadonlyMap<number, Draft[]>, body: Style): Ties {
  const ties: Ties = { relations: [], notes: new Set(), foot: new Set() };
  for (const { frame, tables, visuals } of pages) {
    const drafts = byPage.get(frame.number) ?? [];
    const hasFootnotes = tieFootnotes(drafts, (): RichText[] => concatMap(tables, ({ table }) => table.cells), body);
    if (tables.length || visuals.length) {
      const subjects: Subjects = {
        tables: new Map(tables.map(({ table }) => [table.id, table])),
        visuals: new Map(visuals.map(({ visual }) => [visual.id, visual])),
      };
      for (const relation of tieCaptions(drafts, subjects)) ties.relations.push(relation);
      for (const note of tieNotes(drafts, subjects, body)) ties.notes.add(note);
    }
    for (const draft of hasFootnotes ? footOf(drafts, body) : []) if (!ties.notes.has(draft)) ties.foot.add(draft);
  }
  return ties;
}

/** What is dropped is suppressed, and the tail of a paragraph belongs to its head. */
function restated(
  entries: CoverageEntry[],
  dropped: ReadonlyMap<string, SuppressionReason>,
  heads: ReadonlyMap<string, string>,
): CoverageEntry[] {
  return entries.map((entry): CoverageEntry => {
    const { page, box, marks, owner = "" } = entry;
    const reason = dropped.get(owner);
    if (reason) return { page, box, state: "suppressed", marks, reason };
    return heads.has(owner) ? { ...entry, owner: heads.get(owner) } : entry;
  });
}

/** Takes repeated logos and boxed headers off their pages, and returns why each went. */
function dropLetterheads(pages: readonly LaidOutPage[]): Map<string, SuppressionReason> {
  const dropped = findLetterheads(pages);
  for (const page of dropped.size ? pages : []) {
    page.tables = page.tables.filter(({ table }) => !dropped.has(table.id));
    page.visuals = page.visuals.filter(({ visual }) => !dropped.has(visual.id));
  }
  return dropped;
}

/**
 * Settles what only the whole document shows. It changes the pages: their tables and visuals get their captions
 * and notes, and lose those that are furniture.
 */
export function layOutDocument(
  pages: readonly LaidOutPage[],
  outline: OutlineEntry[],
  settings: Settings,
): { blocks: Block[]; relations: Relation[]; coverage: CoverageEntry[] } {
  const keep = settings.furniture === "keep";
  const dropped = keep ? new Map<string, SuppressionReason>() : dropLetterheads(pages);
  const isKept = (draft: Draft): boolean => !draft.ready || !dropped.has(refOf(draft));
  const whole = pages.map(({ layout }) => (dropped.size ? layout.drafts.filter(isKept) : layout.drafts));
  const drafts = concatMap(whole, (page) => page);
  const body = bodyStyleOf(drafts);
  const furniture = findFurniture(whole, body);
  if (!keep) for (const [draft, reason] of furniture) dropped.set(draft.id, reason);
  const flow = without(drafts, furniture);
  const byPage = Map.groupBy(flow, (draft) => draft.page);

  const outlined = outlineLevels(byPage, outline);
  const headings = findHeadings(candidatesAmong(byPage, body, outlined), body);
  for (const heading of headings) heading.type = "heading";
  setHeadingLevels(headings, { body, outlined, prosePages: prosePagesOf(byPage) });

  const { relations, notes, foot } = tieUp(pages, byPage, body);
  const text = without(flow, foot);
  const heads = new Map([...findContinuations(text, notes, body), ...findContinuations([...foot], notes, body)]);
  const tails = Map.groupBy(heads.keys(), (tail) => heads.get(tail));
  setNesting(without(text, heads));

  // A page's footnotes follow all its columns.
  const rank = (draft: Draft): number => (furniture.get(draft) === "running-footer" ? 2 : Number(foot.has(draft)));
  const shown = without(keep ? drafts : flow, heads);
  if (foot.size) shown.sort((a, b) => a.page - b.page || rank(a) - rank(b));
  const owners = new Map([...heads].map(([tail, head]) => [tail.id, head.id]));
  return {
    blocks: shown.map((draft) => blockOf(draft, tails.get(draft), furniture.get(draft))),
    relations,
    coverage: concatMap(pages, ({ coverage }) => restated(coverage, dropped, owners)),
  };
}
