/** What indents say: the levels of lists and contents pages, and quotations. */
import { clusterBy, runsOf } from "../geometry/series.ts";
import { isBullet } from "../page/patterns.ts";
import type { Draft } from "./types.ts";

const MIN_STEP_IN_EMS = 0.7;
const MIN_QUOTE_INSET_IN_EMS = 1.2;

/** Markers of one series have the same shape. */
const shapeOf = (marker: string): string =>
  isBullet(marker)
    ? marker
    : marker
        .replace(/\d+/g, "1")
        .replace(/[a-z]+/, "a")
        .replace(/[A-Z]+/, "A");

const OPENS_SERIES = /^[([]?[1aAiI][.)\]]$/;

/** How many of the open items, from the outermost, hold an item. Indents decide, and where they say nothing, markers. */
function depthAmong(open: readonly Draft[], item: Draft): number {
  const shape = shapeOf(item.marker);
  const shiftFrom = (outer: Draft): number => {
    if (outer.page !== item.page || outer.column !== item.column) return 0;
    // Numbers that are set flush right start further left as they grow.
    const slack = shapeOf(outer.marker) === shape && !isBullet(item.marker) ? 2 : 1;
    return Math.trunc((item.indent - outer.indent) / (slack * MIN_STEP_IN_EMS * item.style.size));
  };
  const sibling = open.findLastIndex((outer) => shapeOf(outer.marker) === shape && shiftFrom(outer) === 0);
  if (sibling >= 0) return sibling;
  const leastShift = OPENS_SERIES.test(item.marker) || isBullet(item.marker) ? 0 : 1;
  return open.findLastIndex((outer) => shiftFrom(outer) >= (isBullet(outer.marker) ? 1 : leastShift)) + 1;
}

function nestList(items: readonly Draft[]): void {
  const open: Draft[] = [];
  for (const item of items) {
    open.length = depthAmong(open, item);
    item.level = open.push(item);
  }
}

/** Indents shift from page to page, so the number of a subsection says more than its indent. */
function nestContents(entries: readonly Draft[]): void {
  clusterBy(entries, (entry) => entry.indent, MIN_STEP_IN_EMS * entries[0].style.size).forEach((alike, index) => {
    for (const entry of alike) entry.level = index + 1;
  });
  let chapterLevel = 1;
  for (const entry of entries) {
    const depth = entry.number?.depth ?? 0;
    if (depth === 1) chapterLevel = entry.level;
    else if (depth > 1) entry.level = chapterLevel + depth - 1;
  }
}

/** "J. Smith" opens a paragraph, and so does a note's "*": such markers make an item only beside their like. */
function isFalseItem(items: readonly Draft[], index: number): boolean {
  const { marker, page } = items[index];
  if (marker === "*")
    return ![items[index - 1], items[index + 1]].some(
      (other) => other?.marker === marker && other.page === page && other.style.size === items[index].style.size,
    );
  if (!/^[A-ZА-Я]\.$/.test(marker)) return false;
  const isStep = (other: Draft): boolean =>
    Math.abs(other.marker.charCodeAt(0) - marker.charCodeAt(0)) === 1 || /^[IVX]{2}/.test(other.marker);
  return !items.slice(Math.max(0, index - 8), index + 9).some(isStep);
}

function isQuote(draft: Draft, previous: Draft | undefined): boolean {
  if (draft.role === "BlockQuote") return true;
  if (
    draft.lineCount < 2 ||
    (draft.centred && draft.lineCount < 3) ||
    (previous?.type !== "paragraph" && previous?.type !== "quote")
  )
    return false;
  if (previous.page !== draft.page || previous.column !== draft.column || previous.lineCount < 2) return false;
  if (previous.type === "quote") return Math.abs(previous.left - draft.left) < 1;
  const inset = MIN_QUOTE_INSET_IN_EMS * draft.style.size;
  const isSetOff =
    previous.right - draft.right > inset || draft.style.size < 0.96 * previous.style.size || draft.style.italic;
  return draft.left - previous.left > inset && draft.left - previous.left < 6 * inset && isSetOff;
}

export function setNesting(drafts: readonly Draft[]): void {
  const items = drafts.filter((draft) => draft.type === "list-item");
  for (const draft of items.filter((_, index) => isFalseItem(items, index))) draft.type = "paragraph";
  drafts.forEach((draft, index) => {
    if (draft.type === "paragraph" && isQuote(draft, drafts[index - 1])) draft.type = "quote";
  });
  for (const run of runsOf(drafts, (a, b) => a.type === b.type)) {
    if (run[0].type === "list-item") nestList(run);
    if (run[0].type === "contents-entry") nestContents(run);
  }
}
