import { describe, expect, it } from "vitest";
import { convert } from "../../src/index.ts";
import type { OcrRequest } from "../../src/model/ocr.ts";
import { text } from "../support/pdf.ts";
import { asPdf, marksOf, scan, TABLE_PAGE } from "./scanner.ts";

/** An engine that is sure that every line says the same. */
const saying = (reading: string) => ({
  recognise: async ({ lines = [] }: OcrRequest) => lines.map((line) => ({ ...line, text: reading, confidence: 0.95 })),
});

describe("a supplied engine's reading is held to the ink", () => {
  it.each([
    ["45.4", "454", "45.4"],
    ["454", "454.", "454"],
    ["45.", "45.", "45."],
    ["-8.5", "8.5", "-8.5"],
    ["(391)", "391)", "(391)"],
    ["1391", "1391", "1391"],
    ["0.50", "0,50", "0.50"],
    ["0,50", "0,50", "0,50"],
    ["-177", "«177", "-177"],
    ["5.25", "5.25%", "5.25"],
    ["5.25%", "5.25%", "5.25%"],
    ["(.7)", "(7)", "(.7)"],
    ["(n)", "n)", "(n)"],
    ["Total", "‘Total", "Total"],
  ])("%s read as %s gives %s", async (printed, reading, expected) => {
    const marks = await marksOf(asPdf(await scan(text(100, 100, printed, { size: 11 }))), {
      ocrEngine: saying(reading),
    });
    expect(marks.glyphs.text).toEqual([expected]);
  });

  it("gives a column one kind of thousands separator, and doubts what it changed", async () => {
    const readings = ["1.530", "2,783", "4,667"];
    const recognise = async ({ lines = [] }: OcrRequest) =>
      lines.map((line, i) => ({ ...line, text: readings[i], confidence: 0.95 }));
    const column = readings.map((figure, i) => text(100, 80 + 16 * i, figure)).join("");
    const { glyphs, runs } = await marksOf(asPdf(await scan(column)), { ocrEngine: { recognise } });
    expect(glyphs.text).toEqual(["1,530", "2,783", "4,667"]);
    expect(runs.map((run) => run.confidence < 0.7)).toEqual([true, false, false]);
  });

  it("doubts a figure that has more digits than were printed", async () => {
    const marks = await marksOf(asPdf(await scan(text(100, 100, "2405"))), { ocrEngine: saying("24095") });
    expect(marks.runs[0].confidence).toBeLessThan(0.7);
  });
});

describe("recognition", () => {
  it("names the package to install for a missing language", async () => {
    await expect(convert(asPdf(await scan(TABLE_PAGE)), { lang: "eng+cym" })).rejects.toMatchObject({
      code: "missing-language",
      message: expect.stringContaining("npm install @tesseract.js-data/cym"),
    });
  });

  it("stops part of the way through a page when it is cancelled", async () => {
    const controller = new AbortController();
    let calls = 0;
    const recognise = async () => {
      calls++;
      controller.abort();
      return [];
    };
    const converting = convert(asPdf(await scan(TABLE_PAGE)), { ocrEngine: { recognise }, signal: controller.signal });
    await expect(converting).rejects.toMatchObject({ name: "AbortError" });
    expect(calls).toBe(1);
  });

  it("reports an engine's failure at the place that it could not read", async () => {
    const ocrEngine = { recognise: () => Promise.reject(new Error("out of credit")) };
    const { coverage } = await convert(asPdf(await scan(TABLE_PAGE)), { ocrEngine });
    expect(coverage).toContainEqual(expect.objectContaining({ state: "failed", message: "out of credit" }));
  });
});
