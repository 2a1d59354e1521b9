/** What each row is for, and how far its label is indented. */
import { clusterBy, countOf } from "../../geometry/series.ts";
import { isValue } from "../chunks.ts";
import { TOTAL_LABEL } from "../shape.ts";
import type { Placement } from "./grid.ts";

export type RowRole = "header" | "section" | "total" | "data";

const MIN_INDENT_IN_EMS = 0.4;

interface Amount {
  column: number;
  amount: number;
}

/** The digits of a figure as one signed integer. Within a column the decimals agree, so sums still hold. */
function amountOf({ first, chunks: [{ text, shape }, more] }: Placement): Amount {
  const isFigure = first > 0 && shape === "number" && !more;
  return { column: first, amount: isFigure ? Number(text.replace(/\D/g, "")) * (/^\D*[-−–(]/.test(text) ? -1 : 1) : 0 };
}

/** Whether a row's figures are the sums of the rows above, in most of its columns. */
function addsUp(amounts: Amount[], sums: number[]): boolean {
  const figures = amounts.filter(({ amount }) => amount);
  const matching = figures.filter(({ column, amount }) => amount === sums[column]);
  // Small numbers add up by chance.
  const isTelling = matching.some(({ amount }) => Math.abs(amount) >= (matching.length > 1 ? 20 : 200));
  return isTelling && matching.length >= 0.6 * figures.length;
}

/** `rows` holds the cells with text that start in each row. */
export function rowRoles(rows: Placement[][], headerRows: number, columnCount: number): RowRole[] {
  const sums = new Array<number>(columnCount).fill(0);
  let summed = 0;
  return rows.map((row, index): RowRole => {
    if (index < headerRows) return "header";
    const [label] = row;
    if (!label) return "data";
    const isSection =
      row.length === 1 && label.first === 0 && columnCount > 1 && !isValue(label.chunks[0]) && index < rows.length - 1;
    const amounts = row.map(amountOf);
    const isTotal =
      countOf(row, (cell) => isValue(cell.chunks[0])) > 0 &&
      (TOTAL_LABEL.test(label.chunks[0].text) || (summed >= 2 && addsUp(amounts, sums)));
    if (isSection || isTotal) {
      sums.fill(0);
      summed = 0;
      return isTotal ? "total" : "section";
    }
    for (const { column, amount } of amounts) sums[column] += amount;
    summed++;
    return "data";
  });
}

/** The indent level of each label that is indented. Centred or right-aligned labels have no levels. */
export function indentLevels(labels: Placement[], em: number): Map<Placement, number> {
  const stops = clusterBy(labels, (label) => label.chunks[0].left, MIN_INDENT_IN_EMS * em);
  const sharesStop = (position: (label: Placement) => number): boolean =>
    clusterBy(labels, position, 0.1 * em).length < stops.length;
  const isOtherwiseAligned =
    sharesStop(({ chunks: [{ right }] }) => right) || sharesStop(({ chunks: [{ left, right }] }) => (left + right) / 2);
  if (stops.length < 2 || stops.length > 6 || isOtherwiseAligned) return new Map();
  return new Map(stops.flatMap((stop, level) => (level ? stop.map((label) => [label, level] as const) : [])));
}
