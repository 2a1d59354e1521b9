/** Which columns of two fragments are the same ones. */
import { centreX, type Rect } from "../../geometry/rect.ts";
import { maxBy, shareOf, sumOf } from "../../geometry/series.ts";
import { type Fingerprint, headingsOf, isHeaderAlone } from "./fingerprint.ts";

/** Drawn edges repeat exactly. Edges in white space move with the text on each page, but its alignment does not. */
const MAX_DRAWN_DRIFT_IN_WIDTHS = 0.02;
const MAX_DRAWN_WIDTH_CHANGE = 0.04;
const MAX_TEXT_OFFSET_IN_EMS = 1.5;
/** A table that is laid out afresh on each page stays about this near to its earlier self. */
const MAX_LOOSE_DRIFT_IN_WIDTHS = 0.06;
const MAX_LOOSE_WIDTH_CHANGE = 0.15;
/** More missing columns than this are another table, not columns that happen to be empty. */
const MAX_MISSING_SHARE = 0.34;

export interface ColumnRange {
  first: number;
  last: number;
}

export interface ColumnMatch {
  /** For each column of the fragment that has fewer, its columns in the other. */
  columns: ColumnRange[];
  /** Only an exact alignment tells by itself that the columns are the same. */
  alignment: "exact" | "loose" | "none";
  /** One column's text lies under two of the other fragment's, so its values cannot be placed. */
  isFused: boolean;
  /** The furthest that an edge lies from its counterpart, in table widths. */
  drift: number;
  widthRatio: number;
  /** The share of comparable columns that hold the same type of value. */
  typeAgreement: number;
}

const identity = (count: number): number[] => Array.from({ length: count }, (_, column) => column);
export const singly = (columns: readonly number[]): ColumnRange[] => columns.map((first) => ({ first, last: first }));
const ascends = (columns: readonly number[]): boolean => columns.every((column, i) => column > (columns[i - 1] ?? -1));

/** Columns are the same where their headers are. */
function byHeader(narrow: Fingerprint, wide: Fingerprint): number[] | undefined {
  const wanted = headingsOf(wide);
  let from = 0;
  const columns = headingsOf(narrow).map((heading) => {
    from = wanted.indexOf(heading, from) + 1;
    return from - 1;
  });
  return ascends(columns) && columns.slice(1).every((column) => wanted[column]) ? columns : undefined;
}

/** How far apart two columns' texts are at the side by which they line up best. */
export function offsetBetween(a: Rect, b: Rect, shift: number): number {
  const offsets = [a.left - b.left, a.right - b.right, centreX(a) - centreX(b)];
  return Math.min(...offsets.map((offset) => Math.abs(offset + shift)));
}

const hasText = ({ left, right }: Rect): boolean => left < right;

/** A column with no text is known by its edges. */
function extentsOf({ source: { columnTexts, columnEdges } }: Fingerprint): Rect[] {
  return columnTexts.map((text, i) =>
    hasText(text) ? text : { ...text, left: columnEdges[i], right: columnEdges[i + 1] },
  );
}

interface Pairing {
  columns: number[];
  /** In ems, for the columns that have text in both fragments. */
  offsets: number[];
  isFused: boolean;
}

/** Each column goes with the one that it lines up with, once the fragment is moved by `shift`. */
function pairedAt(narrow: Fingerprint, wide: Fingerprint, shift: number): Pairing {
  const targets = extentsOf(wide);
  const extents = extentsOf(narrow);
  const choices = identity(targets.length);
  const columns = extents.map((extent, i) =>
    extents.length === targets.length
      ? i
      : (maxBy(choices, (column) => -offsetBetween(extent, targets[column], shift)) ?? 0),
  );
  const offsets = columns.flatMap((column, i) =>
    hasText(narrow.source.columnTexts[i]) && hasText(wide.source.columnTexts[column])
      ? offsetBetween(extents[i], targets[column], shift) / wide.source.textSize
      : [],
  );
  const absent = targets.filter((_, column) => !columns.includes(column));
  const covers = (extent: Rect, target: Rect): boolean =>
    extent.left + shift < centreX(target) && centreX(target) < extent.right + shift;
  const isFused = absent.some((target) =>
    extents.some((extent, i) => narrow.types[i] !== "text" && covers(extent, target)),
  );
  return { columns, offsets, isFused };
}

const linesUp = ({ offsets }: Pairing): boolean => offsets.length > 1 && Math.max(...offsets) <= MAX_TEXT_OFFSET_IN_EMS;

/** Mirrored margins move a table. Evenly spaced columns also fit when moved by one, so staying put comes first. */
function byPosition(narrow: Fingerprint, wide: Fingerprint): Pairing | undefined {
  const [own, targets] = [extentsOf(narrow), extentsOf(wide)];
  const shifts = [0, targets[0].left - own[0].left, targets[targets.length - 1].right - own[own.length - 1].right];
  const pairings = shifts.map((shift) => pairedAt(narrow, wide, shift)).filter(({ columns }) => ascends(columns));
  return pairings.find(linesUp) ?? maxBy(pairings, ({ offsets }) => -sumOf(offsets, Number));
}

/** Where rules are drawn, a column that lacks one inside it spans the two columns that the rule parts elsewhere. */
function byRules(narrow: Fingerprint, wide: Fingerprint): ColumnRange[] | undefined {
  const choices = identity(wide.edges.length);
  const rules = narrow.edges.map((edge) => maxBy(choices, (i) => -Math.abs(edge - wide.edges[i])) ?? 0);
  return ascends(rules) ? rules.slice(1).map((next, i) => ({ first: rules[i], last: next - 1 })) : undefined;
}

/** The best pairing, however poor, since a person's decision may join any two tables. */
export function matchColumns(a: Fingerprint, b: Fingerprint): ColumnMatch {
  const [narrow, wide] = a.table.columnCount < b.table.columnCount ? [a, b] : [b, a];
  const missing = wide.table.columnCount - narrow.table.columnCount;
  const widthRatio = Math.min(a.width, b.width) / Math.max(a.width, b.width);
  const driftOf = (edge: number, i: number): number =>
    missing ? Math.min(...wide.edges.map((other) => Math.abs(edge - other))) : Math.abs(edge - wide.edges[i]);
  const drift = Math.max(...narrow.edges.map(driftOf));
  const isDrawn = [a, b].every(({ table, isScanned }) => table.kind === "lattice" && !isScanned);
  const edgesAgree = drift <= MAX_DRAWN_DRIFT_IN_WIDTHS && 1 - widthRatio <= MAX_DRAWN_WIDTH_CHANGE;
  const ruled = edgesAgree && (isDrawn || !missing) ? byRules(narrow, wide) : undefined;
  const named = missing ? byHeader(narrow, wide) : undefined;
  const placed = byPosition(narrow, wide);
  const columns = ruled ?? singly(named ?? placed?.columns ?? identity(narrow.table.columnCount));

  const isExact = ruled || named || (!isDrawn && placed && linesUp(placed));
  const isLoose = !missing && drift <= MAX_LOOSE_DRIFT_IN_WIDTHS && 1 - widthRatio <= MAX_LOOSE_WIDTH_CHANGE;
  const isFew = missing <= MAX_MISSING_SHARE * wide.table.columnCount;
  const alignment = isFew && isExact ? "exact" : isLoose ? "loose" : "none";
  return {
    columns,
    alignment,
    isFused: !ruled && !named && placed?.isFused === true,
    drift,
    widthRatio,
    typeAgreement: isHeaderAlone(a) ? 1 : typeAgreement(narrow, wide, columns),
  };
}

function typeAgreement(narrow: Fingerprint, wide: Fingerprint, columns: readonly ColumnRange[]): number {
  const pairs = columns
    .map(({ first }, i) => [narrow.types[i], wide.types[first]])
    .filter((types) => types.every((type) => type && type !== "empty"));
  return pairs.length ? shareOf(pairs, ([one, other]) => one === other) : 1;
}
