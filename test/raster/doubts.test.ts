import { describe, expect, it } from "vitest";
import type { OcrRequest } from "../../src/model/ocr.ts";
import { entriesOf, holdToColumns } from "../../src/raster/ocr/columns.ts";
import type { ReadLine } from "../../src/raster/ocr/reader.ts";
import { tesseractFor } from "../../src/raster/ocr/tesseract.ts";
import { line, text } from "../support/pdf.ts";
import { asPdf, marksOf, SENTENCE, scan } from "./scanner.ts";

const shown = (word: string, confidence: number) => (confidence < 0.75 ? `${word}?` : word);

describe("a column of figures", () => {
  it.each([
    ["1.530 2,783 4,667", "1,530? 2,783 4,667"],
    ["1.530 2.783 4.667 310", "1.530 2.783 4.667 310"],
    ["0.135 1,082 0.911 1.549", "0.135 1.082? 0.911 1.549"],
    ["34.02 34,02 33.90 39.55", "34.02 34.02? 33.90 39.55"],
    ["34,02 33,90 39,55 37,08", "34,02 33,90 39,55 37,08"],
    ["23.8 14.2 469 18.0 0", "23.8 14.2 469? 18.0 0"],
    ["2015 14.2 46.9 18.0", "2015 14.2 46.9 18.0"],
    ["845.2 7.520.8 310.4", "845.2 7,520.8? 310.4"],
    ["1,204 87 310 5,118 9,000", "1,204 87 310 5,118 9,000"],
  ])("read as %s gives %s", (read, expected) => {
    const lines = read.split(" ").map((figure, row): ReadLine => {
      const box = { left: 0, top: 30 * row, right: 60, bottom: 30 * row + 20 };
      const words = [{ ...box, text: figure, confidence: 0.95, parts: [] }];
      return { parts: [], turn: 0, baseline: box.bottom, ascent: 20, words };
    });
    holdToColumns(entriesOf(lines));
    expect(lines.map(({ words: [word] }) => shown(word.text, word.confidence)).join(" ")).toBe(expected);
  });
});

describe("a digit that was misread with confidence", () => {
  it("is put right, and doubted, by those that look like it", async () => {
    const figures = ["707", "272", "770", "207", "727", "277", "720", "702"];
    const engine = await tesseractFor("eng");
    const recognise = async (request: OcrRequest) =>
      (await engine.recognise(request)).map((word) => ({ ...word, text: word.text.replace("277", "217") }));
    const column = figures.map((figure, i) => text(100, 50 + 16 * i, figure, { size: 12 })).join("");
    const { glyphs, runs } = await marksOf(asPdf(await scan(column)), { ocrEngine: { recognise } });
    expect(glyphs.text.map((word, i) => shown(word, runs[i].confidence))).toEqual(figures.with(5, "277?"));
  });
});

describe("print whose letters are in pieces", () => {
  it("is mended and read, with its figures in doubt", async () => {
    const content = [SENTENCE, SENTENCE, SENTENCE, "Balance 2475"].map((each, i) =>
      text(20, 40 + 24 * i, each, { size: 12 }),
    );
    const spoil = (level: number, _: number, __: number, y: number) => (level > 110 || y % 9 === 0 ? 255 : 0);
    const { glyphs, runs } = await marksOf(asPdf(await scan(content.join(""), { spoil })));
    const words = glyphs.text.map((word, i) => shown(word, runs[i].confidence));
    expect(words.slice(-2)).toEqual(["Balance", "2475?"]);
  });

  it("is not sound print among dotted rules", async () => {
    const rules = [90, 110, 130, 150, 170].map((y) => `q [0.7 0.5] 0 d ${line(20, y, 340, y, { width: 0.7 })}Q\n`);
    const content = text(20, 40, SENTENCE) + text(20, 64, "Balance 24.75") + rules.join("");
    const { glyphs, runs } = await marksOf(asPdf(await scan(content)));
    expect(glyphs.text.map((word, i) => shown(word, runs[i].confidence))).toContain("24.75");
  });
});
