import { describe, expect, test } from "vitest";
import { text } from "../support/pdf.ts";
import { across, down, gridsOf, rows, STOCK, STOCK_COLUMNS } from "./support.ts";

const typed = (top: number, cells: string[][]) => rows(STOCK_COLUMNS, top, cells, { font: "mono" });

describe("between typed rows", () => {
  const around = (between: string) => typed(100, STOCK) + between + typed(178, STOCK.slice(1));

  test("a sentence in the page's own face ends a table", async () => {
    expect(await gridsOf(around(text(72, 160, "Afloat we hold:")))).toEqual([STOCK, STOCK.slice(1)]);
  });

  test.each(["R> tally(afloat)", "$ tally -a"])("the command %s ends a table", async (command) => {
    expect(await gridsOf(around(typed(160, [[command]])))).toEqual([STOCK, STOCK.slice(1)]);
  });

  test.each(["Held afloat:", "$ per item"])("the typed label %s is a row", async (label) => {
    expect(await gridsOf(around(typed(160, [[label]])))).toEqual([[...STOCK, [label, "", ""], ...STOCK.slice(1)]]);
  });
});

test("a heading and a sentence between a page's rule and a table's are no rows", async () => {
  const lead =
    rows([72, 100], 70, [["7.3", "Stores"]], { font: "bold" }) + text(72, 92, "Here is what we hold on the quay.");
  const page = lead + rows(STOCK_COLUMNS, 120, STOCK) + across(70, 342, [54, 108, 124, 167]);
  expect(await gridsOf(page)).toEqual([STOCK]);
});

test("the first line of a heading that its neighbours are centred on is taken in", async () => {
  const header =
    rows([72], 94, [["Kind of"], ["item"]], { step: 12 }) + rows(STOCK_COLUMNS, 100, [STOCK[0].with(0, "")]);
  const [grid] = await gridsOf(header + rows(STOCK_COLUMNS, 122, STOCK.slice(1)));
  expect(grid[0]).toEqual(["Kind of item", "2023", "2024"]);
});

describe("under the last rule", () => {
  const table = rows(STOCK_COLUMNS, 100, STOCK) + across(70, 342, [89, 104, 147]);

  test("words out of line with the columns are no row", async () => {
    expect(await gridsOf(table + rows([90, 280], 160, [["Counted by", "Mate"]]))).toEqual([STOCK]);
  });

  test("figures are one", async () => {
    const total = ["Total", "1,801", "5,470"];
    expect(await gridsOf(table + rows(STOCK_COLUMNS, 160, [total]))).toEqual([[...STOCK, total]]);
  });
});

test("a note with a raised letter ends a table that has no rules", async () => {
  const note = text(61, 152, "a", { size: 6 }) + text(72, 156, "Counted twice", { size: 9 });
  expect(await gridsOf(rows(STOCK_COLUMNS, 100, STOCK) + note)).toEqual([STOCK]);
});

describe("rules hold one table", () => {
  const FLAGS = [
    ["Flag", "Meaning"],
    ["A", "I have a diver down, so keep well clear of me at slow speed"],
    ["B", "I am taking in, discharging or carrying dangerous goods now"],
    ["D", "Keep clear of me, since I am manoeuvring with difficulty"],
  ];

  test("though its texts reach from side to side", async () => {
    const page = rows([72, 100], 100, FLAGS, { step: 18 }) + across(72, 366, [88, 105, 123, 141, 159]);
    expect(await gridsOf(page)).toEqual([FLAGS]);
  });

  test("though most of its many lines are long", async () => {
    const lines = [
      "Keep well clear of this vessel and pass",
      "at a slow speed on the side that is shown",
      "by two diamonds in a vertical line",
    ];
    const flags = ["Alfa", "Bravo", "Delta", "Echo", "Golf"];
    const body = flags.map(
      (flag, row) =>
        text(72, 118 + 42 * row, flag) +
        rows(
          [120],
          118 + 42 * row,
          lines.map((words) => [words]),
          { step: 12 },
        ),
    );
    const page = rows([72, 120], 100, [FLAGS[0]]) + body.join("") + across(72, 366, [88, 105, 316]);
    expect(await gridsOf(page)).toEqual([[FLAGS[0], ...flags.map((flag) => [flag, lines.join(" ")])]]);
  });

  test("though its captioned cells start with small letters", async () => {
    const cells = [
      ["Order given on deck", "Meaning"],
      ["ready about on the main", "stand by to bring the bow through the wind"],
      ["let go and haul away", "swing the yards round to the new tack"],
      ["ease the sheets a little", "let the sails out until they draw well"],
    ];
    const page = text(72, 80, "Table 1: Orders") + rows([76, 220], 100, cells) + across(72, 420, [89, 104, 147]);
    expect(await gridsOf(page)).toEqual([cells]);
  });
});

test("a paragraph that opens with a bold heading is no row", async () => {
  const page =
    text(72, 164, "Counting.", { font: "bold" }) +
    text(130, 164, "Every rack in the stores was checked twice, in the quiet week");
  expect(await gridsOf(rows(STOCK_COLUMNS, 100, STOCK) + page)).toEqual([STOCK]);
});

test("a paragraph between two rules of one width joins no tables", async () => {
  const paragraph = rows([72], 162, [["These were counted in the quiet week before the launching"], ["began."]], {
    step: 12,
  });
  const more = Array.from({ length: 3 }, () => STOCK.slice(1)).flat();
  const page =
    rows(STOCK_COLUMNS, 100, STOCK) + paragraph + rows(STOCK_COLUMNS, 190, more) + across(70, 342, [89, 104, 147, 308]);
  expect(await gridsOf(page)).toEqual([STOCK, more]);
});

describe("a long line at the head of a box", () => {
  const TITLE = "Stock on the quay at the end of each year";
  const boxed = (y: number) =>
    text(190, y, TITLE) +
    rows([76, -260, -400], 130, STOCK.with(0, ["Item", "Spring", "Autumn"])) +
    across(72, 404, [y - 12, 177]) +
    down(y - 12, 177, [72, 180, 404]);

  test("is a title if a pause follows it", async () => {
    expect((await gridsOf(boxed(100)))[0][0]).toEqual(["Item", "Spring", "Autumn"]);
  });

  test("is a heading if it stands close over the others", async () => {
    expect((await gridsOf(boxed(116)))[0][0]).toContain(TITLE);
  });
});

describe("names beside long descriptions", () => {
  const LINES = [
    "Keep well clear of this vessel and pass",
    "at a slow speed on the side that is shown",
    "by two diamonds in a vertical line",
  ];
  const names = ["hoist(a)", "hoist(b)", "hoist(d)"];
  const page =
    rows([72, 130], 100, [["Call", "Meaning"]]) +
    names
      .map(
        (name, row) =>
          text(72, 118 + 38 * row, name) +
          rows(
            [130],
            118 + 38 * row,
            LINES.map((words) => [words]),
            { step: 12 },
          ),
      )
      .join("");

  test("are a table between the three rules of one", async () => {
    expect(await gridsOf(page + across(72, 366, [88, 105, 224]))).toEqual([
      [["Call", "Meaning"], ...names.map((name) => [name, LINES.join(" ")])],
    ]);
  });

  test("are a list of definitions without them", async () => {
    expect(await gridsOf(page)).toEqual([]);
  });
});
