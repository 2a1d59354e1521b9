import { readFile } from "node:fs/promises";
import { describe, expect, it } from "vitest";
import { convert, toMarkdown } from "../../src/index.ts";
import { line, pdf, rect, stream, text, textWidth } from "../support/pdf.ts";
import {
  asPdf,
  cellTexts,
  idleEngine,
  marksOf,
  mediaBox,
  ROWS,
  SCALE,
  SENTENCE,
  scan,
  TABLE_PAGE,
  tablesOf,
} from "./scanner.ts";

const PROSE = text(72, 400, "Prices are those paid on the most recent delivery.");
const UNSEEN = { renderMode: 3 };
const LAYER = text(30, 40, SENTENCE, UNSEEN) + cellTexts(UNSEEN);

describe("a digital page", () => {
  it("never reaches the engine", async () => {
    const ocrEngine = idleEngine();
    expect(tablesOf(await convert(pdf(TABLE_PAGE), { ocrEngine }))).toEqual([ROWS]);
    expect(ocrEngine.calls).toBe(0);
  });

  it("has a picture of a table read, beside its own text", async () => {
    const document = await convert(asPdf(await scan(TABLE_PAGE), { whole: false, over: PROSE }));
    expect(tablesOf(document)).toEqual([ROWS]);
    expect(toMarkdown(document)).toContain("most recent delivery");
    expect(document.visuals).toEqual([]);
  });

  it("keeps covered what a picture of a table was pasted over", async () => {
    const under = text(38, 100, "Superseded");
    const document = await convert(asPdf(await scan(TABLE_PAGE), { whole: false, under, over: PROSE }));
    expect(tablesOf(document)).toEqual([ROWS]);
    expect(JSON.stringify(document)).not.toContain("Superseded");
  });

  it("has text read that is drawn as outlines", async () => {
    const file = await readFile("test/fixtures/scans/outlined-text.pdf");
    expect(toMarkdown(await convert(file))).toContain(SENTENCE);
  });

  it("keeps a picture of a chart as a figure", async () => {
    const bars = [0, 1, 2, 3].map(
      (i) => rect(50 + 70 * i, 40 + 25 * i, 90 + 70 * i, 180, { fill: 0x606060 }) + text(55 + 70 * i, 195, `202${i}`),
    );
    const ocrEngine = idleEngine();
    const document = await convert(asPdf(await scan(bars.join("")), { whole: false, over: PROSE }), { ocrEngine });
    expect(document.visuals.map((visual) => visual.class)).toEqual(["figure"]);
    expect(ocrEngine.calls).toBe(0);
  });

  it("keeps boxes of words as a figure where the caption calls them one, and reads a table all the same", async () => {
    const words = ["Customer name", "Billing address", "Order reference", "Delivery window"];
    const boxed = (left: number) =>
      rect(left, 40, left + 120, 130, { stroke: 0 }) +
      words.map((word, row) => text(left + 8, 60 + 18 * row, word)).join("");
    const shown = async (content: string, caption: string) => {
      const picture = await scan(content);
      const over = text(30, picture.height / SCALE + 14, caption) + PROSE;
      return convert(asPdf(picture, { whole: false, over }));
    };
    const diagram = boxed(30) + boxed(200);
    expect((await shown(diagram, "Figure 1. The records")).visuals.map((visual) => visual.class)).toEqual(["figure"]);
    expect(toMarkdown(await shown(diagram, "Table 1. The records"))).toContain("Billing address");
    expect(tablesOf(await shown(TABLE_PAGE, "Figure 1. The stock"))).toEqual([ROWS]);
  });

  it("has text read whose font maps to no characters", async () => {
    // Each glyph of this font paints a letter, but has a code and a name that say nothing.
    const letters = [...new Set(SENTENCE)];
    const widths = letters.map((each) => textWidth(each, { size: 1000 }));
    const font = `<< /Type /Font /Subtype /Type3 /FontBBox [0 -250 1000 900] /FontMatrix [0.001 0 0 0.001 0 0]
/FirstChar 128 /LastChar ${127 + letters.length} /Widths [${widths.join(" ")}]
/Resources << /Font << /H << /Type /Font /Subtype /Type1 /BaseFont /Helvetica >> >> >>
/Encoding << /Differences [128 ${letters.map((_, i) => `/shape${i}x`).join(" ")}] >>
/CharProcs << ${letters.map((_, i) => `/shape${i}x ${20 + i} 0 R`).join(" ")} >> >>`;
    const shapes = letters.map((each, i) => [20 + i, stream(`${widths[i]} 0 d0 BT /H 1000 Tf (${each}) Tj ET`)]);
    const codes = [...SENTENCE].map((each) => (128 + letters.indexOf(each)).toString(16)).join("");
    const file = pdf(
      { content: `BT /F 12 Tf 72 600 Td <${codes}> Tj ET\n${PROSE}`, fonts: "/F 10 0 R" },
      { objects: { 10: font, ...Object.fromEntries(shapes) } },
    );
    const document = await convert(file);
    const markdown = toMarkdown(document);
    expect(document.pages[0].ocr).toBe(true);
    expect(markdown).toContain(SENTENCE);
    expect(markdown.match(/recent delivery/g)).toHaveLength(1);
  });

  it("does not give up hidden or covered text when it is read by force", async () => {
    const hidden =
      text(30, 180, "Whiteout", { colour: 0xffffff }) +
      text(130, 180, "Blackout") +
      rect(125, 168, 200, 186, { fill: 0 });
    const document = await convert(pdf({ content: TABLE_PAGE + hidden, entries: mediaBox() }), { ocr: "force" });
    expect(document.pages[0].ocr).toBe(true);
    expect(tablesOf(document)).toEqual([ROWS]);
    expect(JSON.stringify(document)).not.toMatch(/Whiteout|Blackout/);
  });
});

describe("an OCR layer", () => {
  it.each(["over", "under"])("that lies %s its scan is used once, with the scan's rules", async (side) => {
    const ocrEngine = idleEngine();
    const layer = side === "over" ? LAYER : text(30, 40, SENTENCE) + cellTexts();
    const document = await convert(asPdf(await scan(TABLE_PAGE), { [side]: layer }), { ocrEngine });
    expect(tablesOf(document)).toEqual([ROWS]);
    expect(document.tables[0].kind).toBe("lattice");
    expect(toMarkdown(document).match(/counted its stores/g)).toHaveLength(1);
    expect(ocrEngine.calls).toBe(0);
  });

  it("does not bring back words that were blacked or whited out of the scan", async () => {
    const picture = await scan(TABLE_PAGE + rect(26, 170, 90, 186, { fill: 0 }));
    const over = LAYER + text(30, 182, "Blackout", UNSEEN) + text(200, 182, "Whiteout", UNSEEN);
    const json = JSON.stringify(await convert(asPdf(picture, { over })));
    expect(json).toContain("Teak wedge");
    expect(json).not.toMatch(/Whiteout|Blackout/);
  });

  const SECRET = "Account 55512345";
  const label = text(34, 181, "WITHHELD BY LAW", { colour: 0xffffff, font: "bold", size: 9 });
  it.each([
    ["in part", text(30, 182, SECRET) + rect(69, 172, 98, 185, { fill: 0 }), true],
    ["under a label", rect(26, 168, 130, 188, { fill: 0 }) + label, true],
    ["above a rule", line(26, 184, 130, 184), true],
    ["of a picture on a digital page", rect(26, 170, 130, 186, { fill: 0 }), false],
  ])("does not bring back a number that was taken out %s", async (_, redaction, whole) => {
    const over = LAYER + text(30, 182, SECRET, UNSEEN) + (whole ? "" : PROSE);
    const json = JSON.stringify(await convert(asPdf(await scan(TABLE_PAGE + redaction), { over, whole })));
    expect(json).toContain("wedge");
    expect(json).not.toContain("55512345");
  });

  it.each([
    ["is read again when it is full of slips", "1991 1981 1976 1912 1961", "l99l l98l l976 l9l2 l96l"],
    ["is kept when its oddities are really printed", "mRNA tRNA rRNA cDNA mtDNA", "mRNA tRNA rRNA cDNA mtDNA"],
  ])("%s", async (_, printed, given) => {
    const over = LAYER + text(30, 190, given, UNSEEN);
    const document = await convert(asPdf(await scan(TABLE_PAGE + text(30, 190, printed)), { over }));
    expect(toMarkdown(document)).toContain(printed);
    expect(document.pages[0].ocr).toBe(printed === given ? undefined : true);
  });

  it("is replaced when it does not lie on the text", async () => {
    const document = await convert(
      asPdf(await scan(TABLE_PAGE), { over: text(30, 200, "Scanned by the office copier", UNSEEN) }),
    );
    expect(tablesOf(document)).toEqual([ROWS]);
    expect(JSON.stringify(document)).not.toContain("copier");
  });
});

describe("a scan", () => {
  it("keeps a filing number that was added as text, once, and hides what a box was drawn over", async () => {
    const over = text(280, 208, "YARD-0042") + rect(28, 28, 260, 46, { fill: 0 });
    const marks = await marksOf(asPdf(await scan(TABLE_PAGE, { angle: 0.5 }), { over }));
    expect(marks.glyphs.text.join("").match(/YARD-0042/g)).toHaveLength(1);
    expect(marks.glyphs.text).not.toContain("counted");
    const ids = [
      ...marks.graphics.map(({ id }) => id),
      ...marks.runs.flatMap((run) => Array.from({ length: run.end - run.start }, (_, i) => run.firstMark + i)),
    ];
    expect(ids.sort((a, b) => a - b)).toEqual([...Array(marks.markCount).keys()]);
  });

  it("stays a picture with OCR off", async () => {
    const ocrEngine = idleEngine();
    const document = await convert(asPdf(await scan(TABLE_PAGE)), { ocr: "off", ocrEngine });
    expect([document.visuals.length, ocrEngine.calls]).toEqual([1, 0]);
  });
});
