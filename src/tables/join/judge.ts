/** Decides whether a fragment continues the table before it. A wrong join is worse than a missed one. */
import { centreX } from "../../geometry/rect.ts";
import { shareOf } from "../../geometry/series.ts";
import type { Observations } from "../../model/common.ts";
import { rounded } from "../../model/display.ts";
import type { Cell } from "../../model/table.ts";
import type { Gap } from "./between.ts";
import { type Chain, lastOf } from "./chain.ts";
import { type ColumnMatch, matchColumns } from "./columns.ts";
import { type Fingerprint, filledIn, labelOf, typeOf } from "./fingerprint.ts";
import { hasOwnHeader, type Repeat, repeatedHeader } from "./header.ts";
import { saysCarried, saysContinued, totalScope } from "./wording.ts";

/** The blank foot and head of a page that a table runs off and on to, margins included. */
const MAX_ROOM_IN_PAGE_HEIGHTS = 0.25;
/** Pages that are broken by hand, or after a fixed number of rows, end early but alike. */
const MIN_ROWS_OF_FULL_PAGE = 15;
const MIN_ROWS_TO_SHOW_STRIPES = 4;
const MIN_TYPE_AGREEMENT = 0.75;
const MAX_TEXT_SIZE_CHANGE = 0.12;

export interface Judgement {
  verdict: "join" | "doubt" | "apart";
  observations: Observations;
  match: ColumnMatch;
  repeat: Repeat | undefined;
}

/** Whether `later` stands on the next page, or in the next column of the same one. */
export function follows(earlier: Fingerprint, later: Fingerprint): boolean {
  if (later.frame.number !== earlier.frame.number) return later.frame.number === earlier.frame.number + 1;
  const middle = centreX(later.source);
  return (middle > earlier.source.right || middle < earlier.source.left) && later.source.top < earlier.source.bottom;
}

/** 1 where a column counts on across the break, -1 where it starts again, otherwise 0. */
function numbering(earlier: Fingerprint, later: Fingerprint, from: number): number {
  const counts = (rows: Fingerprint["rows"], side: number): number[] =>
    rows.map((row) => Number(/^(\d{1,7})[.)]?$/.exec(row.at(side)?.text ?? "")?.[1])).filter((count) => count >= 0);
  for (const side of [0, -1]) {
    const [last, next] = [
      counts(earlier.rows.slice(-6), side).slice(-3),
      counts(later.rows.slice(from, from + 6), side),
    ];
    if (last.length < 3 || last[1] !== last[0] + 1 || last[2] !== last[1] + 1) continue;
    if (next[0] === last[2] + 1) return 1;
    if (next[0] === 1 && next[1] === 2) return -1;
  }
  return 0;
}

/** The same row labels in the same order are another table of the same form, or its further columns. */
function repeatsLabels(earlier: Fingerprint, later: Fingerprint, from: number): boolean {
  const labels = (rows: Fingerprint["rows"]): string[] =>
    rows.flatMap(([cell]) => (cell?.column === 0 && typeOf(cell) !== "empty" ? cell.text : []));
  const next = labels(later.rows.slice(from));
  const last = labels(earlier.rows.slice(Math.max(from, earlier.table.headerRows)));
  if (next.length < 3 || new Set(next).size < 0.8 * next.length) return false;
  return next.filter((label, i) => label === last[i]).length >= 0.7 * Math.min(next.length, Math.max(3, last.length));
}

/** A total that the table has printed before under the same label sums only a group. */
function lastTotal({ rows }: Fingerprint): ReturnType<typeof totalScope> | undefined {
  const isTotal = (row: Cell[]): boolean => row.some(({ role }) => role === "total");
  const filled = rows.filter((row) => filledIn(row).length);
  const last = filled.pop();
  if (!last || !isTotal(last)) return undefined;
  const label = labelOf(last);
  const scope = totalScope(label);
  return scope === "whole" && filled.some((row) => isTotal(row) && labelOf(row) === label) ? "unclear" : scope;
}

/** How a fragment is drawn: whether its columns are ruled and its rows shaded, and in what size. */
function isDrawnAlike(a: Fingerprint, b: Fingerprint): boolean {
  const ruled = ({ rows, table }: Fingerprint): number =>
    shareOf(
      rows
        .slice(-4)
        .flat()
        .filter(({ column, columnSpan }) => column + columnSpan < table.columnCount),
      ({ right }) => right === "rule",
    );
  const shaded = ({ rows, table }: Fingerprint): number =>
    shareOf(rows.slice(table.headerRows), (row) => row.some(({ shading }) => shading));
  const [plainer, other] = [shaded(a), shaded(b)].sort((x, y) => x - y);
  if (!plainer && other > 0.4 && Math.min(a.rows.length, b.rows.length) >= MIN_ROWS_TO_SHOW_STRIPES) return false;
  const sizes = a.source.textSize / b.source.textSize;
  return Math.abs(ruled(a) - ruled(b)) < 0.75 && (Math.abs(1 - sizes) <= MAX_TEXT_SIZE_CHANGE || a.isScanned);
}

interface Room {
  below: number;
  above: number;
}

/** The blank height at the break, less the row that did not fit into it. */
function roomAt(earlier: Fingerprint, later: Fingerprint, gap: Gap, from: number): Room {
  const { rowEdges } = later.source;
  const tallest = Math.max(
    0,
    ...(later.rows[from] ?? []).map(({ rowSpan }) => rowEdges[from + rowSpan] - rowEdges[from]),
  );
  return {
    below: Math.max(0, earlier.frame.height - gap.filledTo - tallest) / earlier.frame.height,
    above: gap.startsAt / later.frame.height,
  };
}

function isAtPageEdge({ links }: Chain, later: Fingerprint, room: Room, repeat: Repeat | undefined): boolean {
  const earlier = links[links.length - 1].print;
  const isSamePage = earlier.frame.number === later.frame.number;
  if (earlier.isSideways || later.isSideways) return repeat !== undefined && !isSamePage;
  if (isSamePage) return room.below <= MAX_ROOM_IN_PAGE_HEIGHTS;
  const endsAlike =
    earlier.rows.length >= MIN_ROWS_OF_FULL_PAGE &&
    [later, links.at(-2)?.print].some(
      (other) => other && Math.abs(earlier.source.bottom - other.source.bottom) <= 3 * earlier.source.textSize,
    );
  return (room.below <= MAX_ROOM_IN_PAGE_HEIGHTS || endsAlike) && room.above <= MAX_ROOM_IN_PAGE_HEIGHTS;
}

function named(signs: Record<string, boolean>): Observations {
  const observations: Observations = {};
  for (const name in signs) if (signs[name]) observations[name] = 1;
  return observations;
}

/** Where the source itself says that the table goes on. `from` is the first row under a repeated header. */
function cuesOf(earlier: Fingerprint, later: Fingerprint, gap: Gap, from: number): Observations {
  const lastRow = earlier.rows[earlier.rows.length - 1];
  const says = (row: Cell[]): boolean => row.some(({ text }) => saysContinued(text));
  return named({
    continuedNote: gap.roles.has("continued") || says(lastRow) || later.rows.slice(0, from + 1).some(says),
    carriedForward: saysCarried(labelOf(lastRow)),
    numberingRunsOn: numbering(earlier, later, from) > 0,
  });
}

/** Most neighbours are parted by what stands between them, and need not be compared. */
export function plainlyApart(earlier: Fingerprint, later: Fingerprint, gap: Gap): Observations | undefined {
  const { roles } = gap;
  const isParted = roles.has("heading") || roles.has("content");
  const hasCue = (): boolean => Object.keys(cuesOf(earlier, later, gap, later.table.headerRows)).length > 0;
  if (!roles.has("caption") && (!isParted || hasCue())) return undefined;
  return named({
    caption: roles.has("caption"),
    newHeading: roles.has("heading"),
    contentBetween: roles.has("content"),
  });
}

export function judge(chain: Chain, later: Fingerprint, gap: Gap): Judgement {
  const first = chain.links[0].print;
  const earlier = lastOf(chain).print;
  const match = matchColumns(chain.widest, later);
  const repeat = repeatedHeader(first, later);
  const from = repeat?.rows ?? 0;
  const room = roomAt(earlier, later, gap, from);
  const total = lastTotal(earlier);
  const cues = cuesOf(earlier, later, gap, from);
  const isAnnounced = Object.keys(cues).length > 0;
  const hasSameCount = chain.widest.table.columnCount === later.table.columnCount;
  const isHeadless = !repeat && chain.headerRows > 0;

  const blockers = named({
    closingTotal: total === "whole" && !isAnnounced,
    caption: gap.roles.has("caption"),
    newHeading: gap.roles.has("heading") && !cues.continuedNote,
    contentBetween: (gap.roles.has("content") || (gap.rests.length > 0 && from > 0)) && !isAnnounced,
    otherColumns: match.alignment === "none" && !(hasSameCount && (repeat || isAnnounced)),
    otherHeader: hasOwnHeader(earlier, later, from),
    otherTypes: match.typeAgreement < (repeat || isAnnounced ? 0 : 0.5),
  });
  const doubts = isAnnounced
    ? named({ columnsFused: match.isFused })
    : named({
        notAtPageEdge: !isAtPageEdge(chain, later, room, repeat),
        textAfterTable: gap.roles.has("note"),
        possibleTotal: total === "unclear" && !isHeadless,
        numberingRestarts: numbering(earlier, later, from) < 0,
        sameRowLabels: repeatsLabels(earlier, later, from),
        columnsMoved: !repeat && match.alignment === "loose",
        columnsFused: match.isFused,
        typesDiffer: !repeat && match.typeAgreement < MIN_TYPE_AGREEMENT,
        styleDiffers: !repeat && !isDrawnAlike(earlier, later),
      });

  const observations = {
    edgeDrift: rounded(match.drift),
    columnCountChange: later.table.columnCount - chain.widest.table.columnCount,
    typeAgreement: rounded(match.typeAgreement),
    widthRatio: rounded(match.widthRatio),
    repeatedHeaderRows: from,
    roomBelow: rounded(room.below),
    roomAbove: rounded(room.above),
    ...cues,
    ...blockers,
    ...doubts,
  };
  // What calls itself a continuation may be one, even where its columns cannot be matched.
  const isBlocked = Object.keys(blockers).length > 0;
  const isDoubted = isBlocked ? cues.continuedNote && !blockers.caption : Object.keys(doubts).length > 0;
  const verdict = isDoubted ? "doubt" : isBlocked ? "apart" : "join";
  return { verdict, observations, match, repeat };
}
