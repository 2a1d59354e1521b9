import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { convert } from "../../src/index.ts";
import { tilesGrid } from "../../src/model/grid.ts";
import { pdf, rect, text } from "../support/pdf.ts";
import { across, down, gridOf, gridsOf, rows, ruling, STOCK, STOCK_COLUMNS, tablesOf } from "./support.ts";

describe("columns", () => {
  test("debits and credits that never share a line stay apart, even with one credit", async () => {
    const cells = [
      ["Rope", "12.50", ""],
      ["Paint", "7.00", ""],
      ["Refund", "", "30.25"],
      ["Nails", "1.10", ""],
    ];
    const numbered = cells.map((row, i) => [`R-10${i}`, ...row]);
    expect(await gridsOf(rows([72, 140, -300, -370], 100, numbered))).toEqual([numbered]);
  });

  test("a heading off to the side of its figures is not a column", async () => {
    const content =
      rows([72, 200, 290], 100, [["Item", "Qty", "Sum"]], { font: "bold" }) + rows(STOCK_COLUMNS, 114, STOCK.slice(1));
    expect(await gridsOf(content)).toEqual([[["Item", "Qty", "Sum"], ...STOCK.slice(1)]]);
  });

  test("a sign at the left of its cell, close to the figure before, goes with its own figure", async () => {
    const signs = text(205, 114, "$") + text(266, 114, "$");
    const [grid] = await gridsOf(rows(STOCK_COLUMNS, 100, STOCK) + signs);
    expect(grid[1]).toEqual(["Oak pulley", "$ 1,204", "$ 988"]);
  });
});

describe("rows", () => {
  const withLabel = (first: string, second: string) =>
    gridsOf(rows(STOCK_COLUMNS, 100, [...STOCK, [first, "", ""], [second, "9", "8"]]));

  test("a label that wraps is one row with its figures", async () => {
    expect((await withLabel("Spares held for", "the ferry"))[0].at(-1)).toEqual([
      "Spares held for the ferry",
      "9",
      "8",
    ]);
  });

  test("a section heading is a row of its own", async () => {
    expect((await withLabel("Spares:", "Zinc latch"))[0].slice(-2)).toEqual([
      ["Spares:", "", ""],
      ["Zinc latch", "9", "8"],
    ]);
  });

  test("a ruled row with several lines of figures is several rows", async () => {
    expect(await gridsOf(ruling([68, 200, 280, 346], [89, 103, 146]) + rows(STOCK_COLUMNS, 100, STOCK))).toEqual([
      STOCK,
    ]);
  });

  test("a ruled row with wrapped words is one", async () => {
    const cells = [
      ["Item", "Remarks"],
      ["Oak pulley", "Kept on the upper rack"],
      ["", "Because of the tide"],
      ["Brass cleat", "In order"],
    ];
    const [grid] = await gridsOf(ruling([68, 200, 346], [89, 103, 131, 146]) + rows([72, 204], 100, cells));
    expect(grid).toEqual([cells[0], ["Oak pulley", "Kept on the upper rack Because of the tide"], cells[3]]);
  });

  test("text centred on its figures stays out of the header and of the next row", async () => {
    const header = rows([72, 130, -400], 100, [["Ref", "Description", "Sum"]], { font: "bold" });
    const row = (top: number, ref: string) =>
      rows([130], top, [["Rope and paint for the harbour launch and"], ["the two boats on the slip"]], { step: 12 }) +
      rows([72, -400], top + 6, [[ref, "41.50"]]);
    const [grid] = await gridsOf(header + row(118, "R1") + row(148, "R2") + row(178, "R3"));
    const description = "Rope and paint for the harbour launch and the two boats on the slip";
    expect(grid).toEqual([
      ["Ref", "Description", "Sum"],
      ...["R1", "R2", "R3"].map((ref) => [ref, description, "41.50"]),
    ]);
  });
});

describe("spans", () => {
  const figures = [
    ["North", "1", "2", "3", "4"],
    ["South", "5", "6", "7", "8"],
  ];
  const xs = [72, -220, -280, -340, -400];
  const body = rows(xs, 114, [["", "In", "Out", "Held", "Lost"], ...figures]);

  test("a rule under a heading gives its columns", async () => {
    const [grid] = await gridsOf(
      text(200, 100, "Spring") + text(315, 100, "Autumn") + across(195, 284, [104]) + across(310, 404, [104]) + body,
    );
    expect(grid[0]).toEqual(["", "Spring", "<", "Autumn", "<"]);
  });

  test("the first line of a wrapped heading spans nothing", async () => {
    const [grid] = await gridsOf(text(340, 103, "Still", { align: "right" }) + body);
    expect(grid).toEqual([["", "In", "Out", "Still Held", "Lost"], ...figures]);
  });

  const grouped = rows([72, 160, -300], 100, [
    ["Yard", "Season", "Boats"],
    ["", "Spring", "4"],
    ["", "Autumn", "6"],
    ["", "Spring", "3"],
    ["", "Autumn", "9"],
  ]);

  test("a label between two rows spans both", async () => {
    const [grid] = await gridsOf(
      grouped + text(72, 121, "North") + text(72, 149, "South") + across(68, 304, [89, 103, 131, 160]),
    );
    expect(grid.map((row) => row[0])).toEqual(["Yard", "North", "^", "South", "^"]);
  });

  test("with no rules, a blank under a label is an empty cell", async () => {
    const [grid] = await gridsOf(grouped + text(72, 114, "North") + text(72, 142, "South"));
    expect(grid.map((row) => row[0])).toEqual(["Yard", "North", "", "South", ""]);
  });

  test("a gap in a boundary that is ruled elsewhere merges cells", async () => {
    const walls = across(68, 346, [89, 103, 117, 131, 146]) + down(89, 146, [68, 280, 346]) + down(89, 131, [200]);
    const [grid] = await gridsOf(walls + rows(STOCK_COLUMNS, 100, [...STOCK.slice(0, 3), ["All", "", "72"]]));
    expect(grid[3]).toEqual(["All", "<", "72"]);
  });
});

describe("what cells are", () => {
  test("sections, indents, totals by their sums, and shading", async () => {
    const content =
      rect(68, 145, 346, 159, { fill: 0xddeeff }) +
      rows(STOCK_COLUMNS, 100, [STOCK[0], ["Fittings:", "", ""]]) +
      rows([84, -260, -340], 128, STOCK.slice(1, 3)) +
      rows(STOCK_COLUMNS, 156, [["In hand", "1,241", "5,398"]]);
    const [table] = await tablesOf(content);
    const labels = table.cells.filter((cell) => cell.column === 0);
    expect(labels.map(({ role }) => role)).toEqual(["column-header", "section", "row-header", "row-header", "total"]);
    expect(labels.map(({ indent }) => indent)).toEqual([undefined, undefined, 1, 1, undefined]);
    expect(labels.map(({ shading }) => shading)).toEqual([undefined, undefined, undefined, undefined, "#ddeeff"]);
  });

  test("a list in a cell keeps its items", async () => {
    const cells = [
      ["Task", "Needs"],
      ["Rigging", "• Rope"],
      ["", "• Two shackles"],
      ["Painting", "Brushes"],
    ];
    const [table] = await tablesOf(ruling([68, 200, 346], [89, 103, 131, 146]) + rows([72, 204], 100, cells));
    expect(table.cells[3].parts).toEqual([
      { type: "list-item", marker: "•", text: "Rope" },
      { type: "list-item", marker: "•", text: "Two shackles" },
    ]);
  });

  test("a plain table is trusted more than one with a doubtful row", async () => {
    const [plain] = await tablesOf(rows(STOCK_COLUMNS, 100, STOCK));
    const [unsure] = await tablesOf(
      rows(STOCK_COLUMNS, 100, [...STOCK, ["Spare copper washers", "", ""], ["Large", "9", "8"]]),
    );
    expect(plain.cells.some((cell) => cell.doubtful)).toBe(false);
    expect(unsure.cells.filter((cell) => cell.doubtful).map(({ text }) => text)).toContain("9");
    expect(unsure.confidence).toBeLessThan(plain.confidence);
  });
});

describe("properties", () => {
  const figure = fc.integer({ min: 1, max: 99999 }).map((number) => (number / 10).toFixed(1));
  const bodies = fc
    .integer({ min: 2, max: 5 })
    .chain((columns) =>
      fc.array(fc.array(figure, { minLength: columns, maxLength: columns }), { minLength: 3, maxLength: 9 }),
    );

  test("moving, scaling or turning a page keeps its table", () =>
    fc.assert(
      fc.asyncProperty(
        bodies,
        fc.boolean(),
        fc.integer({ min: 5, max: 11 }),
        fc.integer({ min: -20, max: 20 }),
        fc.constantFrom(0, 90, 180, 270),
        async (body, ruled, tenths, shift, turn) => {
          const cells = [
            ["Item", ...body[0].map((_, i) => `Bay ${"ABCDE"[i]}`)],
            ...body.map((row, i) => [`Rack ${"ABCDEFGHI"[i]}`, ...row]),
          ];
          const rights = body[0].map((_, i) => 200 + 60 * i);
          const rules = ruled
            ? ruling(
                [68, 144, ...rights.map((x) => x + 4)],
                [...cells, []].map((_, i) => 189 + 14 * i),
              )
            : "";
          const content = `${tenths / 10} 0 0 ${tenths / 10} ${shift} ${shift} cm ${rules}${rows([72, ...rights.map((x) => -x)], 200, cells)}`;
          const { tables } = await convert(pdf({ content, entries: `/Rotate ${turn}` }), { ocr: "off" });
          expect(tables.map(gridOf)).toEqual([cells]);
        },
      ),
      { seed: 1, numRuns: 60 },
    ));

  test("whatever is scattered on a page, cells tile their grid and no word is lost", () => {
    const spot = fc.tuple(fc.integer({ min: 0, max: 7 }), fc.integer({ min: 0, max: 23 }));
    const stroke = fc.tuple(
      fc.boolean(),
      fc.integer({ min: 0, max: 8 }),
      fc.integer({ min: 0, max: 8 }),
      fc.integer({ min: 1, max: 8 }),
    );
    return fc.assert(
      fc.asyncProperty(
        fc.uniqueArray(spot, { selector: String, minLength: 6, maxLength: 70, size: "max" }),
        fc.array(stroke, { maxLength: 16, size: "max" }),
        async (spots, strokes) => {
          const words = spots.map(([x, y], i) => ({
            x: 76 + 56 * x,
            y: 200 + 12 * y,
            word: i % 3 ? `${100 + i}.5` : `Part${100 + i}`,
          }));
          const lines = strokes.map(([upright, at, from, length]) =>
            upright
              ? down(191 + 36 * from, 191 + 36 * (from + length), [72 + 56 * at])
              : across(72 + 56 * from, 72 + 56 * Math.min(9, from + length), [191 + 36 * at]),
          );
          const document = await convert(
            pdf(lines.join("") + words.map(({ x, y, word }) => text(x, y, word)).join("")),
            { ocr: "off", furniture: "keep" },
          );
          expect(document.coverage.filter(({ state }) => state === "failed")).toEqual([]);
          expect(document.tables.every(tilesGrid)).toBe(true);
          const written = JSON.stringify([document.blocks, document.tables, document.visuals]);
          expect(words.filter(({ word }) => !written.includes(word))).toEqual([]);
        },
      ),
      { seed: 2, numRuns: 150 },
    );
  });
});

describe("a printed spreadsheet", () => {
  const cells = [
    ["Ref", "Date", "Supplier", "Debit", "Credit"],
    ["R1", "2024-01-05", "Timber yard", "796.46", ""],
    ["R2", "2024-01-09", "Rope works", "", "60.5"],
    ["R3", "2024-02-11", "Paint shop", "63.91", ""],
    ["R4", "2024-02-12", "Coal depot", "8.2", ""],
  ];
  const header = rows([58, 100, 159, 260, 312], 100, [cells[0]]);
  const body = rows([58, -157, 159, -310, -360], 114, cells.slice(1));

  test("columns that touch are parted by their stops, and the sheet's name stays out", async () => {
    expect(await gridsOf(text(200, 79, "Sheet1") + header + body)).toEqual([cells]);
  });

  test("with no header, its first rows stay rows", async () => {
    const [table] = await tablesOf(body);
    expect(gridOf(table)).toEqual(cells.slice(1));
    expect(table.headerRows).toBe(0);
  });

  test("figures with their units line up too, and stay whole", async () => {
    const weights = [
      ["Item", "Weight", "Count"],
      ["Oak pulley", "12 kg", "4"],
      ["Steel bracket", "3 kg", "18"],
      ["Brass cleat", "140 kg", "7"],
    ];
    const figures = weights.slice(1).map(([, weight]) => weight.split(" "));
    expect(
      await gridsOf(
        rows(
          [72, -272, -340],
          100,
          weights.map((row, i) => (i ? [row[0], "", row[2]] : row)),
        ) + rows([-260, 262], 114, figures),
      ),
    ).toEqual([weights]);
  });
});

describe("tags", () => {
  const cells = [
    ["Yard", "Season", "Boats"],
    ["", "Spring", "4"],
    ["", "Autumn", "6"],
    ["South", "Spring", "3"],
  ];
  const withLabelSpanning = async (rowSpan: number) => {
    const content = `${rows([72, 160, -300], 100, cells)}/TD << /MCID 0 >> BDC ${text(72, 114, "North")} EMC`;
    const objects = {
      10: "<< /Type /StructTreeRoot /K 11 0 R /ParentTree << /Nums [0 [11 0 R]] >> >>",
      11: `<< /S /TD /P 10 0 R /K 0 /A << /O /Table /RowSpan ${rowSpan} >> >>`,
    };
    const { tables } = await convert(
      pdf({ content, entries: "/StructParents 0" }, { objects, catalog: "/StructTreeRoot 10 0 R" }),
    );
    return gridOf(tables[0]).map(([label]) => label);
  };

  test("a tag's span merges empty slots", async () => {
    expect(await withLabelSpanning(2)).toEqual(["Yard", "North", "^", "South"]);
  });

  test("cells that are tagged apart are two columns, though only a space parts them", async () => {
    const items = ["Oak pulley", "Steel bracket", "Brass cleat"];
    const marked = (id: number, content: string) => `/TD << /MCID ${id} >> BDC ${content} EMC `;
    const lines = items.map((item, row) => {
      const y = 100 + row * 14;
      const cells =
        marked(2 * row, text(80, y, `${row + 1}`, { align: "right" })) + marked(2 * row + 1, text(83, y, item));
      return cells + rows([-260, -340], y, [STOCK[row + 1].slice(1)]);
    });
    const ids = [11, 12, 13, 14, 15, 16];
    const references = ids.map((id) => `${id} 0 R`).join(" ");
    const objects = {
      10: `<< /Type /StructTreeRoot /K [${references}] /ParentTree << /Nums [0 [${references}]] >> >>`,
      ...Object.fromEntries(ids.map((id) => [id, `<< /S /TD /P 10 0 R /K ${id - 11} >>`])),
    };
    const page = { content: lines.join(""), entries: "/StructParents 0" };
    const { tables } = await convert(pdf(page, { objects, catalog: "/StructTreeRoot 10 0 R" }));
    expect(gridOf(tables[0])[1]).toEqual(["2", "Steel bracket", "37", "4,410"]);
  });

  test("a span that would take in other text is not believed", async () => {
    expect(await withLabelSpanning(3)).toEqual(["Yard", "North", "", "South"]);
  });
});

test("the tail of a long number, set tight under it, is not a row", async () => {
  const row = (top: number, ref: string) =>
    rows(
      [72, 130, 230, 310],
      top,
      [
        [ref, "Estates and", "2/5/2018", "020 7946"],
        ["", "Facilities", "", "0267"],
      ],
      { step: 11 },
    );
  const [grid] = await gridsOf(
    rows([72, 130, 230, 310], 100, [["No.", "Office", "Start", "Phone"]], { font: "bold" }) +
      row(116, "1") +
      row(143, "2") +
      row(170, "3"),
  );
  expect(grid.slice(1)).toEqual(
    ["1", "2", "3"].map((ref) => [ref, "Estates and Facilities", "2/5/2018", "020 7946 0267"]),
  );
});

test("a single boxed row that wraps is one row, with no header", async () => {
  const lines = [
    ["Oak pulley", "Kept on the upper rack, as", "Stores"],
    ["", "the lower one floods", ""],
  ];
  const [table] = await tablesOf(ruling([68, 140, 290, 360], [189, 220]) + rows([72, 144, 294], 200, lines));
  expect(gridOf(table)).toEqual([["Oak pulley", "Kept on the upper rack, as the lower one floods", "Stores"]]);
});
