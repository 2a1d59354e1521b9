import { describe, expect, it } from "vitest";
import { layOut, line, lines, MATH, MONO, ofType, openings, picture, prose, table } from "./support.ts";

describe("paragraphs", () => {
  it("parts them at a first-line indent and at extra space", () => {
    const page = [
      prose("A", 60, 200),
      line("B starts further in and runs on to the", 70, 248),
      prose("edge", 60, 260),
      prose("C", 60, 316),
    ];
    expect(openings(layOut([page]))).toEqual(["A", "B", "C"]);
  });

  it("joins one that goes on over a page break, and moves its ledger entry", () => {
    const { blocks, coverage } = layOut([[prose("A", 60, 600, { ending: "main-" })], [prose("tenance", 60, 200)]]);
    expect(blocks).toHaveLength(1);
    expect(blocks[0].text).toContain("maintenance");
    expect(blocks[0].continued).toMatchObject([{ page: 2 }]);
    expect(coverage.map((entry) => entry.owner)).toEqual(["p1-b1", "p1-b1"]);
  });

  it("does not join after a full stop", () => {
    expect(openings(layOut([[prose("A", 60, 600)], [prose("B", 60, 200)]]))).toEqual(["A", "B"]);
  });

  it("puts a drop capital back on its word", () => {
    const page = [
      line("W", 60, 224, { size: 36 }),
      prose("hen", 80, 200, { count: 3, characters: 36, ending: "on" }),
      prose("with", 60, 236),
    ];
    expect(openings(layOut([page]))).toEqual(["When"]);
  });

  it("leaves out a few line numbers only if they are small and stand in the margin", () => {
    const page = (size) => [
      [71, 72, 73, 74, 75].map((n, i) => line(`${n}`, 30, 200 + 12 * i, { size })),
      prose("A", 60, 200, { count: 5 }),
    ];
    expect(layOut([page(5)]).coverage[0]).toMatchObject({ reason: "line-number", marks: 5 });
    expect(layOut([page(10)]).coverage.some((entry) => entry.reason)).toBe(false);
  });

  it("leaves line numbers out, but not the numbers of a list", () => {
    const numbers = () =>
      lines(
        Array.from({ length: 30 }, (_, i) => `${i + 1}`),
        30,
        200,
      );
    const numbered = layOut([[numbers(), prose("A", 60, 200, { count: 30 })]]);
    expect(numbered.blocks.map((block) => /\d/.test(block.text))).toEqual([false]);
    expect(numbered.coverage[0]).toMatchObject({ reason: "line-number", marks: 30 });
    const list = layOut([[numbers(), lines(Array(30).fill("Brass cleat"), 60, 200)]]);
    expect(list.coverage.some((entry) => entry.reason)).toBe(false);
  });
});

describe("kinds of block", () => {
  it("nests list items by their indent", () => {
    const item = (marker, text, left, y) => [line(marker, left, y), line(text, left + 22, y)];
    const page = [
      item("1.", "Hull", 60, 200),
      item("•", "Planks", 82, 212),
      item("•", "Ribs", 82, 224),
      item("2.", "Rigging", 60, 236),
    ];
    const items = layOut([page]).blocks.map(({ marker, level, text }) => [marker, level, text]);
    expect(items).toEqual([
      ["1.", 1, "Hull"],
      ["•", 2, "Planks"],
      ["•", 2, "Ribs"],
      ["2.", 1, "Rigging"],
    ]);
  });

  it("takes neither an initial nor a number inside a sentence for a marker", () => {
    const page = [prose("J. Harlow", 60, 200, { ending: "berth" }), prose("12. Then", 60, 248)];
    expect(layOut([page]).blocks.map((block) => block.type)).toEqual(["paragraph"]);
  });

  it("keeps the lines and indents of code, but reads a typewritten page as prose", () => {
    const code = [
      line("if (tide) {", 60, 270, { typeface: MONO }),
      line("sail();", 70, 282, { typeface: MONO }),
      line("}", 60, 294, { typeface: MONO }),
    ];
    expect(ofType(layOut([[prose("A", 60, 200), code]]), "code")[0].text).toBe("if (tide) {\n  sail();\n}");
    expect(ofType(layOut([[prose("A", 60, 200, { typeface: MONO })]]), "code")).toEqual([]);
  });

  it("keeps a displayed formula and its number in one block", () => {
    const formula = [
      line("a + b", 150, 263, { typeface: MATH }),
      line("x =", 125, 270, { typeface: MATH }),
      line("2", 160, 277),
      line("(3)", 245, 270),
    ];
    const { blocks } = layOut([[prose("A", 60, 200), formula, prose("B", 60, 305)]]);
    expect(blocks.map((block) => block.type)).toEqual(["paragraph", "formula", "paragraph"]);
    expect(blocks[1].text).toContain("(3)");
  });

  it("finds a quotation that is set in on both sides", () => {
    expect(
      ofType(layOut([[prose("A", 60, 200), prose("B", 80, 260, { characters: 32 }), prose("C", 60, 320)]]), "quote"),
    ).toHaveLength(1);
  });

  it("reads contents entries with their pages", () => {
    const entry = (text, left, target, y) => [line(text, left, y), line(".".repeat(30), 200, y), line(target, 360, y)];
    const page = [entry("Hulls", 60, "1", 200), entry("Planking", 75, "4", 212), entry("Sails", 60, "9", 224)];
    const entries = ofType(layOut([page]), "contents-entry").map(({ text, level, target }) => [text, level, target]);
    expect(entries).toEqual([
      ["Hulls", 1, "1"],
      ["Planking", 2, "4"],
      ["Sails", 1, "9"],
    ]);
  });

  it("joins a short contents entry that wraps, but not a title over the entries", () => {
    const entry = (text, left, target, y) => [line(text, left, y), line(".".repeat(30), 200, y), line(target, 360, y)];
    const rest = () => [entry("Planks", 70, "4", 212), entry("2 Sails", 60, "9", 224), entry("3 Oars", 60, "11", 236)];
    const first = (text) => ofType(layOut([[line(text, 60, 200), ...rest()]]), "contents-entry")[0].text;
    expect(first("1 Larch")).toBe("1 Larch Planks");
    expect(first("Hulls and")).toBe("Hulls and Planks");
    expect(first("Hulls")).toBe("Planks");
  });

  it("nests contents entries by their numbers where the indents disagree", () => {
    const levels = (texts) => {
      const entry = (text, i) => [
        line(text, [60, 75, 90, 60][i], 200 + 12 * i),
        line(".".repeat(30), 200, 200 + 12 * i),
        line(`${4 + i}`, 360, 200 + 12 * i),
      ];
      return layOut([texts.map(entry)]).blocks.map((block) => block.level);
    };
    expect(levels(["1 Hulls", "1.1 Planks", "1.2 Ribs", "2 Sails"])).toEqual([1, 2, 2, 1]);
    expect(levels(["Hulls", "Planks", "Ribs", "Sails"])).toEqual([1, 2, 3, 1]);
  });

  it("takes no page reference that opens a line for an item", () => {
    const page = (text) => layOut([lines(["The dues are in the harbour log;", text], 60, 200)]);
    expect(page("p. 12 has those of the north quay").blocks).toHaveLength(1);
    expect(page("a. 12 has those of the north quay").blocks).toHaveLength(2);
  });

  it("keeps a contents entry at the rim of the page", () => {
    const entry = [line("Index", 60, 45), line(".".repeat(30), 200, 45), line("90", 360, 45)];
    expect(layOut([entry]).blocks).toMatchObject([{ type: "contents-entry", text: "Index", target: "90" }]);
  });

  it("ties a footnote to its mark and not to a power", () => {
    const page = [
      prose("Berths of 9 m ^1 and moorings ^1", 60, 200, { count: 8, characters: 60 }),
      line("^1 Counted in May.", 60, 700, { size: 8 }),
    ];
    const { blocks } = layOut([page]);
    expect(blocks[1]).toMatchObject({ type: "footnote", marker: "1", text: "Counted in May." });
    expect(blocks[0].styles.filter((run) => run.note)).toMatchObject([
      { start: blocks[0].text.lastIndexOf("¹"), note: blocks[1].id },
    ]);
  });

  it("puts footnotes after all columns, and joins one that goes on overleaf", () => {
    const small = { size: 8, count: 2, characters: 50 };
    const first = [
      prose("Berths ^1", 60, 200, { count: 9 }),
      prose("^1 Counted", 60, 600, { ...small, ending: "at" }),
      prose("B", 300, 200, { count: 9 }),
    ];
    const second = [
      prose("Quays ^2", 60, 200, { count: 9 }),
      prose("noon", 60, 580, small),
      prose("^2 Measured", 60, 605, small),
    ];
    const result = layOut([first, second]);
    expect(openings(result)).toEqual(["Berths¹", "B", "Counted", "Quays²", "Measured"]);
    expect(result.blocks[2].text).toContain("at noon");
  });

  it("ties captions and notes to their tables and pictures", () => {
    const tables = [table("t", [60, 270, 260, 340])];
    const visuals = [picture("v", [60, 380, 260, 480])];
    const phrases = [
      prose("Table 1 shows", 60, 200),
      line("Table 1. Berths", 60, 262),
      line("Source: harbour office", 60, 352, { size: 8 }),
      line("Figure 1. The quay", 60, 495),
    ];
    const { blocks, relations } = layOut([{ phrases, tables, visuals }]);
    expect(blocks[0].type).toBe("paragraph");
    expect(tables[0].table).toMatchObject({ caption: "p1-b2", notes: ["p1-b4"] });
    expect(visuals[0].visual.caption).toBe("p1-b6");
    expect(relations).toContainEqual({ type: "caption-of", from: "p1-b6", to: "v" });
  });
});
