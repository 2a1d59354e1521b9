import { expect, test } from "vitest";
import { type CellSpec, tableOf } from "../../support/documents.ts";

const valuesOf = (rows: CellSpec[][]) => tableOf(rows, { headerRows: 0 }).cells.map(({ value }) => value);
const plain = (value: any) => value?.number ?? value?.date ?? null;
const column = (...texts: CellSpec[]) => valuesOf(texts.map((text, i) => [`Row ${i}`, text])).filter((_, i) => i % 2);

test.each([
  [
    ["1,234.50", "2,000", "(1,234)", "−7", "+3", ".5"],
    [1234.5, 2000, -1234, -7, 3, 0.5],
  ],
  [
    ["1.234,56", "2.000", "12,5", "1.234,56-"],
    [1234.56, 2000, 12.5, -1234.56],
  ],
  [
    ["1 234,5", "12 000"],
    [1234.5, 12000],
  ],
  [
    ["1'234.50", "12,34,567"],
    [1234.5, 1234567],
  ],
  [
    ["0.125", "1.250"],
    [0.125, 1.25],
  ],
  [
    ["12,345", "678"],
    [12345, 678],
  ],
  [
    ["12.345", "678"],
    [12345, 678],
  ],
  [
    ["$1,234", "5,678"],
    [1234, 5678],
  ],
  [
    ["(1,234)", "5,678"],
    [-1234, 5678],
  ],
])("reads the column %j", (texts, numbers) => expect(column(...texts).map(plain)).toEqual(numbers));

test.each([
  [["1,234", "5,678"]],
  [["1.234", "5.678"]],
  [["00417", "10233"]],
  [["4000123412341234567", "1234567890123456.7", "+442071234567"]],
  [["(1)", "(2)", "(3)"]],
  [["1,234¹", "10²", "1990-", "1-2", "3 of 4", "1.2.3", "(5", "-(5)", "<5", "12 34"]],
  [["03/04/2025", "05/06/2025"]],
  [["31/02/2025", "13/04/25", "1234-05-06", "3 Jui 2025"]],
])("leaves the column %j as text", (texts) => expect(column(...texts).filter(Boolean)).toEqual([]));

test("a column that mixes conventions decides nothing for its ambiguous cells", () => {
  expect(column("1,5", "2.5", "1,234").map(plain)).toEqual([1.5, 2.5, null]);
});

test("each column has its own convention, and one that says nothing follows its table only if that agrees", () => {
  expect(valuesOf([["1.5", "1,234"]]).map(plain)).toEqual([1.5, 1234]);
  const rows = [
    ["1.5", "1,5", "1,234"],
    ["1,234", "1,234", "5,678"],
  ];
  expect(valuesOf(rows).map(plain)).toEqual([1.5, 1.5, null, 1234, 1.234, null]);
});

test("keeps the unit and the printed precision", () => {
  expect(column("12.50%", "(3.0)%", "$ (1,200.00)", "CHF 5", "7.5 €")).toEqual([
    { type: "percentage", number: 12.5, decimals: 2 },
    { type: "percentage", number: -3, decimals: 1 },
    { type: "currency", number: -1200, decimals: 2, currency: "$" },
    { type: "currency", number: 5, decimals: 0, currency: "CHF" },
    { type: "currency", number: 7.5, decimals: 1, currency: "€" },
  ]);
});

test("standard errors in parentheses under their estimates are not negative", () => {
  const rows = [
    ["Age", "0.25", "-0.5"],
    ["", "(0.01)", "(0.02)"],
    ["Loss", "(0.3)", "(0.4)"],
  ];
  expect(valuesOf(rows).map(plain)).toEqual([null, 0.25, -0.5, null, null, null, null, -0.3, -0.4]);
});

test("headers, raised marks and struck figures have no value", () => {
  expect(tableOf([["2024"], ["5"]]).cells.map(({ value }) => plain(value))).toEqual([null, 5]);
  expect(column({ text: "12", styles: [{ start: 0, end: 2, strike: true }] })).toEqual([undefined]);
});

test.each([
  [
    ["03/04/2025", "25/04/2025"],
    ["2025-04-03", "2025-04-25"],
  ],
  [
    ["03/04/2025", "04/25/2025"],
    ["2025-03-04", "2025-04-25"],
  ],
  [
    ["03.04.2025", "2025-04-03", "2025年4月3日"],
    ["2025-04-03", "2025-04-03", "2025-04-03"],
  ],
  [
    ["3 Apr 2025", "Sept. 3rd, 2025", "3. März 2025", "3 de abril de 2025"],
    ["2025-04-03", "2025-09-03", "2025-03-03", "2025-04-03"],
  ],
])("reads the dates %j", (texts, dates) => expect(column(...texts).map(plain)).toEqual(dates));
