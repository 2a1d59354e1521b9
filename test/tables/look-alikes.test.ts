import { describe, expect, test } from "vitest";
import { rect, text } from "../support/pdf.ts";
import { across, down, gridsOf, rows, ruling, STOCK, STOCK_COLUMNS } from "./support.ts";

describe("bars", () => {
  const VALUES = [62, 35, 81, 47];

  test("a column chart with grid lines and figures is no table", async () => {
    const scale = [0, 1, 2, 3, 4].map((tick) => text(92, 263 - tick * 40, `${tick * 25}`, { align: "right" }));
    const bars = VALUES.map((value, index) => {
      const [x, top] = [120 + index * 70, 260 - value * 1.6];
      return (
        rect(x, top, x + 40, 260, { fill: 0x999999 }) +
        text(x + 14, top - 4, `${value}`) +
        text(x + 9, 274, `${2020 + index}`)
      );
    });
    expect(await gridsOf(across(100, 400, [100, 140, 180, 220, 260]) + scale.join("") + bars.join(""))).toEqual([]);
  });

  test("stacked bars with a figure in each part are no table", async () => {
    const bars = VALUES.map((value, index) => {
      const [y, end] = [100 + index * 24, 150 + value * 3];
      const parts = rect(150, y, end, y + 16, { fill: 0x999999 }) + rect(end, y, 450, y + 16, { fill: 0xcccccc });
      return parts + rows([72, 160, 415], y + 12, [[STOCK[index][0], `${value}%`, `${100 - value}%`]]);
    });
    expect(await gridsOf(bars.join(""))).toEqual([]);
  });

  test("highlighted labels of different lengths are no bars", async () => {
    const marks = [94, 119, 131, 123].map((right, row) =>
      rect(71, 91 + row * 14, right, 102 + row * 14, { fill: 0xd9d9d9 }),
    );
    expect(await gridsOf(marks.join("") + rows(STOCK_COLUMNS, 100, STOCK))).toEqual([STOCK]);
  });

  test("the empty shaded cells of a worksheet are no bars", async () => {
    const sheet = [
      ["Sample", "Colour", "Smell"],
      ...["Water", "Glucose", "Starch", "Oil"].map((name) => [name, "", ""]),
    ];
    const tiles = sheet.flatMap((_, row) =>
      [70, 190, 310].map((x) => rect(x, 87 + row * 20, x + 118, 105 + row * 20, { fill: 0xd9d9d9 })),
    );
    const words =
      rows([76, 196, 316], 100, sheet.slice(0, 1), { font: "bold" }) + rows([76], 120, sheet.slice(1), { step: 20 });
    expect(await gridsOf(tiles.join("") + words)).toEqual([sheet]);
  });
});

describe("scales", () => {
  const LEVELS = [100, 136, 172, 208, 244];
  const figures = [0, 1].map((series) =>
    rows([130, 200, 270, 340], 160 + series * 36, [["49.0", "52.1", "50.2", "50.3"]]),
  );

  test("figures over the grid lines of a plot are no table", async () => {
    const scale = LEVELS.map((y, tick) => text(94, y + 3, `${80 - tick * 20}`, { align: "right" }));
    const years = rows([130, 200, 270, 340], 258, [["2020", "2021", "2022", "2023"]]);
    expect(
      await gridsOf(ruling([100, 175, 245, 315, 400], LEVELS) + scale.join("") + figures.join("") + years),
    ).toEqual([]);
  });

  test("falling figures between the lines are a column", async () => {
    const cells = ["80", "60", "40", "20"].map((limit, row) => [limit, `${row + 4}.5`, `${row + 7}.1`]);
    expect(await gridsOf(ruling([70, 130, 190, 250], LEVELS) + rows([76, 136, 196], 122, cells, { step: 36 }))).toEqual(
      [cells],
    );
  });
});

describe("contents in three columns", () => {
  const PARTS = ["Hulls and keels", "Masts", "Sails and rigging", "Engines", "Launching"].map((title, index) => [
    `Part ${index + 1}`,
    title,
    `${3 + index * 14}`,
  ]);
  const parts = across(70, 400, [89, 103, 117, 131, 145, 159]) + rows([72, 140, -398], 100, PARTS);

  test("are no table under their heading", async () => {
    expect(await gridsOf(text(72, 76, "Contents", { size: 14, font: "bold" }) + parts)).toEqual([]);
  });

  test("a link to the contents at the head of the page says nothing", async () => {
    const drawn = text(72, 60, "Table of Contents") + ruling([70, 136, 360, 400], [89, 103, 117, 131, 145, 159]);
    expect(await gridsOf(drawn + rows([72, 140, -398], 100, PARTS))).toEqual([PARTS]);
  });
});

describe("tables of words", () => {
  const TERMS = [
    ["Keel", "The timber that runs the whole length of the hull,", "and on which the frames are set up."],
    ["Strake", "One line of planking from the stem to the stern,", "often made of several boards."],
    ["Thwart", "A seat that lies across the boat and holds its sides", "apart against the water."],
  ];
  const terms =
    rows([72, 160], 100, [["Term", "Meaning"]], { font: "bold" }) +
    TERMS.map(([term, ...lines], row) =>
      rows(
        [72, 160],
        120 + row * 32,
        [
          [term, lines[0]],
          ["", lines[1]],
        ],
        { step: 12 },
      ),
    ).join("");
  const WANTED = [["Term", "Meaning"], ...TERMS.map(([term, ...lines]) => [term, lines.join(" ")])];

  test("a caption and a ruled header make terms and their meanings a table", async () => {
    expect(await gridsOf(text(72, 82, "Table 1. Terms") + across(70, 400, [105]) + terms)).toEqual([WANTED]);
  });

  test("pauses across a boxed body part its rows", async () => {
    expect(await gridsOf(across(66, 400, [88, 105, 204]) + down(88, 204, [66, 154, 400]) + terms)).toEqual([WANTED]);
  });

  test("a list in each of two boxed cells is one row", async () => {
    const lists = [
      ["Strengths", "Weaknesses"],
      ["- Low cost", "- Old machines"],
      ["- Skilled staff", "- Few orders"],
      ["- Near the port", ""],
    ];
    const [grid] = await gridsOf(ruling([66, 200, 340], [88, 104, 148]) + rows([72, 206], 100, lists));
    expect(grid).toHaveLength(2);
  });

  test("a rule that stops short of a label, where every row is ruled off, makes it span", async () => {
    const cells = [
      ["Group", "Item", "Cost"],
      ["Staff", "Clerk", "240"],
      ["", "Driver", "35"],
      ["Travel", "Train", "64"],
      ["Rent", "Shed", "80"],
    ];
    const [grid] = await gridsOf(
      across(70, 300, [89, 103, 131, 145, 159]) + across(150, 300, [117]) + rows([72, 154, -298], 100, cells),
    );
    expect(grid.map(([label]) => label)).toEqual(["Group", "Staff", "^", "Travel", "Rent"]);
  });
});

describe("side by side", () => {
  const LEFT = [
    ["Invoice:", "10417"],
    ["Date:", "03/04/2024"],
    ["Order:", "88213"],
    ["Terms:", "30 days"],
  ];
  const RIGHT = [
    ["Account:", "55120"],
    ["Due:", "03/05/2024"],
    ["Branch:", "214"],
    ["Weight:", "18 kg"],
  ];

  test("two lists of labels and values are two tables", async () => {
    expect(await gridsOf(rows([72, 140], 100, LEFT) + rows([320, 390], 100, RIGHT))).toEqual([LEFT, RIGHT]);
  });

  test("a table that repeats its neighbour's labels is its own", async () => {
    const stock = [...STOCK, ["Rope", "12", "19"]];
    expect(await gridsOf(rows([72, -190, -250], 100, stock) + rows([300, -420, -480], 100, stock))).toEqual([
      stock,
      stock,
    ]);
  });

  test("a second column of words is no second table", async () => {
    const cells = STOCK.map(([item, a, b], row) => [item, a, ["Maker", "Forge", "Mill", "Yard"][row], b]);
    expect(await gridsOf(rows([72, -190, 250, -380], 100, cells))).toEqual([cells]);
  });
});

test("cards under shaded titles are no table", async () => {
  const xs = [72, 180, 288, 396];
  const titles = xs.map((x) => rect(x - 2, 89, x + 84, 104, { fill: 0xccddee })).join("");
  const lines = ["The stores were", "counted in the", "week before the", "launch began."].map((line) =>
    xs.map(() => line),
  );
  const cards =
    rows(xs, 100, [["Hulls", "Masts", "Sails", "Oars"]], { font: "bold" }) + rows(xs, 120, lines, { step: 12 });
  expect(await gridsOf(titles + cards)).toEqual([]);
});

describe("numbered displays", () => {
  const STEPS = ["Load the hold", "Trim the ballast", "Check the draught", "Sign the papers", "Cast off"];
  const listing = (size: number, suffix: string) =>
    STEPS.map(
      (step, i) =>
        text(90, 114 + 14 * i, `${i + 1}${suffix}`, { size, align: "right" }) +
        rows([110, 260], 114 + 14 * i, [[step, "by the mate"]]),
    ).join("") + across(72, 340, [103, 176]);

  test("the lines of an algorithm are no table", async () => {
    expect(await gridsOf(listing(10, ":"))).toEqual([]);
    expect(await gridsOf(listing(7, ""))).toEqual([]);
  });

  test("numbered rows are one", async () => {
    expect(await gridsOf(listing(10, ""))).toHaveLength(1);
  });

  test("equations with their numbers are no table, and losses in brackets are", async () => {
    const numbered = (texts: string[]) =>
      rows(
        [200, -400],
        100,
        texts.map((words, i) => [words, `(${i + 11})`]),
      );
    expect(await gridsOf(numbered(["a = b + c", "d = a + c", "e = d + b", "f = e + a"]))).toEqual([]);
    expect(await gridsOf(numbered(["Rope", "Canvas", "Timber", "Paint"]))).toHaveLength(1);
  });
});

test("the last entries of a contents page are no table, though they have no leaders", async () => {
  const led = ["Keels", "Frames", "Planks"].map((title, i) =>
    rows([90, 150, -400], 100 + 14 * i, [[title, ". ".repeat(40), `${3 + 4 * i}`]]),
  );
  const titles = rows([72], 200, [["Rigging"], ["Sources"], ["Index"]], { font: "bold" });
  const chapters = titles + rows([-400], 200, [["21"], ["34"], ["40"]]);
  expect(await gridsOf(led.join("") + chapters)).toEqual([]);
});

test("the points of a plot with crossed axes are no table", async () => {
  const points = Array.from({ length: 36 }, (_, i) =>
    text(104 + (i % 2) * 100 + ((i * i * 7) % 80), 110 + 10.6 * (i >> 1) + (i % 5 ? 3.4 * (i % 2) : 0), `${i + 11}`, {
      size: 7,
    }),
  );
  expect(await gridsOf(ruling([100, 200, 300], [100, 200, 300]) + points.join(""))).toEqual([]);
});

test("the panels of a slide are no table", async () => {
  const panels =
    rect(0, 0, 612, 80, { fill: 0x99bbdd }) +
    rect(0, 80, 120, 760, { fill: 0xccddee }) +
    rect(0, 760, 612, 792, { fill: 0x336699 });
  const menu = rows([10], 110, [["Hull"], ["Rig"], ["Sails"], ["Trials"], ["Costs"]], { step: 30 });
  const points = rows([160], 110, [["Larch on oak"], ["Copper fastened"], ["Lead keel"]], { step: 47 });
  expect(
    await gridsOf(panels + text(160, 50, "The hull") + menu + points + rows([10, 560], 780, [["Yard", "4"]])),
  ).toEqual([]);
});
