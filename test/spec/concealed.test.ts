/** What a reader cannot see is in no output, and a black bar leaves a sign in its place. */
import { describe, expect, test } from "vitest";
import { convert, toGfm } from "../../src/index.ts";
import { inspect } from "../../src/inspect/inspect.ts";
import { annotated } from "../page/support.ts";
import { image, pdf, rect, text, textWidth } from "../support/pdf.ts";
import { gridsOf, rows, ruling, SENTENCE, STOCK, STOCK_COLUMNS } from "../tables/support.ts";
import { FORMAT_NAMES, writtenAs } from "./support.ts";

const BLACK = { fill: 0 };
const TABLE = ruling([66, 200, 270, 350], [488, 504, 518, 532, 546]) + rows(STOCK_COLUMNS, 500, STOCK);

/** A line with a bar over its middle part, which is either still in the file or was taken out. */
function barred(y: number, [before, middle, after]: string[], { removed = false } = {}) {
  const [left, right] = [72 + textWidth(before), 72 + textWidth(before + middle)];
  const words = removed ? text(72, y, before) + text(right, y, after) : text(72, y, before + middle + after);
  return words + rect(left, y - 9, right, y + 3, BLACK);
}

const gfmOf = async (page: Parameters<typeof pdf>[0]) => toGfm(await convert(pdf(page))).trim();
const link = (address: string, box: number[]): [string, number[]] => [
  `/Subtype /Link /A << /S /URI /URI (${address}) >>`,
  box,
];
const titled = (title: string) => ({ objects: { 10: `<< /Title (${title}) >>` }, trailer: "/Info 10 0 R" });

test("concealed text is in no format and not in the overlay, by any route", { timeout: 60_000 }, async () => {
  const content = [
    barred(100, ["Settlement with ", "Quince", " Holdings"]),
    barred(130, ["Write to ", "quince@example.com", " for details."]),
    barred(160, ["Or write to ", "quince@example.org", " for more."], { removed: true }),
    barred(190, ["Witnessed by ", "Quince", " in person."]),
    text(72, 220, "Quince", { colour: 0xffffff }),
    text(72, 250, "Quince", { renderMode: 3 }),
    text(700, 250, "Quince"),
    text(90, 320, "Quince") + image(72, 280, 272, 380),
    text(72, 440, SENTENCE),
    TABLE + text(130, 514, "Quince") + rect(128, 505, 170, 517, BLACK),
  ].join("");
  const page = annotated(
    content,
    link("mailto:quince@example.com", [72, 120, 300, 134]),
    link("mailto:quince@example.org", [72, 150, 300, 164]),
    ["/Subtype /Highlight /C [1 1 0] /Contents (Witnessed by Quince)", [72, 180, 200, 194]],
    ["/Subtype /Text /F 2 /Contents (Quince)", [400, 100, 420, 120]],
    ["/Subtype /Widget /FT /Tx /T (name) /V (Quince)", [400, 200, 500, 214]],
    ["/Subtype /Square /IC [0 0 0]", [398, 198, 502, 216]],
    ["/Subtype /FreeText /Contents (Quince)", [400, 240, 500, 254]],
    ["/Subtype /Square /IC [0 0 0]", [398, 238, 502, 256]],
    ["/Subtype /Text /Contents (Quince)", [700, 100, 720, 120]],
    ["/Subtype /Widget /FT /Tx /T (alias) /V (Quince) /DA (/Helv 10 Tf 1 g)", [400, 280, 500, 294]],
  );
  const bytes = pdf(page, titled("Settlement with Quince Holdings"));
  const [dropped, kept] = [await convert(bytes), await convert(bytes, { hiddenText: "keep" })];
  for (const format of FORMAT_NAMES) {
    expect(await writtenAs(format, dropped), format).not.toMatch(/quince/i);
    expect(await writtenAs(format, kept), format).toContain("Quince");
  }
  expect(await inspect(bytes)).not.toMatch(/quince/i);
});

test("a black highlight with no appearance hides its own lines, and a yellow one nothing", async () => {
  const content = text(72, 100, "Paid to Quince") + text(72, 112, "Holdings in May");
  const marked = (colour: string) =>
    annotated(content, [
      `/Subtype /Highlight /C [${colour}] /QuadPoints [105 701 140 701 105 690 140 690 71 689 112 689 71 678 112 678]`,
      [71, 91, 140, 114],
    ]);
  expect(await gfmOf(marked("0 0 0"))).toMatch(/^Paid to █\s+█ in May$/);
  expect(await gfmOf(marked("1 1 0"))).toMatch(/^Paid to Quince\s+Holdings in May$/);
});

describe("the file's title", () => {
  const heading = text(72, 80, "Stores count", { size: 20, font: "bold" }) + text(72, 120, SENTENCE);
  const bar = barred(160, ["Paid to ", "Quince", " in May."]);
  test.each([
    ["where nothing is concealed", "Annual count", [heading], undefined, true],
    ["where a heading prints it", "Stores count", [heading + bar], undefined, true],
    ["where something is concealed", "Annual count", [heading + bar], undefined, false],
    ["where a page was not read", "Annual count", [heading, bar], "1", false],
  ])("%s", async (_, title, content, pages, isKept) => {
    expect((await convert(pdf(content, titled(title)), { pages })).source.title).toBe(isKept ? title : undefined);
  });
});

describe("a black bar", () => {
  test("in a figure does not leave a smaller figure", async () => {
    expect(await gfmOf(barred(100, ["The fee is 1,", "234", ",567 a year."]))).toBe("The fee is 1,█,567 a year.");
  });

  test.each([true, false])("stands for its words in a sentence (taken out of the file: %s)", async (removed) => {
    expect(await gfmOf(barred(100, ["It was paid to ", "the agent", " in May."], { removed }))).toBe(
      "It was paid to █ in May.",
    );
  });

  test.each([
    ["Account number: ", ""],
    ["The fee was paid to ", "."],
  ])("stands for words that were taken out after %j", async (before, after) => {
    expect(await gfmOf(barred(100, [before, "Quince Ltd", after], { removed: true }))).toBe(`${before}█${after}`);
  });

  test("in a cell does not leave the cell empty", async () => {
    expect(await gridsOf(TABLE + rect(240, 519, 262, 531, BLACK))).toEqual([
      STOCK.with(2, ["Steel bracket", "█", "4,410"]),
    ]);
  });

  test.each([
    ["of a chart", text(72, 100, "Sales of all other goods") + rect(180, 91, 260, 102, BLACK) + text(263, 100, "45")],
    ["of a legend", text(72, 100, "Net sales") + rect(118, 92, 126, 100, BLACK) + text(129, 100, "Net costs")],
    [
      "with words on it",
      text(72, 100, "Draft") + rect(70, 90, 200, 104, BLACK) + text(72, 100, "Final", { colour: 0xffffff }),
    ],
  ])("%s is no redaction", async (_, content) => {
    expect(await gfmOf(content)).not.toContain("█");
  });
});
