import { describe, expect, test } from "vitest";
import { stream } from "../support/pdf.ts";
import { FONTS } from "./samples.ts";
import { originsOf, read, shownIn, textOf } from "./support.ts";

const named = (name: string, entries = "") => `/Subtype /Type1 /BaseFont /${name} ${entries}`;
const differences = (names: string) => `/Encoding << /Differences [1 ${names}] >>`;
const toUnicode = (pairs: string) => ({ 11: stream(`beginbfchar ${pairs} endbfchar`) });
const MAPPED = "/ToUnicode 11 0 R";

describe("text", () => {
  test.each([
    ["a Type 1 program's encoding, with TeX's names", FONTS.type1, "−∑≪"],
    ["a CFF program's encoding", FONTS.cff, "A€"],
    ["a TrueType program's maps and names", FONTS.trueType, "ЖЗfi"],
    ["CIDs through a glyph table", FONTS.cidToGlyph, "fiЖ"],
    ["a predefined CMap with codes of two lengths", FONTS.shiftJis, "A日本1"],
    ["embedded CMaps", FONTS.embeddedCMaps, "bfi!𝐀"],
    ["MacRoman", shownIn(named("Times", "/Encoding /MacRomanEncoding"), "<8ed0>"), "é–"],
    [
      "glyph names",
      shownIn(named("X", differences("/uni20AC /f_f.alt /fl /zerooldstyle /H11002")), "<0102030405>"),
      "€fffl0−",
    ],
    ["Symbol, whatever encoding it claims", shownIn(named("Symbol", "/Encoding /WinAnsiEncoding"), "(a\\267)"), "α•"],
    [
      "a maths font with false names",
      shownIn(named("TeXCMMathsSymbols", differences("/onequarter /C0")), "<0102>"),
      "=−",
    ],
    ["a text font with the same names", shownIn(named("Times", differences("/onequarter /colon")), "<0102>"), "¼:"],
    [
      "false names that ToUnicode corrects",
      shownIn(named("TeXCMMathsSymbols", MAPPED), "(2)", toUnicode("<32> <220a>")),
      "∊",
    ],
    ["a line end in a string", shownIn(named("Helvetica"), "(a\\nb)"), "a b"],
    ["ornaments mapped to their keys", shownIn(named("ZapfDingbats", MAPPED), "<01>", toUnicode("<01> <006e>")), "■"],
    ["the same in Wingdings", shownIn(named("Wingdings", MAPPED), "<01>", toUnicode("<01> <00fe>")), "☑"],
    ["the same map in a text font", shownIn(named("Headings", MAPPED), "<01>", toUnicode("<01> <006e>")), "n"],
    ["ZapfDingbats", shownIn(named("ZapfDingbats"), "(4)"), "✔"],
    [
      "Wingdings in the private use area",
      shownIn(named("Wingdings", MAPPED), "<0102>", toUnicode("<01> <f0fc> <02> <f0a7>")),
      "✓▪",
    ],
    [
      "a ligature that ToUnicode cuts short",
      shownIn(
        named("X", differences("/f_i /f /T_h") + MAPPED),
        "<010203>",
        toUnicode("<01> <0066> <02> <0066> <03> <0068>"),
      ),
      "fifTh",
    ],
    ["a ToUnicode that gives nothing", shownIn(named("X", MAPPED), "(A)", toUnicode("<41> <0000>")), "A"],
    ["a doubled maths letter", shownIn(named("X", MAPPED), "(x)", toUnicode("<78> <d835dc65d835dc65>")), "𝑥"],
  ])("%s", async (_, bytes, expected) => {
    expect(textOf(await read(bytes))).toBe(expected);
  });

  const widths = (byLetter: Record<string, number>) =>
    Object.entries(byLetter)
      .map(([letter, width]) => `${letter.charCodeAt(0) - 29} [${width}]`)
      .join(" ");
  const bare = (w: string) =>
    shownIn(`/Subtype /Type0 /Encoding /Identity-H /DescendantFonts [<< /W [${w}] >>]`, "<0050004c0051>");

  test("unnamed glyphs are read in the usual order only if their widths bear it out", async () => {
    const usual = { i: 222, l: 222, a: 556, e: 556, n: 556, o: 556, m: 833 };
    expect(textOf(await read(bare(widths(usual))))).toBe("min");
    expect(textOf(await read(bare(widths({ ...usual, l: 611 }))))).toBe("\ufffd".repeat(3));
  });

  test("a renumbered subset that names nothing is unmapped, not misread", async () => {
    const font =
      "/Subtype /TrueType /FirstChar 33 /Widths [500 600 700] /FontDescriptor << /Flags 32 /FontFile2 11 0 R >>";
    expect(textOf(await read(shownIn(font, "<212223>", { 11: stream("broken") })))).toBe("\ufffd".repeat(3));
  });
});

describe("metrics", () => {
  test("standard widths", async () => {
    expect(originsOf(await read(shownIn(named("Times-Roman"), "(Wi.)"))).map(([x]) => x)).toEqual([
      100, 109.44, 112.22,
    ]);
  });

  test("CID widths in both forms, and the default", async () => {
    expect([...(await read(FONTS.embeddedCMaps)).glyphs.advance]).toEqual([4, 2, 3, 1]);
  });

  test("vertical writing runs down the page", async () => {
    const page = await read(FONTS.vertical);
    expect([textOf(page), originsOf(page)]).toEqual([
      "日本",
      [
        [100, 100],
        [100, 110],
      ],
    ]);
    expect(page.runs).toMatchObject([{ vertical: true, angle: 0, size: 10 }]);
  });

  test("a Type 3 font that measures in pixels gets a plausible size", async () => {
    const type3 = (scale: number) =>
      shownIn(`/Subtype /Type3 /FontMatrix [${scale} 0 0 ${scale} 0 0] /FirstChar 97 /Widths [52 52]`, "(ab)");
    const [pixels, ems] = [await read(type3(0.1)), await read(type3(0.01))];
    expect([textOf(pixels), pixels.runs[0].size, pixels.glyphs.advance[0], ems.runs[0].size]).toEqual([
      "ab",
      100,
      52,
      10,
    ]);
  });
});

describe("style", () => {
  const styleOf = async (bytes: Uint8Array) =>
    Object.entries((await read(bytes)).runs[0].typeface)
      .flatMap(([key, value]) => (value === true ? key : []))
      .join(" ");

  test.each([
    ["ABCDEF+Arial-BoldItalicMT", "", "bold italic"],
    ["CMBX12", "", "bold"],
    ["CMMI10", "", "italic math"],
    ["NimbusRomNo9L-Medi", "", "bold"],
    ["Roboto-Medium", "", ""],
    ["CourierNewPSMT", "", "monospace"],
    ["ArialUnicodeMS", "", ""],
    ["MonotypeCorsiva", "/ItalicAngle -12", "italic"],
    ["Face", "/FontWeight 700", "bold"],
    ["Arial", "/StemV 160", ""],
    ["F1", "/StemV 160", "bold"],
    ["F1", "/StemV 160 /FontBBox [0 0 1070 900]", ""],
  ])("%s %s", async (name, descriptor, expected) => {
    expect(await styleOf(shownIn(named(name, `/FontDescriptor << ${descriptor} >>`), "(a)"))).toBe(expected);
  });

  test("a font without a real name is asked itself", async () => {
    expect(await styleOf(FONTS.trueType)).toBe("bold");
  });
});
