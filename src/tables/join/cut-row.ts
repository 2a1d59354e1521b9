/** Whether a page break fell inside a row. */
import { countOf, shareOf } from "../../geometry/series.ts";
import type { Cell } from "../../model/table.ts";
import { startsLowerCase } from "../../page/patterns.ts";
import type { Link } from "./chain.ts";
import { filledIn, typeOf } from "./fingerprint.ts";
import { saysCarried, saysContinued } from "./wording.ts";

/** A column that is filled as often as this is one that no whole row lacks. */
const MIN_KEY_SHARE = 0.9;
const NEARBY_ROWS = 30;

/** The cells above and below the break, column by column; nothing if their columns differ. */
function cellsAtBreak(before: Link, after: Link): [Cell, Cell][] | undefined {
  const { table } = before.print;
  const above = table.cells
    .filter(({ row, rowSpan }) => row + rowSpan === table.rowCount)
    .sort((a, b) => a.column - b.column);
  const below = after.print.rows[after.repeatedRows] ?? [];
  const reach = ({ columns }: Link, { column, columnSpan }: Cell): string =>
    `${columns[column].first} ${columns[column + columnSpan - 1].last}`;
  const agree = (cell: Cell, i: number): boolean => reach(before, cell) === reach(after, below[i]);
  return above.length === below.length && above.every(agree) ? above.map((cell, i) => [cell, below[i]]) : undefined;
}

/** Two whole rows must never become one, so the rest of a row has to show that it cannot stand alone. */
export function isCutRow(before: Link, after: Link): boolean {
  const pairs = cellsAtBreak(before, after);
  if (!pairs || before.print.rows.length <= (before.joinedBy ? before.repeatedRows : before.print.table.headerRows))
    return false;
  const both = pairs.filter(([above, below]) => above.text && below.text);
  const rest = filledIn(pairs.map(([, below]) => below));
  if (!rest.length || both.some((pair) => pair.every((cell) => typeOf(cell) !== "text"))) return false;
  if (pairs.flat().some(({ role, text }) => role === "total" || saysCarried(text) || saysContinued(text))) return false;

  const earlier = before.print.rows
    .slice(Math.max(before.repeatedRows, before.print.table.headerRows), -1)
    .slice(-NEARBY_ROWS);
  const later = after.print.rows.slice(after.repeatedRows + 1, after.repeatedRows + 1 + NEARBY_ROWS);
  const whole = [...earlier, ...later].filter((row) => filledIn(row).length > 1);
  const textsUnder = ([above, below]: [Cell, Cell]): string[] =>
    whole.map((row) => row.find(({ column }) => column === (earlier.includes(row) ? above : below).column)?.text ?? "");
  const keys = pairs.filter((pair) => shareOf(textsUnder(pair), Boolean) >= MIN_KEY_SHARE);
  const lacksKey = keys.some(([, below]) => !below.text);
  const readsOn = countOf(
    both,
    (pair) => startsLowerCase(pair[1].text) && shareOf(textsUnder(pair), startsLowerCase) < 0.2,
  );
  const isRuled = shareOf(earlier.flat(), ({ borders }) => borders.includes("b")) > 0.9;
  const isOpen = isRuled && pairs.every(([above]) => !above.borders.includes("b"));

  if (!lacksKey) return readsOn > 0 && (isOpen || readsOn === rest.length);
  // Words in the first column alone, or set apart, may as well open a section.
  const maybeSection = rest.length === 1 && (rest[0].column === 0 || rest[0].styles?.[0].bold === true);
  if (maybeSection) return readsOn > 0;
  // A label of its own in the first column starts a row, however sparse.
  const hasOwnLabel = both.includes(pairs[0]) && !startsLowerCase(pairs[0][1].text);
  return !hasOwnLabel || isOpen || readsOn > 0;
}
