import type { Observations } from "../../model/common.ts";
import type { Fingerprint } from "./fingerprint.ts";

/** A fragment as a part of its logical table. */
export interface Link {
  print: Fingerprint;
  /** For each of its columns, the logical table's. */
  columns: number[];
  /** How many of its rows repeat the header. */
  repeatedRows: number;
  /** Whether its first row of data is the rest of the row before it. */
  startsCut: boolean;
  joinedBy: Observations | undefined;
}

/** The fragments of one logical table. */
export interface Chain {
  links: Link[];
  /** The latest of the fragments that have every column. */
  widest: Fingerprint;
  headerRows: number;
}

export function chainOf(print: Fingerprint): Chain {
  const columns = print.types.map((_, column) => column);
  const link = { print, columns, repeatedRows: 0, startsCut: false, joinedBy: undefined };
  return { links: [link], widest: print, headerRows: print.table.headerRows };
}

export const lastOf = ({ links }: Chain): Link => links[links.length - 1];

/** Gives a fragment its logical columns from `matched`. If it has more than the table so far, the table grows. */
export function placeColumns(chain: Chain, print: Fingerprint, matched: number[]): number[] {
  const extra = print.table.columnCount - chain.widest.table.columnCount;
  if (extra < 0) return matched;
  if (extra > 0) for (const link of chain.links) link.columns = link.columns.map((column) => matched[column]);
  chain.widest = print;
  return print.types.map((_, column) => column);
}
