/** Runs the detectors over the upright text of a page, and puts each proposal before the builder and the judge. */
import { areaOf, boundsOf, contains, type Rect, sharedArea } from "../geometry/rect.ts";
import { median } from "../geometry/series.ts";
import { displayBox } from "../model/display.ts";
import { checkLimit } from "../model/limits.ts";
import type { Settings } from "../model/options.ts";
import type { Page, Word } from "../page/types.ts";
import { type Chunk, chunksOf, type Line, lineOf, linesOf, withSignsAttached } from "./chunks.ts";
import { objectionTo } from "./judge/judge.ts";
import { type Observed, observe } from "./judge/observe.ts";
import { dismissedAreas, proposeDecided } from "./propose/decided.ts";
import { MIN_ROWS_IN_ONE_COLUMN } from "./propose/frames.ts";
import { isSplit } from "./propose/grow.ts";
import type { Proposal } from "./propose/proposal.ts";
import { pageGutters } from "./propose/prose.ts";
import { proposeRuled } from "./propose/ruled.ts";
import { proposeStreams } from "./propose/stream.ts";
import { proposeTagged } from "./propose/tagged.ts";
import { separatorsOf, separatorsOutside } from "./separators.ts";
import { buildStructure, type Structure } from "./structure/build.ts";
import { observationsOf } from "./to-table.ts";
import type { RejectedTable } from "./types.ts";

export interface Accepted {
  structure: Structure;
  seen: Observed;
}

export interface Search {
  accepted: Accepted[];
  rejected: RejectedTable[];
}

/** A candidate with more of its text than this in an accepted table is that table again. */
const MAX_SHARED_TEXT = 0.8;

function linesWithout(lines: Line[], taken: Set<Word>): Line[] {
  if (!taken.size) return lines;
  const isFree = (chunk: Chunk): boolean => !taken.has(chunk.words[0]);
  return lines.flatMap((line) => {
    if (line.chunks.every(isFree)) return [line];
    const chunks = line.chunks.filter(isFree);
    return chunks.length ? [lineOf(chunks)] : [];
  });
}

const chunkCount = (lines: Line[]): number => lines.reduce((count, line) => count + line.chunks.length, 0);

export function searchPage(page: Page, { decisions, limits }: Settings): Search {
  const search: Search = { accepted: [], rejected: [] };
  const lines = linesOf(chunksOf(page.phrases)).map(withSignsAttached);
  const decided = proposeDecided(page, lines, decisions);
  const mayHaveCells =
    page.rules.length > MIN_ROWS_IN_ONE_COLUMN + 2 ||
    lines.some((line) => (page.rules.length ? line.chunks.length > 1 : isSplit(line)));
  if (!decided.length && !mayHaveCells) return search;

  const separators = separatorsOf(page);
  const dismissed = dismissedAreas(page, decisions);
  const taken = new Set<Word>();
  const overlaps = (proposal: Rect, area: Rect): boolean =>
    sharedArea(proposal, area) > 0.5 * Math.min(areaOf(proposal), areaOf(area));
  const consider = (whole: Proposal): void => {
    const proposal = { ...whole, lines: linesWithout(whole.lines, taken) };
    const nested = search.accepted
      .map(({ structure }) => structure.proposal)
      .filter((inner) => whole.source === "grid" && contains(whole, inner, -1));
    if (
      !proposal.lines.length ||
      (!nested.length && chunkCount(proposal.lines) < (1 - MAX_SHARED_TEXT) * chunkCount(whole.lines))
    )
      return;
    checkLimit(limits, "tableCells", chunkCount(proposal.lines));
    const structure = buildStructure(proposal, nested.reduce(separatorsOutside, separators), limits);
    const seen = observe(structure, page);
    const isDismissed = dismissed.some((area) => overlaps(proposal, area));
    const reason = proposal.source === "decision" ? undefined : isDismissed ? "dismissed" : objectionTo(seen);
    if (reason) {
      search.rejected.push({
        page: page.number,
        box: displayBox(page, proposal),
        reason,
        observations: observationsOf(seen),
      });
      return;
    }
    search.accepted.push({ structure, seen });
    for (const line of proposal.lines) for (const chunk of line.chunks) for (const word of chunk.words) taken.add(word);
  };

  const gutters = pageGutters(lines, boundsOf(lines));
  decided.forEach(consider);
  proposeRuled(lines, separators, gutters, median(lines.map((line) => line.size))).forEach(consider);
  proposeTagged(linesWithout(lines, taken)).forEach(consider);
  const obstacles = search.accepted.map(({ structure }) => structure.proposal);
  proposeStreams(linesWithout(lines, taken), gutters, separators.across, obstacles).forEach(consider);
  return search;
}
