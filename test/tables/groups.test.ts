import { describe, expect, test } from "vitest";
import { line, text, textWidth } from "../support/pdf.ts";
import { across, centred, down, gridsOf, rows, ruling, STOCK, STOCK_COLUMNS } from "./support.ts";

describe("rules between groups of rows", () => {
  const TOOLS = [
    ["Tool", "Use"],
    ["Adze", "Shaping planks"],
    ["Auger", "Boring holes through a keel and its frames"],
    ["Mallet", "Driving pegs"],
    ["Fid", "Opening strands"],
    ["Palm", "Pushing needles"],
    ["Pitch", "Sealing seams"],
    ["Oakum", "Filling seams"],
  ];

  test("leave each line of words a row", async () => {
    const page = rows([76, 160], 100, TOOLS) + across(72, 380, [89, 104, 146, 174, 203]);
    expect(await gridsOf(page)).toEqual([TOOLS]);
  });

  test("are told from rules between rows whose cells wrap", async () => {
    const lines = [
      ["Tool", "Use"],
      ["Long handled", "Shaping the planks of a"],
      ["adze", "hull by eye"],
      ["Shell auger for", "Boring holes through a"],
      ["treenails", "keel"],
      ["Wooden caulking", "Driving oakum into the"],
      ["mallet", "seams"],
    ];
    const [grid] = await gridsOf(rows([76, 180], 100, lines) + across(72, 300, [89, 104, 132, 160, 189]));
    expect(grid.map(([label]) => label)).toEqual([
      "Tool",
      "Long handled adze",
      "Shell auger for treenails",
      "Wooden caulking mallet",
    ]);
  });

  test("let a label span two rows of words", async () => {
    const cells = [
      ["Part", "Wood"],
      ["Keel", "Elm"],
      ["Stem", "Oak"],
      ["Mast", "Spruce"],
      ["Boom", "Pine"],
    ];
    const labels = text(76, 100, "Place") + text(76, 121, "Hull") + text(76, 149, "Rig");
    expect(await gridsOf(labels + rows([140, 210], 100, cells) + across(72, 260, [89, 104, 132, 161]))).toEqual([
      cells.map((row, index) => [["Place", "Hull", "^", "Rig", "^"][index], ...row]),
    ]);
  });
});

test("names from a program are a row each, though they start with small letters", async () => {
  const names = [
    ["print", "coef"],
    ["summary", "confint"],
    ["plot", "residuals"],
    ["animate", ""],
    ["stateplot", ""],
    ["intensity", ""],
  ];
  const page = rows([76, 170], 100, [["Display", "Extract"]]) + rows([76, 170], 114, names, { font: "mono" });
  expect(await gridsOf(page + across(72, 240, [89, 104, 189]))).toEqual([[["Display", "Extract"], ...names]]);
});

test("rows whose cells are centred on each other need no space between them", async () => {
  const texts = [
    "Use",
    "Shaping the planks of a clinker hull",
    "Boring holes through the keel and",
    "its frames",
    "Driving pegs and oakum into the",
    "open seams",
  ];
  const labels = [
    [100, "Tool"],
    [114, "Adze"],
    [135, "Auger"],
    [163, "Mallet"],
  ] as const;
  const page =
    rows(
      [150],
      100,
      texts.map((words) => [words]),
    ) + labels.map(([y, label]) => text(76, y, label)).join("");
  const [grid] = await gridsOf(page + across(72, 310, [89, 104, 175]));
  expect(grid.slice(1)).toEqual([
    ["Adze", texts[1]],
    ["Auger", `${texts[2]} ${texts[3]}`],
    ["Mallet", `${texts[4]} ${texts[5]}`],
  ]);
});

describe("section titles", () => {
  const sections = (title: (y: number, words: string) => string) =>
    rows([76, -216, -336], 100, [STOCK[0], [], STOCK[1], STOCK[2], [], STOCK[3]]) +
    title(114, "Deck") +
    title(156, "Hold") +
    across(72, 340, [89, 104, 175]);
  const spanned = [STOCK[0], ["Deck", "<", "<"], STOCK[1], STOCK[2], ["Hold", "<", "<"], STOCK[3]];

  test("in the middle of a table are rows of their own", async () => {
    expect(await gridsOf(sections((y, words) => centred(206, y, words, { font: "bold" })))).toEqual([spanned]);
  });

  test("in italics under a rule span the table, and plain ones are labels", async () => {
    expect(await gridsOf(sections((y, words) => text(76, y, words, { font: "italic" })))).toEqual([spanned]);
    expect((await gridsOf(sections((y, words) => text(76, y, words))))[0][1]).toEqual(["Deck", "", ""]);
  });
});

describe("a heading over the middle one of three columns", () => {
  const XS = [160, 200, 240, 280, 320];
  const body = [
    ["Boat", "Fore", "Aft", "Min", "Mean", "Max"],
    ["Yawl", "1.2", "1.5", "3.1", "4.4", "6.0"],
    ["Ketch", "1.4", "1.9", "2.8", "4.9", "7.2"],
  ];
  const table = (lines: string[][]) =>
    lines
      .map(
        ([label, ...cells], row) =>
          text(76, 114 + 14 * row, label) + cells.map((cell, i) => centred(XS[i], 114 + 14 * row, cell)).join(""),
      )
      .join("") +
    centred(180, 102, "Draught") +
    centred(280, 102, "Speed") +
    across(72, 340, [90, 118, 147]);

  test("is their group's", async () => {
    expect((await gridsOf(table(body)))[0][0].slice(1)).toEqual(["Draught", "<", "Speed", "<", "<"]);
  });

  test("is that column's own if it reads on", async () => {
    const [grid] = await gridsOf(table(body.with(0, body[0].with(4, "(knots)"))));
    expect(grid.flat()).toContain("Speed (knots)");
  });
});

test("an underlined figure does not join the labels of a table with upright rules", async () => {
  const cells = [
    ["Model", "Fit", "Cost"],
    ["Full", "12.5", "30.1"],
    ["no prior", "11.9", "28.4"],
    ["Linear", "10.2", "19.7"],
  ];
  const underline = line(200 - textWidth("12.5"), 116, 200, 116);
  const page = rows([76, -200, -240], 100, cells) + across(72, 246, [89, 104, 147]) + down(89, 147, [170]);
  expect(await gridsOf(page + underline)).toEqual([cells]);
});

describe("fractions", () => {
  const bar = (x: number, y: number, width: number) => line(x - width / 2, y, x + width / 2, y);

  test("are one value each", async () => {
    const fraction = (y: number, over: string, under: string) =>
      centred(200, y - 7, over) +
      bar(200, y - 2.5, Math.max(textWidth(over), textWidth(under))) +
      centred(200, y + 7, under);
    const labels = rows([80], 100, [["Share"], ["Master"], ["Mate"]], { step: 30 }) + centred(200, 100, "Part");
    const page =
      labels + fraction(130, "3", "16") + fraction(160, "1", "n + 2") + ruling([72, 160, 240], [84, 112, 143, 174]);
    expect(await gridsOf(page)).toEqual([
      [
        ["Share", "Part"],
        ["Master", "3/16"],
        ["Mate", "1/(n + 2)"],
      ],
    ]);
  });

  test("are told from an underlined figure beside a label that spans two rows", async () => {
    const cells = [
      ["Rig", "Knots"],
      ["Gaff", "12.5"],
      ["Lug", "11.9"],
    ];
    const page = text(76, 100, "Boat") + text(76, 119, "Yawl") + rows([140, -220], 100, cells, { step: 12.5 });
    const [grid] = await gridsOf(
      page + bar(220 - textWidth("12.5") / 2, 116.5, textWidth("12.5")) + across(72, 226, [89, 103, 130]),
    );
    expect(grid.map((row) => row[2])).toEqual(["Knots", "12.5", "11.9"]);
  });
});

describe("headings that stand close", () => {
  test("are parted at even gaps", async () => {
    const names = ["Spring", "Summer", "Autumn"];
    const lefts = names.map((_, i) => 160 + names.slice(0, i).reduce((sum, name) => sum + textWidth(name) + 11, 0));
    const cells = [
      ["Yard", ...names],
      ["North", "open", "", "open"],
      ["South", "", "open", ""],
      ["Quay", "open", "shut", "open"],
    ];
    const page =
      rows([76, ...lefts], 100, cells.slice(0, 1)) + rows([76, ...lefts.map((x) => x + 3)], 114, cells.slice(1));
    expect(await gridsOf(page + across(72, 300, [89, 104, 147]))).toEqual([cells]);
  });

  test("are parted where typed figures end", async () => {
    const typed = [
      "length all beam at deck draught",
      "      12.5          3.1     1.2",
      "      14.0          3.9     1.6",
      "       9.2          2.8     1.1",
    ];
    const [grid] = await gridsOf(
      rows(
        [72],
        100,
        typed.map((row) => [row]),
        { font: "mono" },
      ),
    );
    expect(grid[0]).toEqual(["length all", "beam at deck", "draught"]);
  });
});

describe("text above a table", () => {
  test("stays out if it is a running head", async () => {
    const head = text(72, 50, "14") + text(400, 50, "Stores and Rigging");
    expect(await gridsOf(head + rows(STOCK_COLUMNS, 78, STOCK.slice(1)))).toEqual([STOCK.slice(1)]);
  });

  test("stays out if it is the end of a caption with wide spaces", async () => {
    const end =
      text(72, 84, "counted in the") + text(78 + textWidth("counted in the"), 84, "quiet week before launching began.");
    expect(await gridsOf(end + rows(STOCK_COLUMNS, 100, STOCK))).toEqual([STOCK]);
  });
});

test("a note under the last rule is no row", async () => {
  const note = text(72, 154, "a", { size: 6 }) + text(82, 158, "Counted twice.", { size: 9 });
  expect(await gridsOf(rows(STOCK_COLUMNS, 100, STOCK) + across(70, 342, [89, 104, 147]) + note)).toEqual([STOCK]);
});
