import { deflateSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { HALVED_JPEGS, jpegMask } from "../pdf/samples.ts";
import { line, rect, stream, text } from "../support/pdf.ts";
import { raw, seen, unicodePage } from "./support.ts";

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

  test.each(Object.entries(HALVED_JPEGS))(
    "hides them if the mask is a %s JPEG, unless that is cut short",
    async (_, jpeg) => {
      const under = (bytes: Uint8Array) => shown(words() + picture, { ...masked(leftHalf), 11: jpegMask(bytes) });
      expect(await under(jpeg)).toEqual(["shown"]);
      expect(await under(jpeg.subarray(0, -8))).toEqual(["secret", "shown"]);
    },
  );

  test("hides them but for the colours that its mask names", async () => {
    const keyed = (range: string) => shown(words() + picture, { 10: greyImage((x) => x, `/Mask [${range}]`) });
    expect(await keyed("60 255")).toEqual(["shown"]);
    expect(await keyed("0 60")).toEqual(["secret"]);
    expect(await keyed("0 255")).toEqual(["secret", "shown"]);
  });

  test("leaves a colour opaque of which only some components are named", async () => {
    const entries = "/Subtype /Image /Width 2 /Height 1 /BitsPerComponent 8 /ColorSpace /DeviceRGB";
    const image = stream(Uint8Array.of(255, 255, 0, 255, 255, 255), `${entries} /Mask [255 255 255 255 255 255]`);
    expect(await shown(words() + picture, { 10: image })).toEqual(["shown"]);
  });

  test("a solid stencil hides what it lies on", async () => {
    const stencil = (bits: string) => `q 50 0 0 20 70 685 cm BI /W 8 /H 1 /IM true /F /AHx ID ${bits}> EI Q`;
    expect(await shown(words() + stencil("00"))).toEqual(["shown"]);
    expect(await shown(words() + stencil("ff"))).toEqual(["secret", "shown"]);
  });
});

test("a tilted picture hides the words under it, and not those in the corners of its bounds", async () => {
  const tilted = "q 70 70 -70 70 90 625 cm /Picture Do Q";
  const content = text(75, 100, "secret") + text(128, 40, "shown") + tilted;
  expect(await shown(content, { 10: greyImage((x) => x) })).toEqual(["shown"]);
});

describe("a picture that is white in part", () => {
  const halves = { 10: greyImage((x) => (x < SIDE / 2 ? 255 : 0)) };

  test("hides white text on that part alone, on a turned page too", async () => {
    expect(await shown(picture + words({ colour: 0xffffff }), halves)).toEqual(["shown"]);
    expect(await shown(picture + words({ colour: 0xffffff }), halves, "/Rotate 90")).toEqual(["shown"]);
    expect(await shown(picture + words({ colour: 0xc0c0c0 }), halves)).toEqual(["secret", "shown"]);
  });

  test("shows white text that has a box, a shadow or a typed disc under it", async () => {
    const white = text(72, 100, "7", { colour: 0xffffff });
    expect(await shown(picture + rect(70, 90, 90, 104, { fill: 0x3366cc }) + white, halves)).toEqual(["7"]);
    expect(await shown(picture + white, { 10: greyImage((x) => (x === 4 ? 0 : 255)) })).toEqual(["7"]);
    const [page, { objects }] = unicodePage(["●"]);
    const content = picture + raw(70, 103, "/U 20 Tf <41> Tj") + white;
    const resources = "/XObject << /Picture 12 0 R >>";
    const { texts } = await seen({ ...page, content, resources }, { objects: { ...objects, 12: halves[10] } });
    expect(texts.join("")).toContain("7");
  });
});

describe("a tiled pattern", () => {
  const tiled = (tile: string, steps = "/XStep 4 /YStep 4", paint = "") => {
    const entries = `/PatternType 1 /PaintType 1 /TilingType 1 /BBox [0 0 4 4] /Matrix [0.5 0 0 -0.5 3 7] ${steps}`;
    const content = `${words()} ${paint} /Pattern cs /P scn 70 685 45 20 re f`;
    const resources = "/Pattern << /P 10 0 R >> /ExtGState << /Faint << /ca 0.5 >> >>";
    return seen({ content, resources }, { objects: { 10: stream(tile, entries) } }).then(({ texts }) => texts);
  };
  const ground = "1 1 0 rg 0 0 4 4 re f ";

  test.each([
    ["hatching on a ground", `${ground} 0 0 m 4 4 l S`],
    ["a picture", "4 0 0 4 0 0 cm BI /W 2 /H 1 /BPC 8 /CS /G /F /AHx ID 20a0> EI"],
  ])("hides the words under it if its tile is %s", async (_, tile) => {
    expect(await tiled(tile)).toEqual(["shown"]);
  });

  test.each([
    ["bare hatching", "0 0 m 4 4 l S"],
    ["a triangle", "0 0 m 4 4 l 4 0 l f"],
    ["translucent", `/Faint gs ${ground}`],
    ["filled with itself", "/Pattern cs /P scn 0 0 4 4 re f"],
    ["smaller than its steps", ground, "/XStep 8 /YStep 4"],
    ["painted faintly", ground, undefined, "/Faint gs"],
  ])("hides nothing if its tile is %s", async (_, tile, steps?: string, paint?: string) => {
    expect(await tiled(tile, steps, paint)).toEqual(["secret", "shown"]);
  });
});

describe("a stack of thin strips", () => {
  const strips = (step: number, colourOf: (i: number) => number) =>
    Array.from({ length: 20 }, (_, i) => rect(70, 88 + i * step, 120, 89 + i * step, { fill: colourOf(i) })).join("");
  const fading = (i: number) => 0x000080 + 0x050500 * i;

  test("hides the words under it, unless it has gaps", async () => {
    expect(await shown(words() + strips(1, fading))).toEqual(["shown"]);
    expect(await shown(words() + strips(2, fading))).toEqual(["secret", "shown"]);
  });

  test("hides nothing beside a slanted edge", async () => {
    const wedge = Array.from({ length: 200 }, (_, i) => rect(60, 88 + i / 2, 64 + i / 4, 88.5 + i / 2, { fill: 0x80 }));
    expect(await shown(words() + wedge.join(""))).toEqual(["secret", "shown"]);
  });

  test("is the ground for white text, unless it is white itself", async () => {
    const white = text(72, 100, "heading", { colour: 0xffffff });
    expect(await shown(strips(1, fading) + white)).toEqual(["heading"]);
    expect(await shown(strips(1, () => 0xffffff) + white)).toEqual([]);
  });
});

test("a broad line hides the words under it, and not a label at its end", async () => {
  const bar = line(60, 97, 159, 97, { width: 30, colour: 0x3366cc });
  expect(await shown(words() + bar)).toEqual(["shown"]);
  expect(await shown(`1 J ${bar} ${text(160, 100, "7", { colour: 0xffffff })}`)).toEqual(["7"]);
});

describe("text in the colour of its ground", () => {
  const panel = rect(60, 80, 200, 120, { fill: 0 });

  test.each([
    ["white with a black outline", "1 g 0 G"],
    ["black with a white outline", "0 g 1 G"],
  ])("is read if it is %s", async (_, colours) => {
    expect(await shown(panel + raw(72, 100, `${colours} 2 Tr (shown) Tj`))).toEqual(["shown"]);
  });

  test.each(["/ca 0", "/CA 0"])("is read if only its fill or only its outline is painted (%s)", async (alpha) => {
    const content = panel + raw(72, 100, "/G gs 1 1 0 RG 1 g 2 Tr (shown) Tj");
    expect((await seen({ content, resources: `/ExtGState << /G << ${alpha} >> >>` })).texts).toEqual(["shown"]);
  });

  test("is not read if its outline has that colour too", async () => {
    expect(await shown(panel + raw(72, 100, "0 g 0.02 G 2 Tr (secret) Tj"))).toEqual(["█"]);
  });

  test("is read if that ground is a band through its middle", async () => {
    expect(await shown(rect(60, 96, 200, 99.5, { fill: 0 }) + text(72, 100, "shown"))).toEqual(["shown"]);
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

test("letters that clip a picture are read, whatever colour was left in force", async () => {
  const through = (mode: number) => `q 1 g BT /regular 10 Tf 72 692 Td ${mode} Tr (shown) Tj ET ${picture} Q`;
  expect(await shown(through(7), { 10: greyImage((x) => x) })).toEqual(["shown"]);
  expect(await shown(through(0), { 10: greyImage((x) => x) })).toEqual([]);
});

test("a box that is clipped to a shape hides the words inside the shape alone", async () => {
  const clip = "60 680 m 130 680 l 130 720 l 300 720 l 300 740 l 60 740 l W n";
  expect(await shown(`${words()} q ${clip} ${rect(0, 0, 400, 200, { fill: 0x3366cc })} Q`)).toEqual(["shown"]);
});

test("words outside the outline of their clip are left out", async () => {
  const { texts, reasons } = await seen(`60 680 m 130 680 l 130 720 l 300 720 l 300 740 l 60 740 l W n ${words()}`);
  expect([texts, reasons]).toEqual([["secret"], ["clipped"]]);
});

describe("a string that crosses the outline of its clip", () => {
  const string = text(72, 100, "shown secret");

  test.each([
    ["two boxes", "60 680 43 30 re 60 730 200 10 re"],
    ["a triangle", "60 600 m 60 900 l 121 600 l"],
    ["a page with a notch", "0 0 m 612 0 l 612 685 l 103 685 l 103 705 l 612 705 l 612 792 l 0 792 l"],
  ])("loses the part outside %s", async (_, outline) => {
    const { texts, reasons } = await seen(`${outline} W n ${string}`);
    expect([texts, reasons]).toEqual([["shown"], ["clipped"]]);
    expect((await seen(`${outline} W n ${string}`, {}, { hiddenText: "keep" })).texts).toEqual(["shown secret"]);
  });

  test("keeps turned glyphs on the side of their baseline that is inside", async () => {
    const turned = text(200, 200, "shown", { angle: 90 });
    expect((await seen(`199 500 m 199 700 l 300 600 l W n ${turned}`)).texts).toEqual(["shown"]);
    expect((await seen(`199 500 m 199 700 l 100 600 l 300 800 l 0 800 l 0 500 l W n ${turned}`)).texts).toEqual([]);
  });

  test("keeps the letters of a Type 3 font that flips them back upright", async () => {
    const font = `<< /Type /Font /Subtype /Type3 /FontMatrix [0.001 0 0 -0.001 0 0] /FirstChar 97 /LastChar 97 /Widths [500]
      /Encoding << /Differences [97 /a] >> /CharProcs << /a 11 0 R >> >>`;
    const content = "0 692 m 300 692 l 150 792 l W n BT /T 10 Tf 1 0 0 -1 72 692 Tm (aaa) Tj ET";
    const objects = { 10: font, 11: stream("500 0 d0 0 0 400 500 re f") };
    expect((await seen({ content, fonts: "/T 10 0 R" }, { objects })).texts).toEqual(["aaa"]);
  });

  test("keeps glyphs that show through the stripes of a clip", async () => {
    const stripes = Array.from({ length: 40 }, (_, i) => `${70 + 2 * i} 680 1 30 re`).join(" ");
    expect((await seen(`${stripes} W n ${string}`)).texts).toEqual(["shown secret"]);
  });

  test("keeps a letter that is clipped to its own outline", async () => {
    expect((await seen(`72 692 8 7 re 73 693 6 5 re W* n ${text(72, 100, "O")}`)).texts).toEqual(["O"]);
  });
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
