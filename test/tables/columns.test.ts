import { describe, expect, test } from "vitest";
import { text, textWidth } from "../support/pdf.ts";
import {
  across,
  centred,
  down,
  gridOf,
  gridsOf,
  gridsOfLines,
  rows,
  STOCK,
  STOCK_COLUMNS,
  tablesOf,
} from "./support.ts";

describe("between two upright rules", () => {
  const boxed = (cells: string[][]) =>
    rows([76, 130, 170, 250], 100, cells) + across(72, 280, [89, 147]) + down(89, 147, [72, 120, 240, 280]);
  const boats = (...middle: string[][]) =>
    ["Yawl", "Ketch", "Sloop", "Cutter"].map((boat, row) => [boat, ...middle[row], `${12 + row}`]);

  test("answers and words are two columns", async () => {
    const cells = boats(["Yes", "Larch"], ["No", "Oak"], ["No", "Pine"], ["Yes", "Elm"]);
    expect(await gridsOf(boxed(cells))).toEqual([cells]);
  });

  test("figures are two columns, though a heading reaches nearly across their gutter", async () => {
    const cells = [
      ["Boat", "Times", "", ""],
      ["Yawl", "300", "310", "320"],
      ["Ketch", "180", "220", "750"],
    ];
    const page =
      rows([76, 130, 161, 192], 100, cells) + across(72, 220, [89, 104, 133]) + down(89, 133, [72, 120, 220]);
    expect((await gridsOf(page))[0].slice(1)).toEqual(cells.slice(1));
  });

  test("figures and their units are one", async () => {
    const [grid] = await gridsOf(boxed(boats(["3", "tons"], ["8", "tons"], ["2", "tons"], ["5", "tons"])));
    expect(grid[0]).toEqual(["Yawl", "3 tons", "12"]);
  });
});

describe("one text beside a column of figures", () => {
  const beside = (x: number, words: string) =>
    rows(STOCK_COLUMNS, 100, STOCK) + text(x, 114, words, { font: "italic" });

  test("is a note mark if it stands close", async () => {
    expect(await gridsOf(beside(266.5, "(1)"))).toEqual([STOCK.with(1, ["Oak pulley", "1,204 (1)", "988"])]);
  });

  test("has its own column if it stands apart", async () => {
    expect((await gridsOf(beside(280, "(1)")))[0][1]).toEqual(["Oak pulley", "1,204", "(1)", "988"]);
  });
});

describe("spaces of a whole em in Japanese", () => {
  test("part no columns in names that open alike", async () => {
    const [grid] = await gridsOfLines(
      "みなと  ドック  きた      1,204",
      "みなと  ドック  にし      3,988",
      "みなと  ドック  おき      4,410",
      "みなと  ドック  なか      2,560",
    );
    expect(grid[0]).toEqual(["みなと ドック きた", "1,204"]);
  });

  test("part the headings of columns", async () => {
    const [grid] = await gridsOfLines("ふね  はる  なつ", "あさ  12  14", "ひる  22  24", "よる  32  34");
    expect(grid[0]).toEqual(["ふね", "はる", "なつ"]);
  });
});

test("a title in the middle of the table closes no gutter", async () => {
  const cells = [["Item", "2024"], [], ["Pulley", "988"], [], ["Cleat", "72"], []];
  const titles = ["Stores held on deck", "Stores held in the hold", "Stores held ashore"];
  const page =
    rows([76, -176], 100, [...cells, ["Chain", "410"]]) +
    titles.map((title, index) => centred(126, 114 + 28 * index, title, { font: "italic" })).join("");
  const [grid] = await gridsOf(page + across(72, 180, [89, 104, 189]));
  expect(grid.slice(0, 3)).toEqual([cells[0], [titles[0], "<"], cells[2]]);
});

test("justified words are cut where the next column starts", async () => {
  const words = ["Larch", "on", "oak", "frames"];
  const lefts = words.map((_, i) => 76 + words.slice(0, i).reduce((sum, word) => sum + textWidth(word) + 7, 0));
  const column = lefts[3] + textWidth(words[3]) + 7;
  const cells = [
    ["Hull", "Rig", "Tons"],
    ["Steel", "lug", "12"],
    ["Elm", "sprit", "14"],
  ];
  const page = rows([76, column, -280], 100, cells) + rows([...lefts, column, -280], 142, [[...words, "gaff", "16"]]);
  expect(await gridsOf(page + across(72, 284, [89, 104, 147]))).toEqual([[...cells, [words.join(" "), "gaff", "16"]]]);
});

describe("headings", () => {
  const BODY = STOCK.slice(1);

  describe("with plain type under them", () => {
    const headed = (step: number) =>
      rows(STOCK_COLUMNS, 100, [["Item", "Weight", "Price"]], { font: "bold" }) +
      rows(STOCK_COLUMNS, 100 + step, [["", "grams", "pence"], ...BODY], { step: 18 });

    test("have their units in a row of the header, if it stands a row's step below", async () => {
      const [table] = await tablesOf(headed(18));
      expect([table.headerRows, gridOf(table)[1]]).toEqual([2, ["", "grams", "pence"]]);
    });

    test("wrap, if it stands close", async () => {
      expect((await gridsOf(headed(12)))[0][0]).toEqual(["Item", "Weight grams", "Price pence"]);
    });
  });

  test("of one line and of two are one level where they are centred on each other", async () => {
    const header =
      rows(
        STOCK_COLUMNS,
        94,
        [
          ["", "Held in"],
          ["", "spring"],
        ],
        { step: 12 },
      ) + rows(STOCK_COLUMNS, 100, [["Item", "", "Autumn"]]);
    const body = [["Tar", "Some", "Plenty"], ...BODY];
    const page = header + rows(STOCK_COLUMNS, 124, body) + across(70, 342, [82, 111, 171]);
    const [table] = await tablesOf(page);
    expect([table.headerRows, gridOf(table)]).toEqual([1, [["Item", "Held in spring", "Autumn"], ...body]]);
  });

  test("end at their rule, though the sentences under it start above their label", async () => {
    const page =
      rows([160, 320], 100, [["Source", "Use"]]) +
      rows(
        [76, 160, 320, 440],
        118,
        [
          ["", "It is felled in the winter and", "It is bent in steam for", "Dear"],
          ["Oak", "dried for years", "the frames", ""],
        ],
        { step: 12 },
      ) +
      rows([76, 160, 320, 440], 150, [["Elm", "It is kept wet", "It makes the keel", "Cheap"]]) +
      across(72, 480, [88, 105, 137, 157]);
    expect((await tablesOf(page))[0].headerRows).toBe(1);
  });
});

describe("where every row is ruled", () => {
  const grid = (ys: number[]) => across(72, 400, ys) + down(ys[0], ys.at(-1)!, [72, 170, 400]);
  const bold = (top: number, cells: string[][]) => rows([76, 174], top, cells, { font: "bold" });

  test("bold labels beside plain texts make no header, though the first text wraps", async () => {
    const page =
      bold(100, [["Hull"], [], ["Rig"], ["Engine"]]) +
      rows([174], 100, [["Larch planks on oak frames, fastened with"], ["copper"], ["Gaff cutter"], ["None fitted"]]);
    expect((await tablesOf(page + grid([89, 118, 132, 147])))[0].headerRows).toBe(0);
  });

  test("bold headings of several words under a title are in the header", async () => {
    const page =
      centred(236, 100, "Stores", { font: "bold" }) +
      rows([76, 174, 290], 114, [["Name of the item", "Place of storage", "Who is in charge"]], { font: "bold" }) +
      rows([76, 174, 290], 128, [
        ["Tar", "Shed", "Mate"],
        ["Rope", "Loft", "Bosun"],
      ]);
    const rules = across(72, 400, [89, 104, 118, 132, 147]) + down(89, 147, [72, 400]) + down(104, 147, [170, 286]);
    expect((await tablesOf(page + rules))[0].headerRows).toBe(2);
  });
});
