/** Chooses between two ways of reading a column, from the cells that can be read in only one. */
import { countOf, sumOf } from "../../geometry/series.ts";
import type { DecimalMark, PrintedNumber } from "./number.ts";

/** How many cells can be read only the first way, and how many only the second. */
export type Votes = readonly [number, number];

/** A stray "1,2" among amounts is a list of notes. More dissent than this is a column that mixes conventions. */
const MAX_DISSENT_SHARE = 0.1;

export function votesOf<Way extends string>(readings: readonly Record<Way, unknown>[], ways: readonly Way[]): Votes {
  return [countOf(readings, (reading) => !reading[ways[1]]), countOf(readings, (reading) => !reading[ways[0]])];
}

export const pooled = (votes: readonly Votes[]): Votes => [sumOf(votes, (v) => v[0]), sumOf(votes, (v) => v[1])];

/** The column decides. Only if it has no say does its table, and then only if no cell there disagrees. */
export function chosen<Way extends string>(column: Votes, table: Votes, ways: readonly Way[]): Way | undefined {
  const cast = column[0] + column[1];
  if (cast) return Math.min(...column) <= cast * MAX_DISSENT_SHARE ? ways[Number(column[1] > column[0])] : undefined;
  return !table[0] === !table[1] ? undefined : ways[Number(table[1] > 0)];
}

export const isAmbiguous = ({ point, comma }: PrintedNumber): boolean =>
  point !== undefined && comma !== undefined && point.number !== comma.number;

/**
 * The decimal mark of numbers that all look like 1,234 or 987. Their separator groups thousands if whole hundreds
 * stand among them, since decimals are printed to one precision, or if they are money, which has no thousandths.
 */
export function markByGrouping(numbers: readonly PrintedNumber[]): DecimalMark | undefined {
  const separated = numbers.filter(isAmbiguous);
  const withComma = separated.filter(({ digits }) => digits.includes(","));
  if (!separated.length || (withComma.length && withComma.length < separated.length)) return undefined;
  if (
    withComma.length &&
    separated.some(({ currency, inParentheses }) => inParentheses || /[$£¥円]/.test(currency ?? ""))
  ) {
    return "point";
  }
  const groups = numbers.some(({ digits }) => /^\d{3}$/.test(digits)) && !separated.some((n) => n.isPercentage);
  if (!groups) return undefined;
  return withComma.length ? "point" : "comma";
}
