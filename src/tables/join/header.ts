/** Whether a fragment opens with its table's header again, with a header of its own, or with data. */
import { countOf, shareOf } from "../../geometry/series.ts";
import type { Cell } from "../../model/table.ts";
import { shapeOf } from "../shape.ts";
import { type Fingerprint, filledIn, hasFigures, headingsOf, typeOf } from "./fingerprint.ts";
import { repeatedForm } from "./wording.ts";

const MAX_HEADER_ROWS = 8;
const MIN_SCANNED_LIKENESS = 0.8;

export interface Repeat {
  /** How many rows at the top of the later fragment repeat the header. */
  rows: number;
  /** How many rows at the top of the first fragment are thereby known to be its header. */
  headerRows: number;
}

/** Read column by column, so that it does not matter how wrapped lines were put into rows. */
function wordingOf(rows: readonly Cell[][]): string {
  const cells = rows.flat().sort((a, b) => a.column - b.column || a.row - b.row);
  return cells.map(({ text }) => repeatedForm(text)).join("");
}

/** Recognition misreads a letter here and there. Digits must agree even so: 2023 is not 2024. */
function isAlike(a: string, b: string): boolean {
  if (a.replace(/\D/g, "") !== b.replace(/\D/g, "")) return false;
  const pairsIn = (text: string): string[] => Array.from({ length: text.length - 1 }, (_, i) => text.slice(i, i + 2));
  const isNear = (pair: string, at: number): boolean => b.slice(Math.max(0, at - 3), at + 5).includes(pair);
  return pairsIn(a).filter(isNear).length >= MIN_SCANNED_LIKENESS * (Math.max(a.length, b.length) - 1);
}

/** The longest stretch of the first fragment's header that the later one starts with. A title row may be left out. */
export function repeatedHeader(first: Fingerprint, later: Fingerprint): Repeat | undefined {
  const claimed = Math.min(MAX_HEADER_ROWS, Math.max(first.table.headerRows, later.table.headerRows));
  const depth = claimed || (hasFigures(first.rows[0]) ? 0 : 1);
  const isScanned = first.isScanned || later.isScanned;
  const titles = first.rows.findIndex((row) => filledIn(row).length > 1);
  const stretches: { wording: string; end: number }[] = [];
  for (let end = Math.min(first.rows.length, depth + Math.max(0, Math.min(titles, 3))); end > 0; end--) {
    if (end > Math.max(first.table.headerRows, later.table.headerRows) && hasFigures(first.rows[end - 1])) continue;
    for (let start = 0; start < end; start++) stretches.push({ wording: wordingOf(first.rows.slice(start, end)), end });
  }
  for (let rows = Math.min(later.rows.length, stretches[0]?.end ?? 0); rows > 0; rows--) {
    const top = later.rows.slice(0, rows);
    const isWhole = top.flat().every((cell) => cell.row + cell.rowSpan <= rows || !cell.text);
    if (!isWhole || filledIn(top.flat()).length < Math.min(2, later.table.columnCount)) continue;
    const wording = wordingOf(top);
    const same = stretches.find(
      (stretch) => stretch.wording === wording || (isScanned && isAlike(wording, stretch.wording)),
    );
    if (wording && same) return { rows, headerRows: same.end };
  }
  return isAbridged(first, later) ? { rows: later.table.headerRows, headerRows: first.table.headerRows } : undefined;
}

/** Later pages may leave out what the first adds under a heading, such as a unit or an account number. */
function isAbridged(first: Fingerprint, later: Fingerprint): boolean {
  if (first.table.columnCount !== later.table.columnCount) return false;
  const [whole, short] = [headingsOf(first), headingsOf(later)];
  const same = countOf(
    whole.map((heading, i) => heading && heading === short[i]),
    Boolean,
  );
  return same > 0 && countOf(short, Boolean) > 1 && whole.every((heading, i) => heading.startsWith(short[i]));
}

function styleOf(row: readonly Cell[]): string {
  const filled = filledIn(row);
  const isBold = shareOf(filled, ({ styles }) => styles?.some(({ bold }) => bold) ?? false) > 0.7;
  return `${isBold} ${filled.at(-1)?.shading}`;
}

const isYear = ({ text }: Cell): boolean => shapeOf(text) === "year";

/**
 * A page alone cannot tell a header from the first row of a continuation, so its word is not taken. The row must
 * differ from the rows under it in the type of its values, or be set as only a header is.
 */
export function hasOwnHeader(earlier: Fingerprint, later: Fingerprint, from: number): boolean {
  const { rows, types, table } = later;
  const top = rows.slice(from, Math.max(table.headerRows, from ? 0 : 1)).filter((row) => filledIn(row).length > 1);
  const body = rows.slice(Math.max(table.headerRows, 1));
  if (!top.length || !body.length) return false;
  const columns = Map.groupBy(body.flat(), ({ column }) => column);
  const earlierBody = earlier.rows.slice(earlier.table.headerRows || 1);
  const data = new Set(earlierBody.slice(-3).flatMap((row) => row.map(({ text }) => text)));
  const contrasts = (cell: Cell): boolean =>
    (typeOf(cell) === "text" && !data.has(cell.text)) || (isYear(cell) && !columns.get(cell.column)?.some(isYear));
  const bodyStyles = new Set([...body, ...earlierBody.slice(0, -1)].map(styleOf));
  return top.some((row) => {
    const overFigures = filledIn(row).filter(({ column }) => types[column] === "number" || types[column] === "date");
    if (overFigures.length)
      return countOf(overFigures, contrasts) > overFigures.length / 2 && filledIn(row).length > row.length / 2;
    return !bodyStyles.has(styleOf(row));
  });
}
