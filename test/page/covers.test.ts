import { deflateSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { rect, stream, text } from "../support/pdf.ts";
import { seen } from "./support.ts";

const SIDE = 120;
const words = (style = {}) => text(72, 100, "secret", style) + text(160, 100, "shown", style);
const picture = "q 120 0 0 40 70 675 cm /Picture Do Q\n";

const greyImage = (level: (x: number, y: number) => number, entries = "") =>
  stream(
    deflateSync(Uint8Array.from({ length: SIDE * SIDE }, (_, at) => level(at % SIDE, Math.floor(at / SIDE)))),
    `/Subtype /Image /Width ${SIDE} /Height ${SIDE} /BitsPerComponent 8 /ColorSpace /DeviceGray /Filter /FlateDecode ${entries}`,
  );

const gradient = (entries: string) =>
  `<< ${entries} /ColorSpace /DeviceGray /Function << /FunctionType 2 /Domain [0 1] /N 1 >> >>`;

async function shown(content: string, objects: Record<number, string> = {}, entries = "") {
  const resources =
    "/XObject << /Picture 10 0 R >> /Shading << /S 10 0 R >> /Pattern << /P << /PatternType 2 /Shading 10 0 R >> >>";
  return (await seen({ content, resources, entries }, { objects })).texts;
}

describe("a picture with a mask", () => {
  const masked = (alpha: (x: number, y: number) => number, entries = "") => ({
    10: greyImage((x) => x, "/SMask 11 0 R"),
    11: greyImage(alpha, entries),
  });
  const leftHalf = (x: number) => (x < SIDE / 2 ? 255 : 0);

  test("hides the words under its opaque part alone", async () => {
    expect(await shown(words() + picture, masked(leftHalf))).toEqual(["shown"]);
    expect(await shown(words() + picture, masked(leftHalf, "/Decode [1 0]"))).toEqual(["secret"]);
  });

  test("has its first row at the top", async () => {
    const topThird = masked((_, y) => (y < SIDE / 3 ? 255 : 0));
    expect(await shown(text(72, 87, "secret") + text(72, 114, "shown") + picture, topThird)).toEqual(["shown"]);
  });

  test("hides them on a turned page too", async () => {
    expect(await shown(words() + picture, masked(leftHalf), "/Rotate 90")).toEqual(["shown"]);
  });

  test.each([
    ["translucent", () => 128],
    ["made of strokes, as a stamp is", (x: number, y: number) => ((x + y) % 12 < 8 ? 255 : 0)],
  ])("hides nothing if it is %s", async (_, alpha) => {
    expect(await shown(words() + picture, masked(alpha))).toEqual(["secret", "shown"]);
  });

  test("a solid stencil hides what it lies on", async () => {
    const stencil = (bits: string) => `q 50 0 0 20 70 685 cm BI /W 8 /H 1 /IM true /F /AHx ID ${bits}> EI Q`;
    expect(await shown(words() + stencil("00"))).toEqual(["shown"]);
    expect(await shown(words() + stencil("ff"))).toEqual(["secret", "shown"]);
  });
});

describe("a gradient", () => {
  const endless = { 10: gradient("/ShadingType 2 /Coords [70 0 110 0] /Extend [true true]") };

  test.each([
    ["as a shading", "q 70 685 45 20 re W n /S sh Q"],
    ["as a fill", "/Pattern cs /P scn 70 685 45 20 re f"],
  ])("hides the words under it %s, unless it ends elsewhere", async (_, paint) => {
    expect(await shown(words() + paint, endless)).toEqual(["shown"]);
    const bounded = { 10: gradient("/ShadingType 2 /Coords [0 0 20 0]") };
    expect(await shown(words() + paint, bounded)).toEqual(["secret", "shown"]);
  });
});

test("a box that is clipped to a shape hides the words inside the shape alone", async () => {
  const clip = "60 680 m 130 680 l 130 720 l 300 720 l 300 740 l 60 740 l W n";
  expect(await shown(`${words()} q ${clip} ${rect(0, 0, 400, 200, { fill: 0x3366cc })} Q`)).toEqual(["shown"]);
});

test("words outside the outline of their clip are left out", async () => {
  const { texts, reasons } = await seen(`60 680 m 130 680 l 130 720 l 300 720 l 300 740 l 60 740 l W n ${words()}`);
  expect([texts, reasons]).toEqual([["secret"], ["clipped"]]);
});

describe("a picture of one colour", () => {
  test("hides text of its colour, and shows any other", async () => {
    const white = { 10: greyImage(() => 255) };
    expect(await shown(picture + words({ colour: 0xffffff }), white)).toEqual([]);
    expect(await shown(picture + words(), white)).toEqual(["secret", "shown"]);
  });

  test("counts towards the page's limit when it is unpacked", async () => {
    const page = { content: picture, resources: "/XObject << /Picture 10 0 R /Other 11 0 R >>" };
    const file = { objects: { 10: greyImage(() => 255), 11: greyImage(() => 255) } };
    const options = { limits: { decompressedBytes: 1.5 * SIDE * SIDE } };
    expect((await seen(page, file, options)).texts).toEqual([]);
    await expect(seen({ ...page, content: `${picture}/Other Do` }, file, options)).rejects.toThrow(/decompressedBytes/);
  });

  test("leaves a sign if it is black", async () => {
    expect(await shown(text(72, 100, "secret") + picture, { 10: greyImage(() => 0) })).toEqual(["█"]);
  });

  test("is no scan, so unseen text on it is no OCR layer", async () => {
    const page = { content: `q 100 0 0 100 0 0 cm /Picture Do Q BT /regular 10 Tf 3 Tr 10 50 Td (secret) Tj ET` };
    const entries = { resources: "/XObject << /Picture 10 0 R >>", entries: "/MediaBox [0 0 100 100]" };
    const on = async (level: (x: number) => number) =>
      (await seen({ ...page, ...entries }, { objects: { 10: greyImage(level) } })).texts;
    expect(await on(() => 255)).toEqual([]);
    expect(await on((x) => x)).toEqual(["secret"]);
  });
});
