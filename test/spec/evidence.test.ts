/** What speaks for and against a table, and which candidate wins where two cover the same text. */
import { createHash } from "node:crypto";
import { describe, expect, test } from "vitest";
import { convert, type Decision } from "../../src/index.ts";
import { pdf, text, textWidth } from "../support/pdf.ts";
import { drawTable, HEADER, register } from "../support/registers.ts";
import { documentOf, gridOf, gridsOf, rows, SENTENCE, STOCK, STOCK_COLUMNS, tablesOf } from "../tables/support.ts";

describe("with no rules", () => {
  const WEIGHTS = [
    ["Oak pulley", "1204.5"],
    ["Steel bracket", "3.125"],
    ["Brass cleat", "56.75"],
    ["Zinc washer", "0.5"],
    ["Teak rivet", "870.25"],
  ];

  test.each([
    ["left side", () => 0],
    ["right side", (figure: string) => textWidth(figure)],
    ["centre", (figure: string) => textWidth(figure) / 2],
    ["decimal point", (figure: string) => textWidth(figure.split(".")[0])],
  ])("figures that share their %s are a column", async (_, beforeStop) => {
    const lines = WEIGHTS.map(([item, figure], i) =>
      rows([72, 260 - beforeStop(figure)], 100 + 14 * i, [[item, figure]]),
    );
    const tables = await tablesOf(lines.join(""));
    expect(tables.map(gridOf)).toEqual([WEIGHTS]);
    expect(tables[0].observations.alignment).toBe(1);
  });

  test("a table keeps the evidence for it, and its cells are single", async () => {
    const [{ observations, cells }] = await tablesOf(
      rows(STOCK_COLUMNS, 100, STOCK.slice(0, 1), { font: "bold" }) + rows(STOCK_COLUMNS, 114, STOCK.slice(1)),
    );
    expect(observations).toMatchObject({
      alignment: 1,
      sharedBaselines: 1,
      typeStability: 1,
      contrast: 1,
      recurringRows: 1,
    });
    expect(observations.narrowestGutterInEms).toBeGreaterThan(2);
    expect(cells.map(({ rowSpan, columnSpan }) => rowSpan * columnSpan)).toEqual(Array(12).fill(1));
  });

  const prose = (x: number, step: number) => {
    const words = `${SENTENCE} ${SENTENCE} ${SENTENCE}`.split(" ");
    return Array.from({ length: 7 }, (_, i) => text(x, 100 + step * i, words.slice(7 * i, 7 * i + 7).join(" "))).join(
      "",
    );
  };

  test.each([
    ["prose in columns that keep step", prose(72, 12) + prose(320, 12)],
    ["prose in columns that do not", prose(72, 12) + prose(320, 15)],
    [
      "a bulleted list",
      rows(
        [72, 100],
        100,
        WEIGHTS.map(([item]) => ["•", item]),
      ),
    ],
    [
      "a numbered list",
      rows(
        [72, 100],
        100,
        WEIGHTS.map(([item], i) => [`${i + 1}.`, item]),
      ),
    ],
  ])("%s is no table", async (_, content) => {
    expect(await gridsOf(content)).toEqual([]);
  });
});

describe("where candidates share text", () => {
  const [RULED, UNRULED] = [register(0, 19), register(19, 8)];
  const lattice = drawTable(RULED, { header: HEADER });
  const below = (count: number) => drawTable(UNRULED.slice(0, count), { ruled: false, top: 72 + 18 * 20 });

  test("alignment does not take a lattice over, or lose the line that lies beyond it", async () => {
    const { tables, blocks } = await documentOf(lattice + below(1));
    expect(tables.map((table) => [table.kind, gridOf(table)])).toEqual([["lattice", [HEADER, ...RULED]]]);
    expect(blocks.map((block) => ("text" in block ? block.text : "")).join(" ")).toContain(UNRULED[0][1]);
  });

  test("a stream that lies largely beyond the lattice is kept, without the lattice's text", async () => {
    expect(await gridsOf(lattice + below(8))).toEqual([[HEADER, ...RULED], UNRULED]);
  });

  // Only a decision can propose the same text at will.
  test.each([
    [85, 17, [17]],
    [75, 15, [15, 5]],
  ])("a candidate with %i per cent of its text in an accepted table", async (_, taken, rowCounts) => {
    const bytes = pdf(drawTable(register(0, 20), { ruled: false }));
    const area = (count: number): Decision => ({ type: "table", page: 1, box: [72, 72, 540, 72 + 18 * count] });
    const sha256 = createHash("sha256").update(bytes).digest("hex");
    const { tables } = await convert(bytes, { decisions: { version: 1, sha256, decisions: [area(taken), area(20)] } });
    const decided = tables.filter(({ fragments }) => fragments[0].box[1] < 100);
    expect(decided.map(({ rowCount }) => rowCount)).toEqual(rowCounts);
  });
});
