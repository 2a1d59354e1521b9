import { describe, expect, test } from "vitest";
import { image, line, rect, stream, text, textWidth } from "../support/pdf.ts";
import { annotated, seen } from "./support.ts";

const each = (count: number, draw: (index: number) => string) =>
  Array.from({ length: count }, (_, i) => draw(i)).join("");
const rulesOf = async (content: string) =>
  (await seen(content)).page.rules.map((rule) => `${rule.horizontal ? "across" : "down"} ${rule.style}`);

describe("rules", () => {
  const box = ["across solid", "across solid", "down solid", "down solid"];

  test.each([
    ["a stroke", line(72, 100, 300, 100), ["across solid"]],
    ["a thin fill", rect(72, 100, 72.5, 300, { fill: 0 }), ["down solid"]],
    ["a thin image", image(72, 100, 300, 101), ["across solid"]],
    ["touching pieces", each(4, (i) => line(72 + 50 * i, 100, 122 + 50 * i, 100)), ["across solid"]],
    ["dashes", each(20, (i) => line(72, 100 + 5 * i, 72, 103 + 5 * i)), ["down dashed"]],
    ["dots in one path", `${each(60, (i) => `${72 + 2 * i} 700 0.7 0.7 re `)}f`, ["across dashed"]],
    ["two close lines", line(72, 100, 300, 100) + line(72, 102, 300, 102), ["across double"]],
    [
      "lines under neighbouring groups",
      line(72, 100, 150, 100) + line(153, 100, 230, 100),
      ["across solid", "across solid"],
    ],
    ["an outline", rect(72, 100, 300, 200), box],
    ["a frame with a hole", "72 500 200 100 re 73 501 198 98 re f*", box],
    [
      "a rounded outline",
      "80 500 m 200 500 l 208 500 208 500 208 508 c 208 600 l 72 600 l 72 508 l 72 500 72 500 80 500 c s",
      box,
    ],
    [
      "boxes with a gap between them",
      rect(72, 100, 150, 120) + rect(152, 100, 230, 120),
      ["across solid", "across solid", "down solid", "down double", "down solid"],
    ],
    ["white on paper", line(72, 100, 300, 100, { colour: 0xffffff }), []],
    [
      "white on a fill",
      rect(72, 80, 300, 120, { fill: 0xcccccc }) + line(72, 100, 300, 100, { colour: 0xffffff }),
      ["across solid"],
    ],
    ["a diagonal", line(72, 100, 300, 200), []],
  ])("from %s", async (_, content, expected) => {
    expect(await rulesOf(content)).toEqual(expected);
  });

  test("from typed borders", async () => {
    const rows = ["+-----+-----+", "| Nut | 12  |", "+-----+-----+"];
    const { page, texts } = await seen(each(3, (i) => text(72, 100 + 12 * i, rows[i], { font: "mono" })));
    expect(texts).toEqual(["Nut", "12"]);
    expect(page.rules.map((rule) => rule.horizontal)).toEqual([true, true, false, false, false]);
  });

  test("not from a bar or a blank in a sentence", async () => {
    const sentence = "Home | Contact, on the ______ day";
    expect(await seen(text(72, 100, sentence))).toMatchObject({ texts: [sentence], page: { rules: [] } });
  });
});

describe("a line by some words", () => {
  const lined = (words: string, y: number, overhang = 0) =>
    seen(text(72, 100, words) + line(72 - overhang, y, 72 + textWidth(words) + overhang, y));

  test("underlines or strikes them if it fits them", async () => {
    expect(await lined("see", 101.5)).toMatchObject({ words: [{ underline: true }], page: { rules: [] } });
    expect(await lined("old", 97)).toMatchObject({ words: [{ strike: true }], page: { rules: [] } });
  });

  test("stays a rule under figures, or if it is wider", async () => {
    expect((await lined("1,250", 101.5)).page.rules).toHaveLength(1);
    expect((await lined("Year ended", 101.5, 20)).page.rules).toHaveLength(1);
  });
});

describe("fills", () => {
  test("are those that differ from their ground", async () => {
    const shaded = rect(72, 100, 300, 120, { fill: 0xf9f9f9 }) + rect(80, 104, 200, 116, { fill: 0xf9f9f9 });
    const { page } = await seen(rect(0, 0, 612, 792, { fill: 0xffffff }) + shaded);
    expect(page.fills).toMatchObject([{ left: 72, right: 300, colour: 0xf9f9f9 }]);
  });

  test("take in a sliver of their own colour", async () => {
    const { page } = await seen(
      rect(72, 100, 200, 114, { fill: 0xcceeff }) + rect(200, 100, 202, 114, { fill: 0xcceeff }),
    );
    expect(page).toMatchObject({ rules: [], fills: [{ right: 202 }] });
  });
});

describe("drawn signs", () => {
  const option = (y: number, label: string) => rect(72, y - 8, 81, y + 1) + text(86, y, label);

  test("boxes beside labels are check boxes", async () => {
    const content =
      option(100, "Ticked") + line(73, 93, 80, 100) + option(120, "Empty") + option(140, "Typed") + text(74, 139, "x");
    expect((await seen(content)).texts).toEqual(["☒", "Ticked", "☐", "Empty", "☒", "Typed"]);
  });

  describe("ticks and crosses", () => {
    const icon = (x: number, outline: string) => `q .5 0 0 -.5 ${x} 701 cm 3 w ${outline} Q\n`;
    const TICK = "2 12 m 9 19 l 21 4 l S";
    const CROSS = "4 4 m 20 20 l 20 4 m 4 20 l S";
    const FILLED_TICK = "9 16 m 5 12 l 3 14 l 9 20 l 21 7 l 19 5 l f";
    const rowOf = async (...outlines: string[]) =>
      (await seen(text(72, 100, "Stylus") + outlines.map((outline, i) => icon(200 + 80 * i, outline)).join(""))).texts;

    test("in a row are its values", async () => {
      expect(await rowOf(TICK, CROSS, FILLED_TICK)).toEqual(["Stylus", "✓", "✗", "✓"]);
    });

    test.each([
      ["crosses alone", CROSS],
      ["a chevron", "2 6 m 12 18 l 22 6 l S"],
      ["a triangle", "2 12 m 9 19 l 21 4 l f"],
    ])("are not read in %s", async (_, outline) => {
      expect(await rowOf(outline, outline)).toEqual(["Stylus"]);
    });
  });

  test("the swatch of a legend is not", async () => {
    expect((await seen(rect(72, 92, 81, 101, { fill: 0x4472c4, stroke: 0 }) + text(86, 100, "Sales"))).texts).toEqual([
      "Sales",
    ]);
  });

  test("a drawn symbol within a line is not a bullet", async () => {
    const content = `${text(72, 100, "for P")}97 692 m 101 694 l 97 696 l S ${text(104, 100, "one half")}`;
    expect((await seen(content)).texts).not.toContain("•");
  });

  test("a small square before a line is a bullet", async () => {
    expect((await seen(rect(72, 95, 76, 99, { fill: 0 }) + text(84, 100, "First"))).texts).toEqual(["•", "First"]);
  });
});

describe("annotations", () => {
  const field = (entries: string): [string, number[]] => [`/Subtype /Widget /T (f) ${entries}`, [150, 88, 300, 104]];

  test("a field with no appearance gives its value, once", async () => {
    const value = field("/FT /Tx /V (14 May 2025)");
    expect((await seen(annotated(text(72, 100, "Date"), value))).texts).toEqual(["Date", "14 May 2025"]);
    expect((await seen(annotated(text(152, 100, "14 May 2025"), value))).texts).toEqual(["14 May 2025"]);
  });

  test.each([
    ["a comb", "8 Tc (40712) Tj", "40712"],
    [
      "cut off",
      "(a value that is much too long for the box that it was typed in) Tj",
      "a value that is much too long for the box that it was typed in",
    ],
    ["formatted", "($1,200.00) Tj", "$1,200.00", "1200"],
  ])("a field whose appearance is %s gives its whole value", async (_, shown, expected, value = expected) => {
    const appearance = stream(
      `BT /F 10 Tf 2 4 Td ${shown} ET`,
      "/Subtype /Form /BBox [0 0 150 16] /Resources << /Font << /F 3 0 R >> >>",
    );
    const { texts } = await seen(annotated("", field(`/FT /Tx /V (${value}) /AP << /N 10 0 R >>`)), {
      objects: { 10: appearance },
    });
    expect(texts).toEqual([expected]);
  });

  test("a black square annotation hides the text under it", async () => {
    expect(
      (await seen(annotated(text(72, 100, "secret"), ["/Subtype /Square /IC [0 0 0]", [70, 88, 110, 104]]))).texts,
    ).toEqual(["█"]);
  });

  test("a hidden field gives nothing", async () => {
    expect((await seen(annotated("", field("/FT /Tx /V (secret) /F 2")))).texts).toEqual([]);
  });

  test("a check box gives its state", async () => {
    expect((await seen(annotated("", field("/FT /Btn /V /Yes /AS /Yes")))).texts).toEqual(["☒"]);
    expect((await seen(annotated("", field("/FT /Btn /V /Off /AS /Off")))).texts).toEqual(["☐"]);
  });

  test.each([
    ["https://example.org/a", "https://example.org/a"],
    ["mailto:desk@example.org", "mailto:desk@example.org"],
    ["javascript:run", undefined],
    ["file:///notes.txt", undefined],
  ])("a link to %s", async (uri, link) => {
    const { words } = await seen(
      annotated(text(72, 100, "see here"), [`/Subtype /Link /A << /S /URI /URI (${uri}) >>`, [90, 90, 112, 103]]),
    );
    expect(words.map((word) => word.link)).toEqual([undefined, link]);
  });

  test("a note is a comment", async () => {
    const { page } = await seen(annotated("", ["/Subtype /Text /Contents (Check this)", [72, 90, 90, 108]]));
    expect(page.comments).toMatchObject([{ contents: "Check this" }]);
  });
});
