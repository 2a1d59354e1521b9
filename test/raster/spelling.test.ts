import { describe, expect, it } from "vitest";
import type { OcrRequest } from "../../src/model/ocr.ts";
import { tesseractFor } from "../../src/raster/ocr/tesseract.ts";
import { text } from "../support/pdf.ts";
import { asPdf, marksOf, scan } from "./scanner.ts";

const TAUGHT = [
  "The harbour master wrote that the stores were counted twice",
  "and that the second count of 1208 matched the first one exactly,",
  "so the members who had raised a doubt about 8021 withdrew",
  "their motion and went home before the tide had turned again.",
];

/** The page's words, and those that the engine gave. */
async function read(lines: string[]) {
  const engine = await tesseractFor("eng");
  const given: string[] = [];
  const recognise = async (request: OcrRequest) => {
    const words = await engine.recognise(request);
    given.push(...words.map((word) => word.text));
    return words;
  };
  const content = lines.map((line, i) => text(20, 30 + 16 * i, line, { size: 11 })).join("");
  const marks = await marksOf(asPdf(await scan(content, { angle: 1 })), { ocrEngine: { recognise } });
  return { page: marks.glyphs.text.join(" "), given };
}

describe("words in letters that the page has shown already", () => {
  it("are spelt without the engine, unlike figures and words with a new letter", async () => {
    const lines = [...TAUGHT, "another season started 2180 zones", "It seems that jam was needed"];
    const { page, given } = await read(lines);
    expect(page).toBe(lines.join(" "));
    expect(given).toEqual(expect.arrayContaining(["2180", "zones", "It", "jam"]));
    expect(given.filter((word) => /another|season|started|needed/.test(word))).toEqual([]);
  });
});
