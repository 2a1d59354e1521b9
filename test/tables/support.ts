import { convert } from "../../src/index.ts";
import { slotsOf } from "../../src/model/grid.ts";
import { unicodePage } from "../page/support.ts";
import { line, pdf, type TextStyle, text } from "../support/pdf.ts";

export const documentOf = (content: string, options = {}) => convert(pdf(content), { ocr: "off", ...options });

export const tablesOf = async (content: string) => (await documentOf(content)).tables;

/** The text of each slot, with "<" or "^" where a cell from the left or from above covers it. */
export const gridOf = (table) =>
  slotsOf(table).map((cells, row) =>
    cells.map((cell, column) => (cell.row < row ? "^" : cell.column < column ? "<" : cell.text)),
  );

export const gridsOf = async (content: string) => (await tablesOf(content)).map(gridOf);

/** Lines in any script, whose characters are each half an em wide. */
export const gridsOfLines = async (...lines: string[]) =>
  (await convert(pdf(...unicodePage(...lines.map((line) => [...line]))), { ocr: "off" })).tables.map(gridOf);

/** Lines of cells from `top` down. A negative x is the right end of a flush-right column. */
export function rows(
  xs: number[],
  top: number,
  cells: string[][],
  { step = 14, ...style }: TextStyle & { step?: number } = {},
) {
  return cells
    .flatMap((row, index) =>
      row.map((cell, column) =>
        cell
          ? text(Math.abs(xs[column]), top + index * step, cell, { ...style, align: xs[column] < 0 ? "right" : "left" })
          : "",
      ),
    )
    .join("");
}

export const centred = (x: number, y: number, words: string, style: TextStyle = {}) =>
  text(x, y, words, { ...style, align: "centre" });

export const across = (left: number, right: number, ys: number[]) => ys.map((y) => line(left, y, right, y)).join("");

export const down = (top: number, bottom: number, xs: number[]) => xs.map((x) => line(x, top, x, bottom)).join("");

export const ruling = (xs: number[], ys: number[]) => across(xs[0], xs.at(-1)!, ys) + down(ys[0], ys.at(-1)!, xs);

export const STOCK = [
  ["Item", "2023", "2024"],
  ["Oak pulley", "1,204", "988"],
  ["Steel bracket", "37", "4,410"],
  ["Brass cleat", "560", "72"],
];

export const STOCK_COLUMNS = [72, -260, -340];

export const SENTENCE =
  "The stores were counted in the quiet week before launching began, and every rack was checked twice.";
