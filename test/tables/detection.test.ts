import { describe, expect, test } from "vitest";
import { sha256Of } from "../../src/pipeline/settings.ts";
import { line, pdf, rect, text } from "../support/pdf.ts";
import {
  across,
  documentOf,
  down,
  gridOf,
  gridsOf,
  rows,
  ruling,
  SENTENCE,
  STOCK,
  STOCK_COLUMNS,
  tablesOf,
} from "./support.ts";

const stock = (top: number) => rows(STOCK_COLUMNS, top, STOCK);

describe("where a table starts and ends", () => {
  test("prose close above and below stays out", async () => {
    expect(await gridsOf(text(72, 86, SENTENCE) + stock(100) + text(72, 156, SENTENCE))).toEqual([STOCK]);
  });

  test("a header that starts again after a pause opens a second table", async () => {
    expect(await gridsOf(stock(100) + stock(176))).toEqual([STOCK, STOCK]);
  });

  test("a heading in larger type ends a table", async () => {
    const more = rows(STOCK_COLUMNS, 178, STOCK.slice(1));
    expect(await gridsOf(stock(100) + text(72, 162, "Spares", { size: 12, font: "bold" }) + more)).toEqual([
      STOCK,
      STOCK.slice(1),
    ]);
  });

  test("an address beside labels and values stays out of them", async () => {
    const details = [
      ["Invoice no.", "INV-00417"],
      ["Date", "03/04/2024"],
      ["Due", "03/05/2024"],
    ];
    const address = rows([72], 107, [["Harbour Supplies"], ["Quay Street"]], { step: 13 });
    expect(await gridsOf(address + rows([400, 480], 100, details))).toEqual([details]);
  });

  test("two ruled tables of one width stay apart, whatever the text between them", async () => {
    const ruled = (top: number) =>
      ruling(
        [68, 200, 280, 346],
        [0, 14, 28, 42, 57].map((y) => top - 11 + y),
      ) + stock(top);
    const between = rows(
      [72, 210],
      162,
      [
        ["Counted in the quiet week.", "Checked twice."],
        ["Nothing was issued.", "Signed off."],
      ],
      { step: 12 },
    );
    expect((await gridsOf(ruled(100) + between + ruled(196))).filter((grid) => grid.length > 2)).toEqual([
      STOCK,
      STOCK,
    ]);
  });

  test("a pause before a section does not", async () => {
    const more = [
      ["Spares", "", ""],
      ["Zinc latch", "12", "15"],
      ["Nylon wedge", "80", "61"],
    ];
    expect(await gridsOf(stock(100) + rows(STOCK_COLUMNS, 170, more))).toEqual([[...STOCK, ...more]]);
  });

  test("rules under the figures alone do not cut off the labels", async () => {
    expect(await gridsOf(stock(100) + across(220, 342, [103, 131, 146]))).toEqual([STOCK]);
  });

  test("a caption and a note inside the frame are not rows", async () => {
    const frame = rect(68, 72, 346, 164) + across(68, 346, [89, 103, 117, 131, 146]) + down(89, 146, [200, 280]);
    const document = await documentOf(
      frame + text(72, 84, "Table 2: Stock") + stock(100) + text(72, 158, "Source: the stores book"),
    );
    expect(document.tables.map(gridOf)).toEqual([STOCK]);
    expect(document.blocks.map((block) => "text" in block && block.text)).toContain("Source: the stores book");
  });

  test("a table in a cell of another is nested in it", async () => {
    const outer =
      ruling([60, 140, 420], [60, 80, 170]) + rows([66, 150], 74, [["Store", "Holdings"]]) + text(66, 120, "North");
    const inner = ruling([150, 260, 330, 400], [92, 106, 120, 134, 148]) + rows([154, -326, -396], 103, STOCK);
    const [parent, child] = await tablesOf(outer + inner);
    expect(gridOf(child)).toEqual(STOCK);
    expect(child.parent).toBe(parent.id);
    expect(parent.cells.at(-1)?.parts).toEqual([{ type: "table", ref: child.id }]);
  });

  test("a ruled table is found once, as a lattice", async () => {
    const tables = await tablesOf(ruling([68, 200, 280, 346], [89, 103, 117, 131, 146]) + stock(100));
    expect(tables.map(({ kind }) => kind)).toEqual(["lattice"]);
    expect(tables[0].cells[4]).toMatchObject({ borders: "trbl", right: "rule", below: "rule" });
  });

  test("rules across alone leave it a stream, and are kept as borders", async () => {
    const [table] = await tablesOf(across(68, 346, [89, 103, 146]) + stock(100));
    expect(table.kind).toBe("stream");
    expect(table.cells[0]).toMatchObject({ borders: "tb", right: "space", below: "rule" });
  });
});

describe("look-alikes", () => {
  const titles = ["Preface", "The yard", "Stores and racks", "Launching", "Winter work", "Accounts"];

  test("a contents page is not a table", async () => {
    expect(
      await tablesOf(
        rows(
          [72, -400],
          100,
          titles.map((title, i) => [title, String(3 + 4 * i)]),
        ),
      ),
    ).toEqual([]);
  });

  test("the same labels with amounts in no order are one", async () => {
    const cells = titles.map((title, i) => [title, String([31, 4, 250, 18, 7, 90][i])]);
    expect(await gridsOf(rows([72, -400], 100, cells))).toEqual([cells]);
  });

  test("grid lines with a curve over them are a chart", async () => {
    const grid = ruling([100, 160, 220, 280, 340], [100, 130, 160, 190, 220, 250]);
    const curve = line(100, 240, 220, 120, { width: 2 }) + line(220, 120, 340, 200, { width: 2 });
    expect(
      await tablesOf(
        grid +
          curve +
          rows([110, 290], 115, [
            ["North", "South"],
            ["", ""],
            ["12", "31"],
          ]),
      ),
    ).toEqual([]);
  });

  test("a running footer in parts is not a table", async () => {
    expect(
      await tablesOf(
        text(72, 100, SENTENCE) +
          rows([72, 280, -540], 750, [
            ["Stores book", "Draft", "Yard office"],
            ["Second issue", "6", "Spring"],
          ]),
      ),
    ).toEqual([]);
  });
});

describe("decisions", () => {
  const decide = async (content: string, decision: object) => {
    const decisions = { version: 1, sha256: await sha256Of(pdf(content)), decisions: [{ page: 1, ...decision }] };
    return documentOf(content, { decisions });
  };

  test("a dismissed table is read as text", async () => {
    const document = await decide(stock(100), { type: "dismiss-table", box: [70, 90, 342, 146] });
    expect(document.tables).toEqual([]);
    expect(JSON.stringify(document.blocks)).toContain("4,410");
  });

  test("an area with column edges makes a table of what would be prose", async () => {
    const content = rows([72], 100, [["North yard"], ["South quay"]], { font: "mono" });
    const [table] = (await decide(content, { type: "table", box: [70, 90, 200, 120], columnEdges: [105] })).tables;
    expect(gridOf(table)).toEqual([
      ["North", "yard"],
      ["South", "quay"],
    ]);
    expect(table.confidence).toBe(1);
    expect(table.cells[0].right).toBe("decision");
  });

  test("decisions for another file are refused", async () => {
    const decisions = { version: 1, sha256: "0".repeat(64), decisions: [] };
    await expect(documentOf(stock(100), { decisions })).rejects.toMatchObject({ code: "bad-decisions" });
  });
});
