import { describe, expect, it } from "vitest";
import { convert, toMarkdown } from "../../src/index.ts";
import { line, rect, text } from "../support/pdf.ts";
import { asPdf, cellTexts, gridLines, marksOf, ROWS, SENTENCE, scan, TABLE_PAGE, tablesOf } from "./scanner.ts";

const read = async (...page: Parameters<typeof scan>) => convert(asPdf(await scan(...page)));
const wordsIn = async (...page: Parameters<typeof scan>) => (await marksOf(asPdf(await scan(...page)))).glyphs.text;

describe("a scanned table", () => {
  it("is read through skew, grey paper and speckle", async () => {
    const spoil = (level: number, random: number) => (random < 0.0005 ? 40 : 25 + 0.72 * level + 12 * random);
    const document = await read(TABLE_PAGE, { angle: 2.5, spoil });
    expect(tablesOf(document)).toEqual([ROWS]);
    expect(document.tables[0].kind).toBe("lattice");
    expect(toMarkdown(document)).toContain(SENTENCE);
    expect(document.visuals).toEqual([]);
  });

  it.each([
    [90, [60, 30, 156, 330]],
    [180, [30, 60, 330, 156]],
    [270, [60, 30, 156, 330]],
  ])("is read when turned by %i degrees, and placed on the page as displayed", async (angle, box) => {
    const document = await read(TABLE_PAGE, { angle });
    expect(tablesOf(document)).toEqual([ROWS]);
    for (const [side, at] of document.tables[0].fragments[0].box.entries())
      expect(Math.abs(at - box[side])).toBeLessThan(2);
  });

  it.each([
    ["as light print on a dark ground", (level: number) => 240 - 0.85 * level],
    ["through a shadow", (level: number, _: number, x: number) => level * (0.45 + x / 2000)],
  ])("is read %s", async (_, spoil) => {
    const document = await read(TABLE_PAGE, { spoil });
    expect(tablesOf(document)).toEqual([ROWS]);
    expect(document.tables[0].cells.filter((cell) => cell.shading)).toEqual([]);
  });

  it("keeps the black edge of the sheet in the ledger, and out of the document", async () => {
    const document = await read(TABLE_PAGE + rect(0, 0, 4, 216, { fill: 0 }));
    expect(tablesOf(document)).toEqual([ROWS]);
    expect(document.visuals).toEqual([]);
    const edge = document.coverage.find(({ box }) => box[2] < 8 && box[3] - box[1] > 200);
    expect(edge).toMatchObject({ state: "suppressed", reason: "decoration" });
  });

  it("keeps other ink apart from a black edge that turns a corner", async () => {
    const edge = rect(0, 0, 12, 216, { fill: 0 }) + rect(0, 0, 360, 12, { fill: 0 });
    const scribble = "q 1.2 w 200 590 m 220 630 230 580 250 615 c 270 630 260 580 300 605 c S Q\n";
    const { graphics } = await marksOf(asPdf(await scan(TABLE_PAGE + edge + scribble)));
    const content = graphics.filter(({ kind, artifact }) => kind === "ink" && !artifact);
    expect(content.map(({ left }) => Math.round(left / 10))).toEqual([20]);
  });

  /** Draws each line as pieces of one length with gaps of another. */
  const inPieces = (length: number, gap: number) => (x1: number, y1: number, x2: number, y2: number) =>
    `q [${length} ${gap}] 0 d ${line(x1, y1, x2, y2, { width: 0.7 })}Q\n`;

  it.each([
    ["broken", inPieces(17, 4)],
    ["dotted", inPieces(1, 2)],
    ["faint", (x1: number, y1: number, x2: number, y2: number) => line(x1, y1, x2, y2, { colour: 0xc0c0c0 })],
  ])("keeps its grid when its rules are %s", async (_, draw) => {
    const document = await read(cellTexts() + gridLines(draw), { angle: -1 });
    expect(tablesOf(document)).toEqual([ROWS]);
    expect(document.tables[0].kind).toBe("lattice");
  });

  it("has white text read on a dark band, and black text on a halftone screen", async () => {
    const header = ROWS[0].map((cell, c) => text(38 + 100 * c, 76, cell, { colour: 0xffffff, font: "bold" })).join("");
    const content =
      rect(30, 108, 330, 132, { fill: 0xd8d8d8 }) + TABLE_PAGE + rect(30, 60, 330, 84, { fill: 0x202020 }) + header;
    const spoil = (level: number, _: number, x: number, y: number) =>
      level === 0xd8 ? (x % 3 || y % 3 ? 255 : 0) : level;
    const words = await wordsIn(content, { spoil });
    expect(words).toEqual(expect.arrayContaining([...ROWS[0], "Steel", "cleat", "201"]));
  });

  it("is levelled by its text, not by the rows of a halftone screen", async () => {
    const spoil = (level: number, _: number, x: number, y: number) =>
      level === 0xd8 ? (x % 4 > 1 || Math.floor(y + 0.09 * x) % 4 > 1 ? 255 : 0) : level;
    const document = await read(TABLE_PAGE + rect(10, 162, 350, 212, { fill: 0xd8d8d8 }), { spoil });
    expect(tablesOf(document)).toEqual([ROWS]);
  });

  it("reads figures that nearly touch a rule with no trace of it", async () => {
    const figures = ["64", "14", "28", "15"];
    const cells = figures.map((figure, r) => text(128.6, 76 + 24 * r, figure, { align: "right" }));
    expect(await wordsIn(cells.join("") + gridLines(), { angle: 0.5 })).toEqual(figures);
  });

  it("does not take a column of ones for a rule, and keeps dashes that stand for nil", async () => {
    const rows = [0, 1, 2, 3, 4, 5].map(
      (r) => text(40, 50 + 12 * r, "Berth") + text(140, 50 + 12 * r, "1") + text(220, 50 + 12 * r, "-"),
    );
    const marks = await marksOf(asPdf(await scan(rows.join(""))));
    expect(marks.glyphs.text).toEqual(rows.flatMap(() => ["Berth", "1", "-"]));
    expect(marks.graphics).toEqual([]);
  });
});

describe("scanned text", () => {
  it("stays a paragraph when it is underlined", async () => {
    const lines = [
      "Members who spot a mistake should leave word at the",
      "front desk before the yard closes for the evening and",
      "the keys are handed over to the harbour night watch.",
    ];
    const document = await read(
      lines.map((each, i) => text(40, 60 + 14 * i, each) + line(40, 61.5 + 14 * i, 280, 61.5 + 14 * i)).join(""),
      { angle: 1 },
    );
    expect(document.tables).toEqual([]);
    expect(document.blocks).toMatchObject([{ text: lines.join(" ") }]);
  });

  it("has steady sizes, a confidence and a measured weight", async () => {
    const marks = await marksOf(
      asPdf(await scan(text(30, 24, "Harbour Stores", { size: 16, font: "bold" }) + TABLE_PAGE)),
    );
    const [heading, body] = [marks.runs.slice(0, 2), marks.runs.slice(2)];
    expect(heading.map((run) => [run.typeface.bold, Math.abs(run.size - 16) < 1.5])).toEqual([
      [true, true],
      [true, true],
    ]);
    expect(new Set(body.map((run) => `${run.size} ${run.typeface.bold}`)).size).toBe(1);
    expect(marks.runs.every((run) => run.confidence > 0.5 && run.confidence < 1)).toBe(true);
  });

  it("keeps a raised note mark out of its figure", async () => {
    const content = text(30, 40, SENTENCE) + text(30, 80, "43.7", { size: 12 }) + text(54, 75.5, "2", { size: 8 });
    expect(await wordsIn(content)).toContain("43.7²");
  });

  it("keeps the capital of a word that follows larger type", async () => {
    const content = text(30, 60, "12", { size: 16 }) + text(52, 60, "Segment Costs", { size: 11 });
    expect(await wordsIn(content)).toEqual(["12", "Segment", "Costs"]);
  });

  it("keeps the sign of an exponent", async () => {
    const content = text(30, 40, SENTENCE) + text(30, 80, "5 x 10", { size: 12 }) + text(64, 75, "-7", { size: 9 });
    expect((await wordsIn(content)).join(" ")).toContain("10⁻⁷");
  });

  it("is read where it runs up the page", async () => {
    expect(await wordsIn(TABLE_PAGE + text(350, 150, "Warehouse", { angle: 270 }))).toContain("Warehouse");
  });

  it("leaves a scribble as ink, not as words", async () => {
    const scribble =
      "q 1.2 w 60 650 m 90 720 100 620 130 690 c 150 720 140 630 190 680 c 210 700 230 640 260 670 c S Q\n";
    const marks = await marksOf(asPdf(await scan(text(30, 40, SENTENCE) + scribble)));
    expect(marks.glyphs.text.join(" ")).toBe(SENTENCE);
    expect(marks.graphics.map((graphic) => graphic.kind)).toEqual(["ink"]);
  });

  it("shows a redaction as a bar at its place", async () => {
    const words = await wordsIn(text(30, 40, SENTENCE) + text(30, 80, "Lessor") + rect(130, 71, 200, 83, { fill: 0 }));
    expect(words.slice(-2)).toEqual(["Lessor", "█"]);
  });

  it("gives nothing for a blank sheet", async () => {
    const document = await read("");
    expect([document.blocks, document.visuals]).toEqual([[], []]);
  });
});
