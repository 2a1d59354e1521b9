/** Running headers, footers and page numbers, from all pages together. */
import { centreY } from "../geometry/rect.ts";
import { groupBy } from "../geometry/series.ts";
import type { SuppressionReason } from "../model/coverage.ts";
import { isFolio } from "./margin-evidence.ts";
import type { Draft, Style } from "./types.ts";

/** How many neighbours with the same wording are compared. Left and right pages may differ. */
const REACH = 3;
const MAX_DRIFT_IN_EMS = 1;
/** Among many pages, furniture repeats or at least keeps its place; what does neither needs plainer signs. */
const MIN_LONE_SCORE = 1.3;
const MIN_REPEATED_SCORE = -0.6;
const MIN_PLACED_SCORE = 0.5;

const numbersIn = (draft: Draft): number[] => (draft.content.text.match(/\d+/g) ?? []).map(Number);

const isSamePlace = (a: Draft, b: Draft): boolean =>
  a.margin?.side === "side" || Math.abs(centreY(a) - centreY(b)) <= MAX_DRIFT_IN_EMS * a.style.size;

/** Numbers must stay the same or keep step with the page: an amount that changes from page to page is content. */
function repeats(a: Draft, b: Draft): boolean {
  if (a.page === b.page || !isSamePlace(a, b)) return false;
  if (a.content.text === b.content.text) return true;
  const others = numbersIn(b);
  return numbersIn(a).every((number, i) => others[i] === number || others[i] - number === b.page - a.page);
}

function repeatedAmong(candidates: readonly Draft[], body: Style, pageCount: number): Set<Draft> {
  const repeated = new Set<Draft>();
  const wordings = groupBy(candidates, (draft) => `${draft.margin?.side} ${draft.content.text.replace(/\d+/g, "0")}`);
  for (const group of wordings.values()) {
    const found = group.filter((draft, index) =>
      group.slice(Math.max(0, index - REACH), index + REACH + 1).some((other) => repeats(draft, other)),
    );
    if (!found.length) continue;
    const [first] = found;
    const score = first.margin?.score ?? 0;
    if (score < MIN_PLACED_SCORE && found.length < Math.min(5, 0.5 * pageCount)) continue;
    const isTitle =
      score < 1 && first.margin?.side === "top" && (first.style.size > 1.15 * body.size || first.style.bold);
    for (const draft of found) {
      // A title that every page repeats is kept where it first stands, and wherever it changes.
      if (!isTitle || (draft !== first && draft.content.text === first.content.text && score > MIN_REPEATED_SCORE))
        repeated.add(draft);
    }
  }
  return repeated;
}

const placeOf = (draft: Draft): string =>
  `${draft.margin?.side} ${Math.round(draft.top / 2)} ${Math.round(draft.style.size)}`;

/** The drafts that are furniture, each with the reason for the ledger. */
export function findFurniture(drafts: readonly Draft[], body: Style, pageCount: number): Map<Draft, SuppressionReason> {
  const candidates = drafts.filter((draft) => draft.margin && draft.type !== "caption" && draft.type !== "code");
  const repeated = repeatedAmong(candidates, body, pageCount);
  const places = new Set([...repeated].map(placeOf));
  const furniture = new Map<Draft, SuppressionReason>();
  for (const draft of candidates) {
    const { side, score } = draft.margin ?? { side: "top", score: 0 };
    const minScore = places.has(placeOf(draft))
      ? MIN_PLACED_SCORE
      : pageCount > 2 && !isFolio(draft.content.text)
        ? MIN_LONE_SCORE
        : 1;
    if (repeated.has(draft) || score >= minScore)
      furniture.set(draft, side === "bottom" ? "running-footer" : "running-header");
  }
  for (const draft of drafts) if (draft.type === "watermark") furniture.set(draft, "watermark");
  return furniture;
}
