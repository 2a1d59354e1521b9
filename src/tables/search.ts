/** Runs the detectors over the upright text of a page, and puts each proposal before the builder and the judge. */
import { areaOf, boundsOf, contains, type Rect, sharedArea } from "../geometry/rect.ts";
import { countOf, median, sumOf } from "../geometry/series.ts";
import type { Observations } from "../model/common.ts";
import { displayBox } from "../model/display.ts";
import { checkLimit } from "../model/limits.ts";
import type { Settings } from "../model/options.ts";
import type { Page, Word } from "../page/types.ts";
import { cellLinesOf, mayHaveCells } from "./cell-lines.ts";
import { addRemainder, type Chunk, chunksIn, type Line, lineOf } from "./chunks.ts";
import { leadsToPages, type PageList, pageListOf } from "./judge/contents-page.ts";
import { objectionTo } from "./judge/judge.ts";
import { type Candidate, observe } from "./judge/observe.ts";
import { isSplit } from "./lines.ts";
import { dismissedAreas, proposeDecided } from "./propose/decided.ts";
import { type Proposal, proposalOf } from "./propose/proposal.ts";
import { pageGutters } from "./propose/prose.ts";
import { proposeRuled } from "./propose/ruled.ts";
import { withoutRunningHead } from "./propose/running-head.ts";
import { partsSideBySide } from "./propose/side-by-side.ts";
import { proposeStreams } from "./propose/stream.ts";
import { proposeTagged } from "./propose/tagged.ts";
import { joinedInRows, type Separators, separatorsOf, separatorsOutside } from "./separators.ts";
import { buildStructure } from "./structure/build.ts";
import { observationsOf } from "./to-table.ts";
import type { RejectedTable } from "./types.ts";

export interface Search {
  accepted: Candidate[];
  rejected: RejectedTable[];
}

/** A candidate with more of its text than this in an accepted table is that table again. */
const MAX_SHARED_TEXT = 0.8;

function linesWithout(lines: Line[], { accepted, taken }: Inquiry): Line[] {
  if (!accepted.length) return lines;
  const { top, bottom } = boundsOf(accepted.map(({ structure }) => structure.proposal));
  const isFree = (chunk: Chunk): boolean => !taken.has(chunk.words[0]);
  const free: Line[] = [];
  for (const line of lines) {
    const chunks = line.bottom < top || line.top > bottom ? line.chunks : line.chunks.filter(isFree);
    if (chunks.length) addRemainder(free, chunks.length < line.chunks.length ? lineOf(chunks) : line);
  }
  return free;
}

const chunkCount = (lines: Line[]): number => sumOf(lines, (line) => line.chunks.length);

const overlap = (a: Rect, b: Rect): boolean => sharedArea(a, b) > 0.5 * Math.min(areaOf(a), areaOf(b));

/** A search under way. */
interface Inquiry extends Search {
  page: Page;
  /** The page with its shading joined along the rows. */
  shaded: Page;
  isSideways: boolean;
  pageList: PageList;
  settings: Settings;
  separators: Separators;
  /** The first word of each chunk that an accepted table holds. */
  taken: Set<Word>;
}

function reject({ page, rejected }: Inquiry, area: Rect, reason: string, observations: Observations): void {
  rejected.push({ page: page.number, box: displayBox(page, area), reason, observations });
}

function consider(inquiry: Inquiry, whole: Proposal): void {
  const { page, settings, accepted, taken } = inquiry;
  const proposal = proposalOf(whole, whole.source, linesWithout(whole.lines, inquiry), whole.columnEdges);
  const nested = accepted
    .map(({ structure }) => structure.proposal)
    .filter((inner) => whole.source === "grid" && contains(whole, inner, -1));
  const count = chunkCount(proposal.lines);
  if (!count || (!nested.length && count < (1 - MAX_SHARED_TEXT) * chunkCount(whole.lines))) return;
  checkLimit(settings.limits, "tableCells", count);

  const isDecided = proposal.source === "decision";
  const led = isDecided || proposal.source === "grid" ? undefined : leadsToPages(proposal, page, inquiry.pageList);
  if (led) {
    reject(inquiry, proposal, led.pageLists ? "index" : "contents", led);
    return;
  }
  const structure = buildStructure(proposal, nested.reduce(separatorsOutside, inquiry.separators), settings.limits);
  const parts = partsSideBySide(structure);
  if (parts.length) {
    for (const part of parts) consider(inquiry, part);
    return;
  }
  const candidate = observe(structure, page, inquiry.shaded);
  const { seen } = candidate;
  const isDismissed = dismissedAreas(page, settings.decisions).some((area) => overlap(proposal, area));
  const objection = isDismissed ? "dismissed" : objectionTo(seen, inquiry.isSideways);
  if (objection && !isDecided) {
    reject(inquiry, proposal, objection, observationsOf(seen));
    return;
  }
  accepted.push(candidate);
  chunksIn(proposal.lines).forEach(({ words }) => void taken.add(words[0]));
}

/** Rules across alone frame only lines that have cells. */
function mayBeFramed({ rules, fills, phrases }: Page): boolean {
  if (rules.length + fills.length < 2) return false;
  return fills.length > 0 || rules.some(({ horizontal }) => !horizontal) || mayHaveCells(phrases, 1);
}

export function searchPage(page: Page, settings: Settings, isSideways: boolean): Search {
  // Most pages are prose, with too few rules to frame anything and no two lines that have cells.
  const mayBeMarked = mayBeFramed(page) || settings.decisions.length > 0;
  const lines = mayBeMarked || mayHaveCells(page.phrases, 2) ? withoutRunningHead(cellLinesOf(page.phrases), page) : [];
  if (!lines.length || (!mayBeMarked && countOf(lines, isSplit) < 2)) return { accepted: [], rejected: [] };

  const shaded = { ...page, fills: joinedInRows(page.fills) };
  const separators = separatorsOf(shaded);
  const pageList = pageListOf(page, lines);
  const inquiry: Inquiry = {
    accepted: [],
    rejected: [],
    page,
    shaded,
    isSideways,
    pageList,
    settings,
    separators,
    taken: new Set(),
  };
  const considerAll = (proposals: Proposal[]): void => {
    for (const proposal of proposals) consider(inquiry, proposal);
  };
  const gutters = pageGutters(lines, boundsOf(lines));
  considerAll(proposeDecided(page, lines, settings.decisions));
  if (separators.across.length)
    considerAll(proposeRuled(lines, separators, page.drawings, gutters, median(lines.map((line) => line.size))));
  const unruled = linesWithout(lines, inquiry);
  // Reading tags means reading the structure tree, which prose can do without.
  if (countOf(unruled, isSplit) < 2) return inquiry;
  const ruledCount = inquiry.accepted.length;
  considerAll(proposeTagged(unruled));
  const untagged = inquiry.accepted.length > ruledCount ? linesWithout(unruled, inquiry) : unruled;
  const obstacles = inquiry.accepted.map(({ structure }) => structure.proposal);
  considerAll(proposeStreams(untagged, gutters, separators.across, obstacles));
  return inquiry;
}
