import { rgb } from "pdf-lib";
import { LEFT, NAVY, RIGHT, type Sheet } from "./sheet.ts";

const ROW_HEIGHT = 19;
const BASELINE = 12.8;
const PADDING = 7;
const TINT = rgb(0.91, 0.94, 0.97);

/** A column's right edge, and how its text is set. */
export interface Column {
  right: number;
  align: "left" | "right";
}

function writeRow(
  sheet: Sheet,
  columns: readonly Column[],
  cells: readonly string[],
  isBold: boolean,
  padding = PADDING,
): void {
  columns.forEach(({ right, align }, i) => {
    const x = align === "right" ? right - padding : (columns[i - 1]?.right ?? LEFT) + padding;
    if (cells[i]) sheet.text(x, sheet.y + BASELINE, cells[i], { align, font: isBold ? "bold" : "sans" });
  });
  sheet.y += ROW_HEIGHT;
}

function writeRuledRows(sheet: Sheet, columns: readonly Column[], rows: readonly string[][]): void {
  const top = sheet.y;
  for (const row of rows) {
    sheet.line(LEFT, sheet.y, RIGHT, sheet.y);
    writeRow(sheet, columns, row, row[0] === "Total");
  }
  sheet.line(LEFT, sheet.y, RIGHT, sheet.y);
  for (const x of [LEFT, ...columns.map((column) => column.right)]) sheet.line(x, top, x, sheet.y);
}

function shadeHeader(sheet: Sheet, rows: number): void {
  sheet.shade(LEFT, sheet.y, RIGHT, sheet.y + rows * ROW_HEIGHT, TINT);
  sheet.line(LEFT, sheet.y, RIGHT, sheet.y);
}

export function ruledTable(
  sheet: Sheet,
  columns: readonly Column[],
  header: string[],
  rows: readonly string[][],
): void {
  shadeHeader(sheet, 1);
  for (const x of [LEFT, ...columns.map((column) => column.right)]) sheet.line(x, sheet.y, x, sheet.y + ROW_HEIGHT);
  writeRow(sheet, columns, header, true);
  writeRuledRows(sheet, columns, rows);
}

/** A ruled table whose last two columns stand under one title, while the others' titles span both header rows. */
export function groupedTable(
  sheet: Sheet,
  columns: readonly Column[],
  header: string[],
  group: string,
  rows: readonly string[][],
): void {
  const top = sheet.y;
  const middle = top + ROW_HEIGHT;
  const first = columns.length - 2;
  const groupLeft = columns[first - 1].right;
  shadeHeader(sheet, 2);
  sheet.text((groupLeft + RIGHT) / 2, top + BASELINE, group, { font: "bold", align: "centre" });
  sheet.line(groupLeft, middle, RIGHT, middle);
  [LEFT, ...columns.map((column) => column.right)].forEach((x, i) => {
    sheet.line(x, i === first + 1 ? middle : top, x, middle + ROW_HEIGHT);
  });
  sheet.y += ROW_HEIGHT / 2;
  writeRow(sheet, columns, header.slice(0, first), true);
  sheet.y = middle;
  writeRow(
    sheet,
    columns,
    header.map((title, i) => (i < first ? "" : title)),
    true,
  );
  writeRuledRows(sheet, columns, rows);
}

export function keyValues(sheet: Sheet, pairs: readonly [string, string][]): void {
  for (const [key, value] of pairs) {
    sheet.y += 16;
    sheet.text(LEFT, sheet.y, key, { font: "bold", color: NAVY });
    sheet.text(LEFT + 130, sheet.y, value);
  }
  sheet.y += 4;
}

/** Figures held in their columns by alignment alone. */
export function borderlessTable(sheet: Sheet, columns: readonly Column[], rows: readonly string[][]): void {
  rows.forEach((row, i) => {
    writeRow(sheet, columns, row, i === 0 || row[0] === "Total", 0);
    sheet.y -= 3;
  });
}
