import { describe, expect, test } from "vitest";
import { rect, text } from "../support/pdf.ts";
import { across, down, gridsOf, gridsOfLines, rows, SENTENCE, STOCK, STOCK_COLUMNS } from "./support.ts";

describe("beside a figure's caption", () => {
  const SPARSE = [
    ["Boat", "Gaff", "Lug", "Sprit", "Jib"],
    ["Yawl", "12", "", "", ""],
    ["Ketch", "", "14", "", ""],
    ["Sloop", "", "", "16", ""],
    ["Cutter", "", "", "", "18"],
  ];
  const labels = rows([76, -160, -210, -260, -310], 100, SPARSE);
  const caption = text(76, 180, "Figure 2: Rigs");

  test("labels that fill few slots are no table", async () => {
    expect(await gridsOf(labels + caption)).toEqual([]);
    expect(await gridsOf(labels)).toEqual([SPARSE]);
  });

  test("aligned cells under a ruled header are one", async () => {
    expect(await gridsOf(labels + caption + across(72, 314, [89, 104, 161]))).toEqual([SPARSE]);
  });
});

test("the boxes of a flow chart are no table", async () => {
  const box = (left: number, right: number, top: number, words: string) =>
    rect(left, top, right, top + 16) + text(left + 4, top + 12, words);
  const stages = [0, 1, 2, 3].flatMap((stage) =>
    [72, 300].map((x) => {
      const top = 100 + 60 * stage;
      const arrows = down(top + 16, top + 60, [x + 120]) + across(x + 80, x + 120, [top + 38]);
      return (
        box(x, x + 190, top, "Hulls that were still afloat after this trial") +
        arrows +
        box(x, x + 80, top + 30, "One sank")
      );
    }),
  );
  expect(await gridsOf(across(192, 420, [90]) + down(90, 100, [192, 420]) + stages.join(""))).toEqual([]);
});

test("a few labels far apart in a divided frame are no table", async () => {
  const labels =
    text(110, 120, "Fast") +
    text(260, 120, "Dear") +
    text(110, 200, "Steady") +
    text(110, 290, "Slow") +
    text(260, 290, "Cheap");
  expect(await gridsOf(across(100, 400, [100, 300]) + down(100, 300, [100, 250, 400]) + labels)).toEqual([]);
});

test("the labels up the sides of plots are no sideways table", async () => {
  const turned = (xs: number[], cells: string[][]) =>
    cells.flatMap((row, i) => row.map((cell, j) => text(xs[i], 400 - 60 * j, cell, { angle: -90 }))).join("");
  const scale = ["0.0", "0.5", "1.0", "1.5"];
  const prose = rows([72], 500, Array(6).fill([SENTENCE]));
  expect(await gridsOf(prose + turned([100, 114, 128], [scale, scale, scale]))).toEqual([]);
  expect(await gridsOf(prose + turned([100, 114, 128, 142], [scale, scale, scale, scale]))).toHaveLength(1);
});

test("figures in the tall brackets of a matrix are no table", async () => {
  const figures = ["12    30    41", "25    18    77", "63    52    19", "48    96    24"];
  const brackets = ["⎛⎞", "⎜⎟", "⎜⎟", "⎝⎠"];
  expect(await gridsOfLines(...figures.map((row, i) => `${brackets[i][0]}  ${row}  ${brackets[i][1]}`))).toEqual([]);
  expect(await gridsOfLines(...figures)).toHaveLength(1);
});

describe("lists", () => {
  test("a nested list is no table, though each level's markers line up", async () => {
    const items = [
      "– Keel and stem",
      "– Frames",
      "• Rigging that stands all year round",
      "– Shrouds",
      "– Stays",
      "– Chains",
      "– Eyes",
      "– Pins",
    ];
    const page = items.map((item, i) =>
      rows(item[0] === "•" ? [72, 88] : [88, 104], 100 + 14 * i, [[item[0], item.slice(2)]]),
    );
    expect(await gridsOf(page.join(""))).toEqual([]);
  });

  test("numbered rows with figures are one", async () => {
    const cells = STOCK.slice(1).map((row, index) => [`${index + 1}.`, ...row]);
    expect(await gridsOf(rows([36, ...STOCK_COLUMNS], 100, cells))).toEqual([cells]);
  });

  const TERMS = ["Anchor", "Ballast", "Cleat", "Davit", "Eyelet", "Fender"];

  test("an index with leaders is no table", async () => {
    const entries = [...TERMS, ...TERMS, ...TERMS].map((term, i) => [
      term,
      ". ".repeat(20),
      i < 4 ? `${40 - 5 * i}, 52` : `${90 - i}`,
    ]);
    expect(await gridsOf(rows([72, 130, -280], 100, entries))).toEqual([]);
  });

  test("an index in even columns is no table", async () => {
    const entries = TERMS.map((term, i) =>
      ["", " chain", " locker"].map((more, j) => `${term}${more}, ${40 - 5 * i + j}`),
    );
    expect(await gridsOf(rows([72, 200, 330], 100, entries))).toEqual([]);
  });

  test("titles and rising page numbers alone are no table", async () => {
    const entries = TERMS.map((term, i) => [term, `${3 + 7 * i}`]);
    const list = (lines: string[][]) =>
      rows(
        [72],
        100,
        lines.map(([title]) => [title]),
        { font: "bold" },
      ) +
      rows(
        [-300],
        100,
        lines.map(([, page]) => [page]),
      );
    expect(await gridsOf(list(entries))).toEqual([]);
    expect(await gridsOf(list(entries.toReversed()))).toHaveLength(1);
  });
});
