/** What indents say: the levels of lists and contents pages, and quotations. */
import { clusterBy, runsOf } from "../geometry/series.ts";
import { isBullet } from "../page/patterns.ts";
import { sectionNumberOf } from "./section-numbers.ts";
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

function nestList(items: readonly Draft[]): void {
  const open: Draft[] = [];
  for (const item of items) {
    const step = MIN_STEP_IN_EMS * item.style.size;
    const isInside = (outer: Draft): boolean => {
      const isSameColumn = outer.page === item.page && outer.column === item.column;
      const isSibling = shapeOf(outer.marker) === shapeOf(item.marker);
      if (!isSameColumn) return !isSibling && open.some((other) => shapeOf(other.marker) === shapeOf(item.marker));
      const shift = item.indent - outer.indent;
      // Numbers that are set flush right start further left as they grow.
      return shift > (isSibling && !isBullet(item.marker) ? 2 * step : step);
    };
    while (open.length && !isInside(open[open.length - 1])) open.pop();
    open.push(item);
    item.level = open.length;
  }
}

function nestContents(entries: readonly Draft[]): void {
  clusterBy(entries, (entry) => entry.indent, MIN_STEP_IN_EMS * entries[0].style.size).forEach((alike, index) => {
    for (const entry of alike) entry.level = Math.max(index + 1, sectionNumberOf(entry.content.text)?.depth ?? 1);
  });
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
