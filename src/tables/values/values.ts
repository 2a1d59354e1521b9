import type { Cell, Table, Value } from "../../model/table.ts";
import { chosen, isAmbiguous, markByGrouping, pooled, type Votes, votesOf } from "./convention.ts";
import { type DateOrder, type PrintedDate, readDate } from "./date.ts";
import { type DecimalMark, isIdentifier, type PrintedNumber, readNumber } from "./number.ts";

const MARKS: readonly DecimalMark[] = ["point", "comma"];
const ORDERS: readonly DateOrder[] = ["dayFirst", "monthFirst"];
const MAX_VALUE_LENGTH = 32;

/** A column's readings, each list with the indexes of its cells beside it. */
interface Column {
  numbers: PrintedNumber[];
  numberCells: number[];
  dates: PrintedDate[];
  dateCells: number[];
  hasIdentifiers: boolean;
}

/** A raised mark or a struck-out figure says something that a bare value would lose. */
const mayHoldValue = ({ role, text, parts, styles }: Cell): boolean =>
  role !== "column-header" &&
  text.length <= MAX_VALUE_LENGTH &&
  /\d/.test(text) &&
  !parts &&
  !styles?.some(({ script, strike }) => script || strike);

function readColumns({ cells, columnCount }: Table): Column[] {
  const columns = Array.from(
    { length: columnCount },
    (): Column => ({ numbers: [], numberCells: [], dates: [], dateCells: [], hasIdentifiers: false }),
  );
  cells.forEach((cell, index) => {
    if (!mayHoldValue(cell)) return;
    const column = columns[cell.column];
    const number = readNumber(cell.text);
    const date = number ? undefined : readDate(cell.text);
    if (number) {
      column.numbers.push(number);
      column.numberCells.push(index);
    } else if (date) {
      column.dates.push(date);
      column.dateCells.push(index);
    } else column.hasIdentifiers ||= isIdentifier(cell.text);
  });
  return columns;
}

/** The table with a typed value beside each text that has just one reading in its column. */
export function withValues(table: Table): Table {
  const columns = readColumns(table);
  const cells = [...table.cells];
  const markVotes = columns.map(({ numbers }) => votesOf(numbers, MARKS));
  const orderVotes = columns.map(({ dates }) => votesOf(dates, ORDERS));
  const tableMarks = pooled(markVotes);
  const tableOrders = pooled(orderVotes);
  const tableGrouping = isSilent(tableMarks) ? markByGrouping(columns.flatMap(({ numbers }) => numbers)) : undefined;
  const asides = asideRows(table);
  columns.forEach((column, i) => {
    const grouping = isSilent(markVotes[i]) ? (markByGrouping(column.numbers) ?? tableGrouping) : undefined;
    const mark = chosen(markVotes[i], tableMarks, MARKS) ?? grouping;
    const areLabels = column.numbers.every(
      ({ inParentheses, digits, currency, isPercentage }) =>
        inParentheses && digits.length <= 2 && !currency && !isPercentage,
    );
    column.numbers.forEach((number, k) => {
      const cell = cells[column.numberCells[k]];
      if (areLabels || (number.inParentheses && asides.has(cell.row))) return;
      // Among 00417 and 00982, 10233 is a code too.
      if (column.hasIdentifiers && /^\d+$/.test(cell.text)) return;
      const value = numberValue(number, mark);
      if (value) cells[column.numberCells[k]] = { ...cell, value };
    });
    const order = chosen(orderVotes[i], tableOrders, ORDERS);
    column.dates.forEach((printed, k) => {
      const date = order ? printed[order] : onlyReading(printed);
      if (date) cells[column.dateCells[k]] = { ...cells[column.dateCells[k]], value: { type: "date", date } };
    });
  });
  return { ...table, cells };
}

const isSilent = (votes: Votes): boolean => votes[0] + votes[1] === 0;

const onlyReading = ({ dayFirst, monthFirst }: PrintedDate): string | undefined =>
  dayFirst && monthFirst && dayFirst !== monthFirst ? undefined : (dayFirst ?? monthFirst);

/**
 * Rows with no label of their own and everything in parentheses. They give the errors or shares of the row above,
 * and are not negative.
 */
function asideRows({ cells, columnCount }: Table): Set<number> {
  const ordinary = new Set<number>();
  const asides = new Set<number>();
  for (const { row, role, text } of cells) {
    if (!text) continue;
    if (text[0] === "(" && role !== "total" && columnCount > 1) asides.add(row);
    else ordinary.add(row);
  }
  return new Set([...asides].filter((row) => !ordinary.has(row)));
}

function numberValue(printed: PrintedNumber, mark: DecimalMark | undefined): Value | undefined {
  const magnitude = mark ? printed[mark] : isAmbiguous(printed) ? undefined : (printed.point ?? printed.comma);
  if (!magnitude) return undefined;
  const { decimals } = magnitude;
  const number = printed.isNegative ? 0 - magnitude.number : magnitude.number;
  if (printed.currency) return { type: "currency", number, decimals, currency: printed.currency };
  return { type: printed.isPercentage ? "percentage" : "number", number, decimals };
}
