import { concatMap } from "../../geometry/series.ts";
import type { Cell, Table, Value } from "../../model/table.ts";
import { chosen, isAmbiguous, markByGrouping, pooled, type Votes, votesOf } from "./convention.ts";
import { type DateOrder, type PrintedDate, readDate } from "./date.ts";
import { type DecimalMark, isIdentifier, type PrintedNumber, readNumber } from "./number.ts";

const MARKS: readonly DecimalMark[] = ["point", "comma"];
const ORDERS: readonly DateOrder[] = ["dayFirst", "monthFirst"];
const MAX_VALUE_LENGTH = 32;

/** A column's readings, each list with its cells beside it. */
interface Column {
  numbers: PrintedNumber[];
  numberCells: Cell[];
  dates: PrintedDate[];
  dateCells: Cell[];
  hasIdentifiers: boolean;
}

/** A raised mark or a struck-out figure says something that a bare value would lose. */
const mayHoldValue = ({ role, text, parts, styles }: Cell): boolean =>
  role !== "column-header" &&
  text.length <= MAX_VALUE_LENGTH &&
  /\d/.test(text) &&
  !parts &&
  !styles?.some(({ script, strike }) => script || strike);

/** The columns that have any readings. */
function readColumns({ cells }: Table): Column[] {
  const columns: Column[] = [];
  cells.filter(mayHoldValue).forEach((cell) => {
    columns[cell.column] ??= { numbers: [], numberCells: [], dates: [], dateCells: [], hasIdentifiers: false };
    const column = columns[cell.column];
    const number = readNumber(cell.text);
    const date = number ? undefined : readDate(cell.text);
    if (number) {
      column.numbers.push(number);
      column.numberCells.push(cell);
    } else if (date) {
      column.dates.push(date);
      column.dateCells.push(cell);
    } else column.hasIdentifiers ||= isIdentifier(cell.text);
  });
  return columns.filter(({ numbers, dates }) => numbers.length || dates.length);
}

/** Puts a typed value beside each text that has just one reading in its column. */
export function addValues(table: Table): void {
  const columns = readColumns(table);
  if (!columns.length) return;
  const markVotes = columns.map(({ numbers }) => votesOf(numbers, MARKS));
  const orderVotes = columns.map(({ dates }) => votesOf(dates, ORDERS));
  const tableMarks = pooled(markVotes);
  const tableOrders = pooled(orderVotes);
  const tableGrouping = isSilent(tableMarks) ? markByGrouping(concatMap(columns, ({ numbers }) => numbers)) : undefined;
  const asides = asideRows(table);
  columns.forEach((column, i) => {
    const grouping = isSilent(markVotes[i]) ? (markByGrouping(column.numbers) ?? tableGrouping) : undefined;
    const mark = chosen(markVotes[i], tableMarks, MARKS) ?? grouping;
    const areLabels = column.numbers.every(
      ({ inParentheses, digits, currency, isPercentage }) =>
        inParentheses && digits.length <= 2 && !currency && !isPercentage,
    );
    column.numbers.forEach((number, k) => {
      const cell = column.numberCells[k];
      if (areLabels || (number.inParentheses && asides.has(cell.row))) return;
      // Among 00417 and 00982, 10233 is a code too.
      if (column.hasIdentifiers && /^\d+$/.test(cell.text)) return;
      const value = numberValue(number, mark);
      if (value) cell.value = value;
    });
    const order = chosen(orderVotes[i], tableOrders, ORDERS);
    column.dates.forEach((printed, k) => {
      const date = order ? printed[order] : onlyReading(printed);
      if (date) column.dateCells[k].value = { type: "date", date };
    });
  });
}

const isSilent = (votes: Votes): boolean => votes[0] + votes[1] === 0;

const onlyReading = ({ dayFirst, monthFirst }: PrintedDate): string | undefined =>
  dayFirst && monthFirst && dayFirst !== monthFirst ? undefined : (dayFirst ?? monthFirst);

/**
 * Rows with no label of their own and everything in parentheses. They give the errors or shares of the row above,
 * and are not negative.
 */
function asideRows({ cells, columnCount }: Table): Set<number> {
  const isAside = ({ text, role }: Cell): boolean => text[0] === "(" && role !== "total" && columnCount > 1;
  const asides = new Set(cells.filter(isAside).map(({ row }) => row));
  if (asides.size) for (const cell of cells) if (cell.text && !isAside(cell)) asides.delete(cell.row);
  return asides;
}

function numberValue(printed: PrintedNumber, mark: DecimalMark | undefined): Value | undefined {
  const magnitude = mark ? printed[mark] : isAmbiguous(printed) ? undefined : (printed.point ?? printed.comma);
  if (!magnitude) return undefined;
  const { decimals } = magnitude;
  const number = printed.isNegative ? 0 - magnitude.number : magnitude.number;
  if (printed.currency) return { type: "currency", number, decimals, currency: printed.currency };
  return { type: printed.isPercentage ? "percentage" : "number", number, decimals };
}
