import { describe, expect, test } from "vitest";
import { rect, text } from "../support/pdf.ts";
import { across, centred, down, gridsOf, rows, ruling, STOCK, STOCK_COLUMNS } from "./support.ts";

const labelsOf = async (page: string) => (await gridsOf(page))[0].map(([label]) => label);

describe("a line in brackets under a row", () => {
  const under = (words: string) => rows(STOCK_COLUMNS, 100, STOCK.toSpliced(2, 0, [words]));

  test("ends its label if it starts with a small letter", async () => {
    expect(await labelsOf(under("(all sizes)"))).toEqual([
      "Item",
      "Oak pulley (all sizes)",
      "Steel bracket",
      "Brass cleat",
    ]);
  });

  test("is a section's label if it goes on after the bracket", async () => {
    expect(await labelsOf(under("(Loss) on sale:"))).toContain("(Loss) on sale:");
  });
});

describe("a label that ends in a year", () => {
  const wrapped = (first: string) =>
    rows(STOCK_COLUMNS, 100, STOCK.toSpliced(2, 1, [first, "37", "4,410"], ["2021 refit"]));

  test("goes on if a range is left open", async () => {
    expect(await labelsOf(wrapped("Brackets 2019–"))).toHaveLength(4);
  });

  test("is whole otherwise", async () => {
    expect(await labelsOf(wrapped("Brackets 2019"))).toHaveLength(5);
  });
});

test("words with small letters under a row of figures are rows", async () => {
  const cells = [
    ["Code", "Source", "Target", "Mode"],
    ["3", "5", "5", "2"],
    ["LOAD", "base", "dest", "word"],
    ["SAVE", "base", "src", "word"],
    ["MOVE", "src", "dest", "byte"],
  ];
  expect(await gridsOf(rows([76, 140, 200, 260], 100, cells) + ruling([72, 136, 196, 256, 310], [89, 104]))).toEqual([
    cells,
  ]);
});

test("a label in another face starts a row, though the one above fills its line", async () => {
  const page =
    rows(STOCK_COLUMNS, 100, [STOCK[0], STOCK[1].with(0, "Large oak pulley"), [], ...STOCK.slice(2)]) +
    text(72, 128, "ex works", { font: "italic" });
  expect(await labelsOf(page)).toContain("ex works");
});

test("names from a program are a row each in boxed groups whose labels wrap", async () => {
  const names = ["hoist()", "lower()", "reef()", "tack()", "gybe()", "heave()"];
  const uses = ["raises a sail", "drops a sail", "shortens a sail", "turns upwind", "turns downwind", "stops the boat"];
  const page =
    rows([76, 140, 220], 100, [["Group", "Name", "Use"]]) +
    rows([76], 114, [["Sail"], ["work"], [], ["Helm"]]) +
    rows(
      [140],
      114,
      names.map((name) => [name]),
      { font: "mono" },
    ) +
    rows(
      [220],
      114,
      uses.map((use) => [use]),
    ) +
    ruling([72, 136, 216, 310], [89, 104, 146, 189]);
  const [grid] = await gridsOf(page);
  expect(grid.slice(1).map((row) => row.slice(1))).toEqual(names.map((name, row) => [name, uses[row]]));
});

test("a boxed row is one though its label has more lines than its centred cells", async () => {
  const row = (top: number, [first, second, third]: string[]) =>
    rows([76], top, [[first], [second], [third]], { step: 12 }) +
    rows([180], top + 6, [["North"], ["Quay"]], { step: 12 }) +
    rows([250], top, [["Supplier"], ["Landlord"], ["Lender"]], { step: 12 });
  const page =
    rows([76, 180, 250], 100, [["Firm", "Place", "Ties"]]) +
    row(118, ["Harbour", "Rope", "Works"]) +
    row(158, ["Union", "Sail", "Loft"]) +
    row(198, ["Old", "Block", "Mill"]) +
    ruling([72, 170, 240, 300], [88, 106, 146, 186, 226]);
  expect(await labelsOf(page)).toEqual(["Firm", "Harbour Rope Works", "Union Sail Loft", "Old Block Mill"]);
});

test("a label between two lines of a text with open leading is their row's", async () => {
  const row = (top: number, label: string, lines: string[]) =>
    text(76, top + 11, label) +
    rows(
      [150],
      top,
      lines.map((words) => [words]),
      { step: 22 },
    );
  const page =
    rows([76, 150], 100, [["Tool", "Use"]]) +
    row(122, "Adze", ["Shaping the planks of a hull and", "its frames"]) +
    text(76, 166, "Fid") +
    text(150, 166, "Opening strands") +
    across(72, 310, [88, 106, 172]);
  expect(await labelsOf(page)).toEqual(["Tool", "Adze", "Fid"]);
});

test("a title that follows the wrapped words of a middle column is a row of its own", async () => {
  const xs = [76, 180, -336];
  const page =
    rows(xs, 100, [["Item", "Made of", "Held"], ["Pulley", "Seasoned oak", "988"], [], ["Cleat", "Cast brass", "72"]]) +
    centred(206, 128, "in the hold", { font: "italic" }) +
    across(72, 340, [89, 104, 147]);
  expect((await gridsOf(page))[0].slice(1, 3)).toEqual([
    ["Pulley", "Seasoned oak", "988"],
    ["in the hold", "<", "<"],
  ]);
});

test("a dash in the middle one of three rows stays in that row", async () => {
  const cells = [
    ["Boat", "Reefs", "Tons"],
    ["Yawl", "", "12"],
    ["Ketch", "–", "14"],
    ["Sloop", "", "16"],
  ];
  expect(await gridsOf(rows([76, -180, -240], 100, cells) + across(72, 244, [89, 104, 147]))).toEqual([cells]);
});

test("an italic label is no title where every row is ruled", async () => {
  const cells = [STOCK[0], [], ...STOCK.slice(1)];
  const page = rows(STOCK_COLUMNS, 100, cells) + text(72, 114, "Deck", { font: "italic" });
  expect((await gridsOf(page + across(70, 342, [89, 104, 118, 132, 146, 160])))[0][1]).toEqual(["Deck", "", ""]);
});

describe("labels on a few rows", () => {
  const ESTIMATES = ["1.03", "(0.02)", "0.17", "(0.01)", "0.25", "(0.03)", "0.15", "(0.04)"].map((figure) => [
    figure,
    figure,
  ]);
  const labelled = (labels: string[]) =>
    rows([76, -180, -240], 100, [["Term", "Fore", "Aft"], ...ESTIMATES.map((row, index) => [labels[index], ...row])]) +
    across(72, 244, [89, 104, 217]);

  test("stay in their rows, where each stands over a row of errors", async () => {
    const labels = ["Base", "", "Wind", "", "Tide", "", "Load", ""];
    expect(await labelsOf(labelled(labels))).toEqual(["Term", ...labels]);
  });

  test("span their groups, where each is at the middle of its own", async () => {
    const page = labelled(["", "Wind", "", "", "", "Tide", "", ""]);
    expect(await labelsOf(page)).toEqual(["Term", "Wind", "^", "^", "Tide", "^", "^", "^", "^"]);
  });
});

test("two boxed rows are two, though their short labels wrap", async () => {
  const lines = [
    ["Name", "Tag", "Kind"],
    ["Overlay Depth", "60", "Text"],
    ["Layer"],
    ["Curve Depth", "50", "Text"],
    ["Layer"],
  ];
  const page = rows([76, 170, 220], 100, lines) + ruling([72, 166, 216, 260], [89, 104, 132, 161]);
  expect(await labelsOf(page)).toEqual(["Name", "Overlay Depth Layer", "Curve Depth Layer"]);
});

test("a label that runs over the first figures goes on in its next line", async () => {
  const long = "Brackets for the older";
  const page =
    rows([72, -172, -220], 100, STOCK.toSpliced(3, 0, [long], ["boats", "", "15"])) + across(70, 222, [89, 104, 175]);
  expect(await labelsOf(page)).toContain(`${long} boats`);
});

describe("a box at the head of a page", () => {
  const box = (ys: number[]) => ruling([72, 130, 180, 400], ys);

  test("is one row if its first line breaks off", async () => {
    const lines = [
      ["Keel", "Elm", "It is laid on blocks and then faired by the MASTER-"],
      ["Stem", "", "SHIPWRIGHT, who signs for it"],
      ["", "", "before the frames are raised."],
    ];
    expect(
      await labelsOf(rows([76, 134, 184], 100, lines, { step: 12 }) + ruling([72, 130, 180, 430], [89, 129])),
    ).toEqual(["Keel Stem"]);
  });

  test("keeps the sentences that end a row from the page before", async () => {
    const rest = "It is kept wet until the frames are raised.";
    const cells = [
      ["", "", rest],
      ["Mast", "Pine", "It is stepped last"],
      ["Boom", "Ash", "It is shipped afloat"],
    ];
    expect(await gridsOf(rows([76, 134, 184], 100, cells) + box([89, 104, 118, 133]))).toEqual([cells]);
  });
});

test("shading across a few columns parts their rows, and leaves the label beside them whole", async () => {
  const group = (top: number, name: string) =>
    rows([76], top, [[`${name} lost with`], ["all of her"], ["gear"]]) +
    rows([-360, -440], top, [["200", "500"], [], ["300", "750"]]) +
    rect(300, top + 4, 450, top + 18, { fill: 0xeecccc }) +
    centred(375, top + 14, "With extra cover") +
    down(top - 11, top + 4, [375]) +
    down(top + 18, top + 33, [375]);
  const page =
    rows([76, -360, -440], 100, [["Claim", "Basic", "Full"]]) +
    down(89, 104, [375]) +
    ["Yawl", "Ketch", "Sloop"].map((name, index) => group(115 + 44 * index, name)).join("") +
    ruling([72, 300, 450], [89, 104, 148, 192, 236]);
  expect((await gridsOf(page))[0].slice(1, 4)).toEqual([
    ["Yawl lost with all of her gear", "200", "500"],
    ["^", "With extra cover", "<"],
    ["^", "300", "750"],
  ]);
});
