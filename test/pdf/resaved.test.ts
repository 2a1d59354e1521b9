/** What other programs do to a PDF when they print it or save it again. */
import { describe, expect, test } from "vitest";
import { raw, seen } from "../page/support.ts";
import { stream, text } from "../support/pdf.ts";
import { sfnt, words } from "./samples.ts";
import { read, shownIn, textOf } from "./support.ts";

const cmap = (name: string, pairs: string) => stream(`/CMapName /${name} def beginbfchar ${pairs} endbfchar`);

describe("Ghostscript's folded characters", () => {
  test("are put right by the font's encoding", async () => {
    const font = "/Subtype /TrueType /BaseFont /Sample /Encoding /WinAnsiEncoding /ToUnicode 11 0 R";
    const pairs = "<33> <0033> <96> <0033> <01> <66006900>";
    expect(textOf(await read(shownIn(font, "<339601>", { 11: cmap("R24", pairs) })))).toBe("3–fi");
    expect(textOf(await read(shownIn(font, "<3396>", { 11: cmap("Custom", pairs) })))).toBe("33");
  });

  test("are told from digits by their height", async () => {
    const outline = (bottom: number, top: number) => words(1, 0, bottom, 500, top);
    const program = sfnt({
      head: words(...new Array(9).fill(0), 1000, ...new Array(17).fill(0)),
      loca: words(0, 0, 5, 10),
      glyf: [...outline(280, 350), ...outline(0, 700)],
    });
    const font = `/Subtype /Type0 /Encoding /Identity-H /ToUnicode 11 0 R
      /DescendantFonts [<< /Subtype /CIDFontType2 /FontDescriptor << /FontFile2 12 0 R >> >>]`;
    const objects = { 11: cmap("R24", "<0001> <0032> <0002> <0032>"), 12: stream(program) };
    expect(textOf(await read(shownIn(font, "<00010002>", objects)))).toBe("−2");
  });
});

test("a Latin letter in Symbol is the Greek one on its key", async () => {
  const shown = async (name: string) =>
    textOf(
      await read(
        shownIn(`/Subtype /Type1 /BaseFont /${name} /ToUnicode 11 0 R`, "<01>", { 11: cmap("X", "<01> <0061>") }),
      ),
    );
  expect([await shown("SymbolMT"), await shown("Symbola")]).toEqual(["α", "a"]);
});

test("a symbolic font is read as letters if its widths are those of letters", async () => {
  const shown = async (narrow: number) => {
    const widths = [..."ABCDEFGHI"].map((letter) => (letter === "I" ? narrow : 650)).join(" ");
    const names = [..."ABCDEFGHI"].map((letter) => `/uniF0${letter.charCodeAt(0).toString(16)}`).join("");
    const font = `/Subtype /TrueType /BaseFont /Sample /FirstChar 65 /Widths [${widths}] /Encoding << /Differences [65 ${names}] >>`;
    return textOf(await read(shownIn(font, "(HI)")));
  };
  expect([await shown(300), await shown(650)]).toEqual(["HI", "\uf048\uf049"]);
});

test("a spot colour that is mixed in Lab is not taken for white", async () => {
  const mix = "<< /FunctionType 2 /Domain [0 1] /N 1 /C0 [100 0 0] /C1 [47 74 53] >>";
  const resources = `/ColorSpace << /Spot [/Separation /Red [/ICCBased 10 0 R] ${mix}] >>`;
  const inTint = async (tint: number) =>
    (
      await seen(
        { content: raw(72, 100, `/Spot cs ${tint} scn (Title) Tj`), resources },
        { objects: { 10: stream("", "/N 3") } },
      )
    ).texts;
  expect([await inTint(1), await inTint(0)]).toEqual([["Title"], []]);
});

describe("Cairo", () => {
  test("a comma that is clipped to its own ink is kept, and one in a collapsed row is not", async () => {
    const clipped = (box: string) =>
      `${text(72, 100, "4")} q ${box} re W n ${text(77.56, 100, ",")} Q ${text(80.34, 100, "024")}`;
    expect((await seen(clipped("78 690 2 3"))).texts).toEqual(["4,024"]);
    expect((await seen(clipped("0 690 600 3"))).texts).toEqual(["4 024"]);
  });

  test("the outlines of a fake bold are no drawing, and a ring round a word is one", async () => {
    const ring = (left: number, width: number) =>
      `${left} 695 m ${left} 700 ${left + width} 700 ${left + width} 695 c ${left + width} 690 ${left} 690 ${left} 695 c h `;
    const traced = await seen(
      `${text(72, 100, "2004")} 0.3 w ${[72, 78, 83, 89].map((left) => ring(left, 5)).join("")} S`,
    );
    expect([traced.page.drawings, traced.reasons]).toEqual([[], ["duplicate"]]);
    expect((await seen(`${text(72, 100, "2004")} 0.3 w ${ring(72, 22)} S`)).page.drawings).toHaveLength(1);
  });
});
