import { describe, expect, it } from "vitest";
import { boundsOf } from "../../src/geometry/rect.ts";
import type { OcrRequest } from "../../src/model/ocr.ts";
import { tesseractFor } from "../../src/raster/ocr/tesseract.ts";
import { line, text, textWidth } from "../support/pdf.ts";
import { asPdf, marksOf, SENTENCE, scan } from "./scanner.ts";

const size = 12;

async function readBelowSentence(content: string) {
  const { glyphs } = await marksOf(asPdf(await scan(text(20, 24, SENTENCE, { size }) + content)));
  return glyphs.text.join("").replace(SENTENCE.replaceAll(" ", ""), "").replaceAll(" ", "");
}

const inLines = (entries: string[]) => entries.map((entry, row) => text(40, 50 + 22 * row, entry, { size })).join("");

describe("notation on a scan", () => {
  it.each([
    ["the micro sign", ["25 µg", "4.5 µL", "Size (µm)", "30 ng/µL"]],
    ["the letters that look like it", ["25 ug", "4.5 pL", "Time (pm)", "30 ng/mL", "12 yd"]],
    ["plus or minus", ["42±6.19", "±0.70", "14.6 ± 8.9"]],
    ["the signs that look like it", ["42+6.19", "+0.70", "£14.60", "4246.19"]],
    ["fractions", ["7¾", "19½", "Rate 6¼%"]],
    ["per cent signs and slashes", ["7%", "19.5%", "Split 3/4"]],
    ["a tilde, which is no minus sign", ["~65", "~7.9", "-65", "-7.9"]],
    ["daggers, which are no ones", ["45†", "6.31‡", "451", "5 ft"]],
    ["points in a figure with a unit", ["12.5mg", "8x7.5", "125mg"]],
  ])("reads %s", async (_, entries) => {
    expect(await readBelowSentence(inLines(entries))).toBe(entries.join("").replaceAll(" ", ""));
  });

  it("keeps the space before a unit", async () => {
    const engine = await tesseractFor("eng");
    const recognise = async (request: OcrRequest) => {
      const words = await engine.recognise(request);
      return [{ ...words[0], ...boundsOf(words), text: words.map((word) => word.text).join("") }];
    };
    const read = async (entry: string) =>
      (await marksOf(asPdf(await scan(text(40, 50, entry, { size }))), { ocrEngine: { recognise } })).glyphs.text;
    expect(await read("3.20 mol")).toEqual(["3.20 mol"]);
    expect(await read("3.20mol")).toEqual(["3.20mol"]);
  });

  it("takes no clogged or narrow digit for a sign", async () => {
    const clog = (level: number) => (level < 250 ? 0 : 255);
    const figures = ["1.08", "2011", "6000", "0.00", "841"].map((figure, row) =>
      text(40, 50 + 14 * row, figure, { size: 7, font: "bold" }),
    );
    const { glyphs } = await marksOf(asPdf(await scan(text(20, 24, SENTENCE) + figures.join(""), { spoil: clog })));
    expect(glyphs.text.join(" ")).toMatch(/^[^±≤≥†‡↑↓₹Δ✓]*\d[^±≤≥†‡↑↓₹Δ✓]*$/);
  });

  it("tells at most and at least from less and more", async () => {
    const pen = { width: 0.8 };
    const chevron = (point: number, open: number, top: number, foot: number) =>
      line(open, top, point, (top + foot) / 2, pen) + line(open, foot, point, (top + foot) / 2, pen);
    const atMost = chevron(40, 46, 42.5, 47.5) + line(40, 49.6, 46, 49.6, pen) + text(47.5, 50, "35", { size });
    const atLeast = chevron(46, 40, 64.5, 69.5) + line(40, 71.6, 46, 71.6, pen) + text(47.5, 72, "48", { size });
    const plain = text(40, 94, "<35", { size }) + text(40, 116, ">22", { size });
    expect(await readBelowSentence(atMost + atLeast + plain)).toBe("≤35≥48<35>22");
  });

  it("tells a rupee sign from a 3", async () => {
    const pen = { width: 0.9 };
    const points = [42.6, 41.8, 44, 43.6, 43.2, 45.4, 40.6, 46, 44.2, 49.8];
    const bowl = [0, 2, 4, 6].map((at) => line(points[at], points[at + 1], points[at + 2], points[at + 3], pen));
    const rupee = line(40, 41.8, 46, 41.8, pen) + line(40, 43.7, 46, 43.7, pen) + bowl.join("");
    const amounts = text(47, 50, "234.22", { size }) + text(40, 72, "3234.22", { size });
    expect(await readBelowSentence(rupee + amounts)).toBe("₹234.223234.22");
  });

  it("keeps an exponent that stands high with its figure", async () => {
    const power = (y: number, exponent: string) =>
      text(80, y, "7.9 × 10", { size, align: "right" }) + text(80.3, y - 5.5, exponent, { size: 10 });
    expect(await readBelowSentence(power(60, "3") + power(100, "–5"))).toMatch(/^7\.9[x×]10³7\.9[x×]10⁻⁵$/);
  });

  it("reads the charge of an ion, and a raised 4 as a 4", async () => {
    const raised = (y: number, base: string, mark: string) =>
      text(90, y, base, { size: 14, align: "right" }) + text(90.5, y - 5, mark, { size: 10 });
    expect(await readBelowSentence(raised(60, "Iron Fe", "3+") + raised(100, "Notes", "34"))).toBe("IronFe³⁺Notes³⁴");
  });

  it("keeps a minus sign that is paler than ink, and makes none of a pale speck", async () => {
    const pale = { width: 0.6, colour: 0xa8a8a8 };
    const figures = text(47, 50, "93.5", { size }) + text(47, 72, "41.2", { size });
    const content = figures + line(40, 46.4, 46, 46.4, pale) + line(44.5, 68.4, 46, 68.4, pale);
    expect(await readBelowSentence(content)).toMatch(/^[-–]93\.541\.2$/);
  });

  it("reads subscripts, and takes no comma or tail for one", async () => {
    const formula = (y: number, pieces: string[]) => {
      let x = 40;
      const set = (piece: string) => {
        const isLowered = /\d/.test(piece);
        const style = { size: isLowered ? 0.7 * size : size };
        x += textWidth(piece, style);
        return text(x, y + (isLowered ? 0.18 * size : 0), piece, { ...style, align: "right" });
      };
      return pieces.map(set).join("");
    };
    const content = formula(50, ["H", "2", "O"]) + formula(72, ["Vitamin B", "12"]) + formula(94, ["CO", "2"]);
    expect(await readBelowSentence(content + text(40, 116, "By Mg, Fy; NO, Hg", { size }))).toBe(
      "H₂OVitaminB₁₂CO₂ByMg,Fy;NO,Hg",
    );
  });
});
