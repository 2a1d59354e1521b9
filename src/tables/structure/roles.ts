/** What each row is for, and how far its label is indented. */
import { centreX } from "../../geometry/rect.ts";
import { clusterBy, countOf } from "../../geometry/series.ts";
import { TOTAL_LABEL } from "../shape.ts";
import { holdsValue, type Placement } from "./grid.ts";

export type RowRole = "header" | "section" | "total" | "data";

const MIN_INDENT_IN_EMS = 0.4;

/** The digits of a figure as one signed integer. Within a column the decimals agree, so sums still hold. */
function amountOf({ first, chunks }: Placement): number {
  if (!first || chunks.length > 1 || chunks[0].shape !== "number") return 0;
  const { text } = chunks[0];
  let amount = 0;
  for (let i = 0; i < text.length; i++) {
    const digit = text.charCodeAt(i) - 48;
    if (digit >= 0 && digit <= 9) amount = 10 * amount + digit;
  }
  return /^\D*[-−–(]/.test(text) ? -amount : amount;
}

/** Whether a row's figures are the sums of the rows above, in most of its columns. */
function addsUp(row: Placement[], amounts: number[], sums: number[]): boolean {
  const matching = amounts.filter((amount, index) => amount && amount === sums[row[index].first]);
  if (!matching.length) return false;
  // Small numbers add up by chance.
  const isTelling = matching.some((amount) => Math.abs(amount) >= (matching.length > 1 ? 20 : 200));
  return isTelling && matching.length >= 0.6 * countOf(amounts, Boolean);
}

/** `rows` holds the cells with text that start in each row. */
export function rowRoles(rows: Placement[][], headerRows: number, columnCount: number): RowRole[] {
  const sums = new Array<number>(columnCount).fill(0);
  let summed = 0;
  return rows.map((row, index): RowRole => {
    if (index < headerRows) return "header";
    if (!row.length) return "data";
    const label = row[0];
    const isSection =
      row.length === 1 && label.first === 0 && columnCount > 1 && !holdsValue(label) && index < rows.length - 1;
    const amounts = row.map(amountOf);
    const isTotal =
      row.some(holdsValue) && (TOTAL_LABEL.test(label.chunks[0].text) || (summed >= 2 && addsUp(row, amounts, sums)));
    if (isSection || isTotal) {
      sums.fill(0);
      summed = 0;
      return isTotal ? "total" : "section";
    }
    for (let i = 0; i < row.length; i++) sums[row[i].first] += amounts[i];
    summed++;
    return "data";
  });
}

/** The indent level of each label that is indented. Centred or right-aligned labels have no levels. */
export function indentLevels(labels: Placement[], em: number): Map<Placement, number> {
  const levels = new Map<Placement, number>();
  const stops = clusterBy(labels, ({ chunks }) => chunks[0].left, MIN_INDENT_IN_EMS * em);
  if (stops.length < 2 || stops.length > 6) return levels;
  const sharesStop = (position: (label: Placement) => number): boolean =>
    clusterBy(labels, position, 0.1 * em).length < stops.length;
  if (sharesStop(({ chunks }) => chunks[0].right) || sharesStop(({ chunks }) => centreX(chunks[0]))) return levels;
  for (let level = 1; level < stops.length; level++) for (const label of stops[level]) levels.set(label, level);
  return levels;
}
