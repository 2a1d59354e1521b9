/** Which columns of two fragments are the same ones. */
import { countOf, maxBy } from "../../geometry/series.ts";
import type { Fingerprint } from "./fingerprint.ts";
import { repeatedForm } from "./wording.ts";

/** Drawn edges repeat exactly. Edges in white space move with the text on each page. */
const MAX_DRIFT_IN_WIDTHS = { drawn: 0.02, inferred: 0.1 };
const MAX_WIDTH_CHANGE = { drawn: 0.04, inferred: 0.25 };
/** More missing columns than this are another table, not columns that happen to be empty. */
const MAX_MISSING_SHARE = 0.34;

export interface ColumnMatch {
  /** For each column of the fragment that has fewer, its column in the other. */
  columns: number[];
  /** Whether the edges agree closely enough to tell by themselves. */
  isAligned: boolean;
  /** The furthest that an edge lies from its counterpart, in table widths. */
  drift: number;
  widthRatio: number;
  /** The share of comparable columns that hold the same type of value. */
  typeAgreement: number;
}

const identity = (count: number): number[] => Array.from({ length: count }, (_, column) => column);
const ascends = (columns: readonly number[]): boolean => columns.every((column, i) => column > (columns[i - 1] ?? -1));

/** Columns are the same where their headers are. */
function byHeader(narrow: Fingerprint, wide: Fingerprint): number[] | undefined {
  const headings = ({ table }: Fingerprint): string[] => {
    const texts = new Array<string>(table.columnCount).fill("");
    for (const { row, column, columnSpan, text } of table.cells) {
      if (row < table.headerRows && columnSpan === 1) texts[column] += repeatedForm(text);
    }
    return texts;
  };
  const wanted = headings(wide);
  let from = 0;
  const columns = headings(narrow).map((heading) => {
    from = wanted.indexOf(heading, from) + 1;
    return from - 1;
  });
  return wanted.some(Boolean) && ascends(columns) ? columns : undefined;
}

/** Where each column's content lies, in points along the direction that the table reads. */
function extentsOf({ source, table }: Fingerprint): [number, number][] {
  return identity(table.columnCount).map((column) => [source.columnEdges[column], source.columnEdges[column + 1]]);
}

/** Each column goes with the one that it overlaps most, once the fragment is moved by `shift`. */
function byPosition(narrow: Fingerprint, wide: Fingerprint, shift: number): { columns: number[]; fit: number } {
  const targets = extentsOf(wide);
  let fit = 0;
  const columns = extentsOf(narrow).map(([start, end]) => {
    const shared = (column: number): number =>
      Math.min(end + shift, targets[column][1]) - Math.max(start + shift, targets[column][0]);
    const best = maxBy(identity(targets.length), shared) ?? 0;
    fit += shared(best) / Math.max(end - start, targets[best][1] - targets[best][0]);
    return best;
  });
  return { columns, fit: ascends(columns) ? fit / columns.length : 0 };
}

/** Mirrored margins move a table, and an empty outer column moves one of its sides. */
function bestPosition(narrow: Fingerprint, wide: Fingerprint): { columns: number[]; fit: number } {
  const toLeft = wide.source.columnEdges[0] - narrow.source.columnEdges[0];
  const tries = [0, toLeft, toLeft + wide.width - narrow.width].map((shift) => byPosition(narrow, wide, shift));
  return maxBy(tries, ({ fit }) => fit) ?? tries[0];
}

const MIN_POSITION_FIT = 0.6;

/** The best pairing, however poor, since a person's decision may join any two tables. */
export function matchColumns(a: Fingerprint, b: Fingerprint): ColumnMatch {
  const [narrow, wide] = a.table.columnCount < b.table.columnCount ? [a, b] : [b, a];
  const missing = wide.table.columnCount - narrow.table.columnCount;
  const isDrawn = [a, b].every(({ table, isScanned }) => table.kind === "lattice" && !isScanned);
  const exactness = isDrawn ? "drawn" : "inferred";
  const widthRatio = narrow.width < wide.width ? narrow.width / wide.width : wide.width / narrow.width;
  const drift = Math.max(
    ...narrow.edges.map((edge, i) =>
      missing ? Math.min(...wide.edges.map((other) => Math.abs(edge - other))) : Math.abs(edge - wide.edges[i]),
    ),
  );
  let columns = identity(narrow.table.columnCount);
  let isAligned = drift <= MAX_DRIFT_IN_WIDTHS[exactness] && 1 - widthRatio <= MAX_WIDTH_CHANGE[exactness];
  if (missing) {
    const named = byHeader(narrow, wide);
    const placed = bestPosition(narrow, wide);
    columns = named ?? (placed.fit > 0 ? placed.columns : columns);
    const isFew = missing <= MAX_MISSING_SHARE * wide.table.columnCount;
    isAligned = isFew && (named !== undefined || (placed.fit >= MIN_POSITION_FIT && (isAligned || !isDrawn)));
  }
  const pairs = columns
    .map((column, i) => [narrow.types[i], wide.types[column]])
    .filter((types) => types.every((type) => type && type !== "empty"));
  const typeAgreement = pairs.length ? countOf(pairs, ([one, other]) => one === other) / pairs.length : 1;
  return { columns, isAligned, drift, widthRatio, typeAgreement };
}
