import { describe, expect, test } from "vitest";
import { rect, text, textWidth } from "../support/pdf.ts";
import { across, gridsOf, rows, ruling, SENTENCE, STOCK, STOCK_COLUMNS, tablesOf } from "./support.ts";

const FIGURES = [-260, -340];
const HEADER = ["Stock", "2023", "2024"];

/** Rows whose labels are indented by one step for each leading space. */
const indented = (cells: string[][]) =>
  cells
    .map(([label, ...figures], row) => {
      const indent = label.length - label.trimStart().length;
      return rows([72 + 8 * indent, ...FIGURES], 100 + row * 12, [[label.trim(), ...figures]]);
    })
    .join("");
const labelsOf = async (content: string) => (await gridsOf(content)).map((grid) => grid.map(([label]) => label));

describe("labels", () => {
  test("a section's label stays apart from the indented rows under it, though they start with a small letter", async () => {
    const cells = [
      HEADER,
      ["Timber"],
      [" oak", "12", "14"],
      [" larch", "7", "9"],
      [" elm", "3", "1"],
      ["Fittings of brass and steel"],
      [" cleats", "40", "42"],
      [" pins", "88", "91"],
    ];
    expect(await labelsOf(indented(cells))).toEqual([cells.map(([label]) => label.trim())]);
  });

  test("a label goes on under its figures, where it reads on or hangs", async () => {
    const cells = [
      HEADER,
      ["Planks sawn and stacked to dry", "12", "14"],
      ["Masts", "7", "9"],
      ["Share of", "3", "1"],
      ["all spars"],
      ["Sold in the last", "40", "42"],
      [" 12 months"],
      ["Pins", "88", "91"],
      ["Rope", "5", "6"],
    ];
    const [labels] = await labelsOf(indented(cells));
    expect(labels.slice(3, 6)).toEqual(["Share of all spars", "Sold in the last 12 months", "Pins"]);
  });

  test("a run of labels with no figures does not cut a sparse table", async () => {
    const empty = ["Ash", "Beech", "Birch", "Cedar", "Elm", "Fir"].map((label) => [label, "", ""]);
    const last = rows([72, -255], 100 + 10 * 14, [
      ["Teak", "17"],
      ["Yew", "4"],
    ]);
    const grids = await gridsOf(rows(STOCK_COLUMNS, 100, [...STOCK, ...empty]) + last);
    expect(grids.map((grid) => grid.length)).toEqual([12]);
  });
});

test("two columns of prose under a table are not more rows", async () => {
  const half = SENTENCE.slice(0, 34);
  const prose = rows(
    [72, 232],
    166,
    [
      [half, half],
      [half, half],
      [half, half],
    ],
    { step: 12 },
  );
  const table = across(70, 390, [88, 104, 148]) + rows([72, -210, -388], 100, STOCK);
  expect(await gridsOf(table + prose)).toEqual([STOCK]);
});

test("close-set headings are parted where each word stands over a column", async () => {
  const figures = [
    ["North", "1,204.50", "9,880.25", "1,112.00"],
    ["South", "3,700.10", "4,410.00", "7,215.75"],
  ];
  const headings = ["Purchases", "Payments", "Balances"].map((word, column) =>
    text(200 + column * 48, 100, word, { align: "centre" }),
  );
  const [grid] = await gridsOf(
    across(70, 330, [88, 104, 136]) +
      text(72, 100, "Yard") +
      headings.join("") +
      rows([72, -219.5, -267.5, -315.5], 116, figures),
  );
  expect(grid[0]).toEqual(["Yard", "Purchases", "Payments", "Balances"]);
});

test("a first row that is shaded as every other one is, is no header", async () => {
  const sheet = [
    ["Supply voltage", "230 V"],
    ["Housing", "Cast iron"],
    ["Current", "1.2 A"],
    ["Head", "8 m"],
    ["Weight", "3 kg"],
  ];
  const stripe = (row: number) => rect(70, 89 + row * 16, 300, 105 + row * 16, { fill: 0xeeeeee });
  const [table] = await tablesOf([0, 2, 4].map(stripe).join("") + rows([72, 180], 100, sheet, { step: 16 }));
  expect(table).toMatchObject({ headerRows: 0, purpose: "key-value" });
});

test("a numbered heading is not the first row", async () => {
  const heading = rows([72, 104], 80, [["4.2", "Stock"]], { size: 13, font: "bold" });
  expect(await gridsOf(heading + rows(STOCK_COLUMNS, 100, STOCK))).toEqual([STOCK]);
});

test("words and figures at even distances are columns", async () => {
  const cells = [
    ["Hull", "4.20", "blue", "2.14"],
    ["Deck", "4.31", "teal", "1.02"],
    ["Mast", "4.31", "grey", "8.01"],
  ];
  const even = cells.map(([label, ...rest], row) => {
    const xs = [72, 150, 150 + 19.46 + 12, 150 + 19.46 + 24 + textWidth(rest[1])];
    return rows(xs, 100 + row * 14, [[label, ...rest]]);
  });
  expect(await gridsOf(across(70, 240, [89, 132]) + even.join(""))).toEqual([cells]);
});

test("each value of a deep ruled header stays beside its label", async () => {
  const cells = [
    ["Profile", "", ""],
    ["Country", "Peru", ""],
    ["Yard", "North", ""],
    ["Item", "Maker", "Count"],
    ["Cleat", "Forge", "12"],
    ["Pin", "Mill", "40"],
  ];
  const content =
    rows([76, 176, 276], 100, cells.slice(0, 4), { font: "bold" }) + rows([76, 176, 276], 156, cells.slice(4));
  expect(await gridsOf(ruling([72, 172, 272, 372], [89, 103, 117, 131, 145, 159, 173]) + content)).toEqual([cells]);
});

test("an index is no table", async () => {
  const entries = [
    ["anchor", "12, 48", "keel", "3, 17, 90"],
    ["boom", "7", "", "114, 120"],
    ["cleat", "22, 31,", "mast", "5"],
    ["", "64, 70", "oar", "41, 43"],
  ];
  expect(await gridsOf(rows([72, -240, 280, -450], 100, entries))).toEqual([]);
});

describe("figures with no space typed between them", () => {
  const sheet = (pairs: string[][]) =>
    pairs.map((pair, row) => rows([72, -200, 202], 100 + row * 14, [[STOCK[row + 1][0], ...pair]])).join("");
  const lastCellsOf = async (pairs: string[][]) => (await gridsOf(sheet(pairs)))[0].map((row) => row.at(-1));

  test("are two cells where they cannot be one number", async () => {
    const pairs = [
      ["64.60%", "2.60%"],
      ["54.00%", "2.30%"],
      ["57.80%", "2.40%"],
    ];
    expect(await lastCellsOf(pairs)).toEqual(["2.60%", "2.30%", "2.40%"]);
  });

  test("stay one where the second is a group of thousands", async () => {
    const pairs = [
      ["64", "260,50"],
      ["54", "230,00"],
      ["57", "240,25"],
    ];
    expect(await lastCellsOf(pairs)).toEqual(["64 260,50", "54 230,00", "57 240,25"]);
  });
});

test("rising figures under a heading of their own are no page numbers", async () => {
  const cells = [
    ["Timber", "Days to dry"],
    ["Larch", "10"],
    ["Elm", "30"],
    ["Ash", "100"],
    ["Oak", "150"],
    ["Teak", "200"],
  ];
  expect(await gridsOf(rows([72, -220], 100, cells))).toEqual([cells]);
});

test("headings and dashes set flush left stay with their flush-right figures", async () => {
  const figures = [
    ["Cleat", "165802", "264"],
    ["Pin", "", "31"],
    ["Rope", "2805", "77"],
    ["Oar", "", "9"],
    ["Sail", "420", "12"],
  ];
  const dashes = text(150, 128, "–") + text(150, 156, "–");
  const [grid] = await gridsOf(
    rows([72, 150, 230], 100, [["Item", "In", "Out"]]) + rows([72, -215, -290], 114, figures) + dashes,
  );
  expect(grid.slice(0, 3)).toEqual([["Item", "In", "Out"], figures[0], ["Pin", "–", "31"]]);
});

test("a first row whose label is centred on its two lines is no title", async () => {
  const first =
    text(160, 100, "The timber that runs the whole length of") +
    text(72, 106, "Keel") +
    text(160, 112, "the hull, from the stem to the stern.");
  const others = [
    ["Strake", "One line of planking"],
    ["Thwart", "A seat across the boat"],
    ["Transom", "The flat end of the hull"],
  ];
  const [grid] = await gridsOf(
    across(70, 400, [88, 118, 136, 154, 172]) + first + rows([72, 160], 130, others, { step: 18 }),
  );
  expect(grid.map(([label]) => label)).toEqual(["Keel", "Strake", "Thwart", "Transom"]);
});
