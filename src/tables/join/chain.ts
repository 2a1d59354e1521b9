import type { Observations } from "../../model/common.ts";
import type { Rest } from "./between.ts";
import { type ColumnRange, singly } from "./columns.ts";
import type { Fingerprint } from "./fingerprint.ts";

/** A fragment as a part of its logical table. */
export interface Link {
  print: Fingerprint;
  /** For each of its columns, the logical table's. */
  columns: ColumnRange[];
  /** How many of its rows repeat the header. */
  repeatedRows: number;
  /** Whether its first row of data is the rest of the row before it. */
  startsCut: boolean;
  rests: Rest[];
  joinedBy: Observations | undefined;
}

/** The fragments of one logical table. */
export interface Chain {
  links: Link[];
  /** The latest of the fragments that have every column. */
  widest: Fingerprint;
  headerRows: number;
}

const ownColumns = ({ table }: Fingerprint): ColumnRange[] => singly([...Array(table.columnCount).keys()]);

export function chainOf(print: Fingerprint): Chain {
  const link = { print, columns: ownColumns(print), repeatedRows: 0, startsCut: false, rests: [], joinedBy: undefined };
  return { links: [link], widest: print, headerRows: print.table.headerRows };
}

export const lastOf = ({ links }: Chain): Link => links[links.length - 1];

/** Gives a fragment its logical columns from `matched`. If it has more than the table so far, the table grows. */
export function placeColumns(chain: Chain, print: Fingerprint, matched: ColumnRange[]): ColumnRange[] {
  const extra = print.table.columnCount - chain.widest.table.columnCount;
  if (extra < 0) return matched;
  for (const link of extra ? chain.links : []) {
    link.columns = link.columns.map(({ first, last }) => ({ first: matched[first].first, last: matched[last].last }));
  }
  chain.widest = print;
  return ownColumns(print);
}
