import { describe, expect, test } from "vitest";
import { image, line, rect, stream, text, textWidth } from "../support/pdf.ts";
import { raw, seen, textsOf, unicodePage } from "./support.ts";

const secret = (style = {}) => text(72, 100, "secret", style);
const bar = (fill: number) => rect(70, 90, 110, 104, { fill });

describe("text that cannot be seen", () => {
  test.each([
    ["render mode 3", secret({ renderMode: 3 }), "hidden"],
    ["white on paper", secret({ colour: 0xffffff }), "hidden"],
    ["nearly white on paper", secret({ colour: 0xf9f9f9 }), "hidden"],
    ["the colour of its ground", bar(0x336699) + secret({ colour: 0x336699 }), "hidden"],
    ["print black on black", bar(0) + secret({ colour: 0x231f20 }), "hidden"],
    ["microscopic", secret({ size: 0.4 }), "hidden"],
    ["under a black box", secret() + bar(0), "covered"],
    ["painted over in white", secret() + bar(0xffffff), "covered"],
    [
      "under two boxes that meet",
      secret() + rect(70, 90, 110, 97, { fill: 0 }) + rect(70, 97, 110, 104, { fill: 0 }),
      "covered",
    ],
    ["under a picture", secret() + image(70, 90, 110, 104), "covered"],
    ["under a marker's stroke", `${secret()}12 w 68 694 m 90 696 l 112 695 l S`, "covered"],
    ["outside its clip", `q 0 0 50 50 re W n ${secret()} Q`, "clipped"],
    ["off the page", text(700, 100, "secret"), "outside-page"],
  ])("%s is left out, unless it is asked for", async (_, content, reason) => {
    const { texts, reasons } = await seen(content);
    expect(texts.filter((shown) => shown !== "█")).toEqual([]);
    expect(reasons).toContain(reason);
    expect((await seen(content, {}, { hiddenText: "keep" })).texts).toEqual(["secret"]);
  });

  test("a layer that is switched off is hidden", async () => {
    const page = { content: `/OC /L BDC ${secret()} EMC`, resources: "/Properties << /L 10 0 R >>" };
    const file = {
      objects: { 10: "<< /Type /OCG /Name (notes) >>" },
      catalog: "/OCProperties << /OCGs [10 0 R] /D << /OFF [10 0 R] >> >>",
    };
    expect(await seen(page, file)).toMatchObject({ texts: [], reasons: ["hidden"] });
  });

  test("a box hides only the words under it", async () => {
    const left = 72 + textWidth("Paid to ");
    const box = rect(left, 90, left + textWidth("the agent"), 104, { fill: 0 });
    expect(await textsOf(text(72, 100, "Paid to the agent in May") + box)).toEqual(["Paid to █ in May"]);
  });

  test("a replacement text does not spell out its covered glyphs", async () => {
    const content = `/Span << /ActualText (the code is 4711) >> BDC ${text(72, 100, "code 4711")} EMC ${rect(96, 90, 130, 104, { fill: 0 })}`;
    expect(await textsOf(content)).toEqual(["\ufffd█"]);
  });
});

describe("text that can be seen", () => {
  test.each([
    ["white on a dark fill", bar(0x203040) + secret({ colour: 0xffffff })],
    ["white on a picture", image(70, 90, 110, 104) + secret({ colour: 0xffffff })],
    ["white on a broad stroke", line(70, 97, 110, 97, { width: 14 }) + secret({ colour: 0xffffff })],
    ["struck through", secret() + line(72, 97, 99, 97)],
    ["inside a frame painted after it", `${secret()}60 680 60 30 re 62 682 56 26 re f*`],
    ["beside a shape that winds round twice", `${secret()}0 0 m 612 0 l 612 792 l 0 0 l 612 0 l 612 792 l f`],
  ])("%s is kept", async (_, content) => {
    expect(await textsOf(content)).toEqual(["secret"]);
  });

  test("a white number on a typed disc is kept", async () => {
    const [page, file] = unicodePage(["●"]);
    const content = raw(72, 100, "/U 20 Tf <41> Tj") + text(74, 97, "7", { colour: 0xffffff });
    expect((await seen({ ...page, content }, file)).texts.join("")).toContain("7");
  });

  test("a translucent box hides nothing", async () => {
    const page = { content: `${secret()}/G gs ${bar(0xffff00)}`, resources: "/ExtGState << /G << /ca 0.4 >> >>" };
    expect((await seen(page)).texts).toEqual(["secret"]);
  });
});

describe("an OCR layer", () => {
  const scan = "q 612 0 0 792 0 0 cm /Scan Do Q\n";
  const onScan = (content: string, pixels = 1700) =>
    seen(
      { content, resources: "/XObject << /Scan 10 0 R >>" },
      {
        objects: {
          10: stream(
            "",
            `/Subtype /Image /Width ${pixels} /Height ${pixels} /BitsPerComponent 8 /ColorSpace /DeviceGray`,
          ),
        },
      },
    );

  test("is visible over its scan or under it, and stands for the scan", async () => {
    for (const content of [scan + secret({ renderMode: 3 }), secret() + scan]) {
      expect(await onScan(content)).toMatchObject({ texts: ["secret"], page: { drawings: [] } });
    }
  });

  test("is hidden by a box over the scan", async () => {
    expect((await onScan(scan + bar(0) + secret({ renderMode: 3 }))).texts).toEqual(["█"]);
  });

  test("is not believed over a picture too coarse to hold words", async () => {
    expect((await onScan(scan + secret({ renderMode: 3 }), 2)).texts).toEqual([]);
  });

  test("a scan with only a number printed on it stays a drawing", async () => {
    expect((await onScan(scan + text(500, 780, "000123"))).page.drawings).toHaveLength(1);
  });
});

describe("text printed twice", () => {
  test("at a small offset is one bold word", async () => {
    const { words, reasons } = await seen(text(72, 100, "Total 1,100") + text(72.3, 100, "Total 1,100"));
    expect(words.map(({ text, bold }) => [text, bold])).toEqual([
      ["Total", true],
      ["1,100", true],
    ]);
    expect(reasons).toEqual(["duplicate"]);
  });

  test("glyph by glyph is read once", async () => {
    expect(await textsOf(raw(72, 100, "[(a) 540 (al) 210 (ll) 210 (l)] TJ"))).toEqual(["all"]);
  });

  test("with a shadow takes the colour on top", async () => {
    const { words } = await seen(
      text(73, 101, "Sale", { colour: 0x888888 }) + text(72, 100, "Sale", { colour: 0xff0000 }),
    );
    expect(words).toMatchObject([{ text: "Sale", colour: 0xff0000, bold: false }]);
  });

  test("different figures in one place both keep the digits that they share", async () => {
    expect(await textsOf(text(72, 100, "12345") + text(72, 100, "98365"))).toEqual(["12345", "98365"]);
  });
});
