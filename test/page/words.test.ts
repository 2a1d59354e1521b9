import { describe, expect, test } from "vitest";
import { lineJoin } from "../../src/page/hyphens.ts";
import { richText } from "../../src/page/rich-text.ts";
import { turnPage } from "../../src/page/turn.ts";
import { line, text, textWidth } from "../support/pdf.ts";
import { raw, seen, textsOf, unicodePage } from "./support.ts";

const paragraphOf = async (...page: Parameters<typeof seen>) =>
  richText((await seen(...page)).page.phrases.map((phrase) => phrase.words));

describe("words", () => {
  test.each([
    ["kerned", "[(W) 80 (a) 30 (ter) -280 (ra) -40 (te)] TJ", "Water rate"],
    ["with tight gaps for spaces", "[(set) -130 (very) -130 (tight)] TJ", "set very tight"],
    ["letter-spaced", "3 Tc (ANNUAL REPORT) Tj", "ANNUAL REPORT"],
    ["with a space that is kerned away", "[(defi ) 278 (ned)] TJ", "defined"],
    ["with an accent drawn apart", "[(caf) -110 (\\264) 443 (e)] TJ", "café"],
    ["painted out of order", "[(f) -556 (rm) 1722 (o)] TJ", "form"],
  ])("%s are whole", async (_, operators, expected) => {
    expect(await textsOf(raw(72, 100, operators))).toEqual([expected]);
  });

  test("show a soft hyphen only where it takes room", async () => {
    const [page, file] = unicodePage(["a", "\u00ad", "b"]);
    expect((await seen(page, file)).texts).toEqual(["a-b"]);
    expect((await seen({ ...page, content: raw(72, 100, "/U 10 Tf [<4142> 500 <43>] TJ") }, file)).texts).toEqual([
      "ab",
    ]);
  });

  test("have bounds that leave out their spaces", async () => {
    const { words } = await seen(text(72, 100, "  net   sales "));
    expect(words[1].left).toBeCloseTo(72 + textWidth("  net   "), 2);
    expect(words[1].right).toBeCloseTo(72 + textWidth("  net   sales"), 2);
  });

  test("are not made of single letters that stand in columns", async () => {
    expect(await textsOf(raw(72, 100, "[(Y) -900 (N) -900 (Y) -900 (Y)] TJ"))).toEqual(["Y", "N", "Y", "Y"]);
  });
});

describe("phrases", () => {
  test("keep justified prose whole", async () => {
    expect(await textsOf(raw(72, 100, "9 Tw (a line that was stretched) Tj"))).toHaveLength(1);
  });

  test("part figures that stand half an em apart, but not thousands", async () => {
    expect(await textsOf(raw(72, 100, "[(1 853) -500 (2 578) -500 (8 081)] TJ"))).toEqual(["1 853", "2 578", "8 081"]);
  });

  test("end at an upright rule", async () => {
    const x = 72 + textWidth("unit") + 1.4;
    expect(await textsOf(text(72, 100, "unit price") + line(x, 88, x, 106))).toEqual(["unit", "price"]);
  });

  test("keep text that overflows apart from the cell that it runs into", async () => {
    expect(await textsOf(text(72, 100, "A very long description") + text(130, 100, "4,210"))).toEqual([
      "A very long description",
      "4,210",
    ]);
  });

  test("have a leader cut from its label and figure, but keep an ellipsis", async () => {
    const { page } = await seen(text(72, 100, "Rent............450") + text(72, 120, "and so... on"));
    expect(page.phrases.map((phrase) => (phrase.words[0].leader ? "leader" : phrase.text))).toEqual([
      "Rent",
      "leader",
      "450",
      "and so... on",
    ]);
  });

  test("that slant, or lie faintly across others, are overlays", async () => {
    const body = text(100, 285, "first line") + text(100, 297, "second line");
    const { page } = await seen(
      text(72, 300, "COPY", { size: 60, colour: 0xdddddd }) + body + text(72, 500, "DRAFT", { angle: -45 }),
    );
    expect(page.overlays.map((phrase) => phrase.text).sort()).toEqual(["COPY", "DRAFT"]);
    expect(page.phrases).toHaveLength(2);
  });
});

describe("scripts", () => {
  const pastEnd = (base: string) => 72 + textWidth(base);

  test("raised and lowered digits are not more digits", async () => {
    const content =
      text(72, 100, "2,289") +
      text(72, 130, "CO") +
      text(pastEnd("2,289"), 96, "1", { size: 6 }) +
      text(pastEnd("CO"), 132, "2", { size: 6 });
    expect(await textsOf(content)).toEqual(["2,289¹", "CO₂"]);
  });

  test("raised letters are a style", async () => {
    const content = text(72, 100, "4") + text(pastEnd("4"), 96, "th", { size: 6 });
    expect(await paragraphOf(content)).toEqual({ text: "4th", styles: [{ start: 1, end: 3, script: "super" }] });
  });

  test("the item after a large, low bullet is none", async () => {
    const content = text(72, 103, "•", { size: 16 }) + text(80, 100, "Settings");
    expect(await paragraphOf(content)).toEqual({ text: "• Settings" });
  });

  test.each([
    ["CMSY10", ["Rate √ 2"]],
    ["Sample", ["√", "Rate", "2"]],
  ])("a root that hangs from above its line in %s", async (font, texts) => {
    const [page, file] = unicodePage(["√"]);
    file.objects[10] = file.objects[10].replace("Sample", font);
    const content = text(72, 100, "Rate") + raw(97, 92.5, "/U 10 Tf <41> Tj") + text(106, 100, "2");
    expect((await seen({ ...page, content }, file)).texts).toEqual(texts);
  });

  test("stacked ones are read one after the other", async () => {
    const stacked = (y: number, sign: string, digits: string) =>
      text(pastEnd("50"), y, sign, { size: 7, font: "italic" }) + text(pastEnd("50") + 2.4, y, digits, { size: 7 });
    expect(await textsOf(text(72, 100, "50") + stacked(96, "-", "43") + stacked(103, "-", "30"))).toEqual(["50⁻⁴³₋₃₀"]);
  });
});

describe("rich text", () => {
  test("has one run for each stretch of a style", async () => {
    const content = raw(72, 100, "(Pay ) Tj /bold 10 Tf (in full) Tj /regular 10 Tf (, by ) Tj /mono 10 Tf (wire) Tj");
    const styles = [
      { start: 4, end: 11, bold: true },
      { start: 16, end: 20, code: true },
    ];
    expect(await paragraphOf(content)).toEqual({ text: "Pay in full, by wire", styles });
  });

  test("joins a word that is broken at the end of a line", async () => {
    expect((await paragraphOf(text(72, 100, "regular mainte-") + text(72, 112, "nance"))).text).toBe(
      "regular maintenance",
    );
  });

  test.each([
    ["Anglo-", "Saxon", "direct"],
    ["self-", "employed", "direct"],
    ["2019-", "2020", "direct"],
    ["high-", "est", "drop-hyphen"],
    ["capacity-", "limited", "direct"],
    ["dif\u2011", "fer", "drop-hyphen"],
    ["2020", "年", "direct"],
    ["pre-", "and", "space"],
    ["solvent-", "extracted", "direct"],
    ["inter-", "connected", "drop-hyphen"],
    ["differ-", "entiated", "drop-hyphen"],
    ["open-", "air", "direct"],
    ["open-", "ings", "drop-hyphen"],
    ["out-of-", "pocket", "direct"],
    ["example.org/harbour-", "fees", "direct"],
    ["input/out-", "put", "drop-hyphen"],
    ["-", "next", "space"],
  ])("%s then %s: %s", (before, after, join) => {
    expect(lineJoin(before, after)).toBe(join);
  });

  test.each([
    ["Hebrew with a number", [[..."םיטירפ 240 שי"]], "יש 240 פריטים"],
    ["Hebrew around Latin in brackets", [[...".םלוע (big blue) ול םולש"]], "שלום לו (big blue) עולם."],
    ["a Hebrew word in English", [[..."say םולש to them"]], "say שלום to them"],
    ["Arabic presentation forms and a ligature", [["ﻡ", "ﻼ", "ﺳ"]], "سلام"],
    ["Chinese over two lines", [[..."本月共清"], [..."点五类"]], "本月共清点五类"],
    ["a stretched Arabic word", [[..."ملــع"]], "علم"],
    ["Korean broken inside a word", [[..."보험 약관 "], [..."관련 문"], [..."제점"]], "보험 약관 관련 문제점"],
    ["Korean that types no space at line ends", [[..."보험 약관"], [..."관련"]], "보험 약관 관련"],
    ["a Latin ligature", [["o", "ﬃ", "c", "e"]], "office"],
  ])("reads %s", async (_, lines, expected) => {
    expect((await paragraphOf(...unicodePage(...lines))).text).toBe(expected);
  });
});

describe("turned text", () => {
  test.each([90, 180, 270])("a page of text at %i degrees is composed upright", async (angle) => {
    const { page } = await seen(text(300, 400, "turned words", { angle }));
    expect(page.phrases).toMatchObject([{ text: "turned words", turn: 0 }]);
    const [a, b, c, d, e, f] = page.toDisplay;
    const { left, baseline } = page.phrases[0];
    expect([a * left + c * baseline + e, b * left + d * baseline + f]).toEqual([300, 400]);
  });

  test("a sideways label is upright in the turned page, with the same marks", async () => {
    const { page } = await seen(
      text(72, 100, "a longer upright line") + text(300, 400, "label", { angle: 270 }) + line(305, 300, 305, 420),
    );
    const turned = turnPage(page, 3);
    expect(turned.phrases[0]).toMatchObject({ text: "label", turn: 0, left: 392, baseline: 300 });
    expect(turned.phrases[0].words[0].marks).toBe(page.phrases[1].words[0].marks);
    expect(turned.rules).toMatchObject([{ horizontal: true }]);
  });
});
