import { deflateSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { convert } from "../../src/convert.ts";
import { MASKS } from "../pdf/samples.ts";
import { rect, stream, text } from "../support/pdf.ts";
import { raw, seen } from "./support.ts";

const words = text(72, 100, "left right");
const LEFT = "60 680 26 30 re";
const RIGHT = "87 680 60 30 re";
const group = (content: string) =>
  stream(content, "/Subtype /Form /BBox [0 0 612 792] /Group << /S /Transparency /CS /DeviceGray >>");

/** White on the left and black on the right. */
const picture = stream(
  deflateSync(Uint8Array.from({ length: 100 * 100 }, (_, at) => (at % 100 < 26 ? 255 : 0))),
  "/Subtype /Image /Width 100 /Height 100 /BitsPerComponent 8 /ColorSpace /DeviceGray /Filter /FlateDecode",
);

const program = (steps: string) => stream(`{${steps}}`, "/FunctionType 4 /Domain [0 1] /Range [0 1]");

async function shown(content: string, mask: string, entries = "/S /Luminosity") {
  const gradient = "/ShadingType 2 /Coords [0 0 99 0] /ColorSpace /DeviceGray /Function 13 0 R";
  const resources = `/ExtGState << /Mask << /SMask << /G 10 0 R ${entries} >> >> /None << /SMask /None >> /Clear << /ca 0 >> >>
    /XObject << /Words 11 0 R /Picture 12 0 R >> /Shading << /Fade << ${gradient} >> >>`;
  const inverse = "<< /FunctionType 2 /Domain [0 1] /C0 [1] /C1 [0] /N 1 >>";
  const objects = {
    10: group(mask),
    11: group(`/None gs ${words}`),
    12: picture,
    13: inverse,
    14: program("1 exch sub"),
    15: program("pop 1"),
  };
  return (await seen({ content, resources }, { objects })).texts;
}

describe("text that is painted through a soft mask", () => {
  test.each([
    ["is not painted", `1 g ${LEFT} f`, undefined],
    ["is painted black", `1 g 0 0 612 792 re f 0 g ${RIGHT} f`, undefined],
    ["is black on a white backdrop", `0 g ${RIGHT} f`, "/S /Luminosity /BC [1]"],
    ["is the black part of a picture", "100 0 0 100 60 650 cm /Picture Do", undefined],
    ["is white and inverted", `1 g ${RIGHT} f`, "/S /Luminosity /TR 13 0 R"],
    ["is opaque and inverted by a program", `${RIGHT} f`, "/S /Alpha /TR 14 0 R"],
    ["has no alpha", `0 g ${LEFT} f`, "/S /Alpha"],
  ])("is left out where the mask %s, directly and in a group", async (_, mask, entries) => {
    expect(await shown(`/Mask gs ${words}`, mask, entries)).toEqual(["left"]);
    expect(await shown("/Mask gs /Words Do", mask, entries)).toEqual(["left"]);
  });

  test.each([
    ["is grey", "0.3 g 0 0 612 792 re f", undefined],
    ["is a gradient", "/Fade sh", undefined],
    ["is text", text(72, 100, "LEFT RIGHT", { colour: 0xffffff }), undefined],
    ["is turned inside out", "", "/S /Luminosity /TR 13 0 R"],
    ["is changed by some other program", `${LEFT} f`, "/S /Alpha /TR 15 0 R"],
    ["uses itself", `/Mask gs 1 g 0 0 612 792 re f ${words}`, undefined],
  ])("is kept if the mask %s", async (_, mask, entries) => {
    expect(await shown(`/Mask gs ${words}`, mask, entries)).toEqual(["left right"]);
  });

  test("is kept once the mask is taken off", async () => {
    expect(await shown(`/Mask gs /None gs ${words}`, "")).toEqual(["left right"]);
  });

  test("finds the mask where it was when it was set", async () => {
    expect(await shown(`1 0 0 1 27 0 cm /Mask gs 1 0 0 1 -27 0 cm ${words}`, `1 g ${LEFT} f`)).toEqual(["right"]);
  });
});

test("a box that is painted through a soft mask hides words only where the mask is white", async () => {
  const content = `${words} /Mask gs ${rect(0, 0, 400, 200, { fill: 0x3366cc })}`;
  expect(await shown(content, `1 g ${RIGHT} f`)).toEqual(["left"]);
  expect(await shown(content, `0.5 g ${RIGHT} f`)).toEqual(["left right"]);
});

test("unseen text is read if a soft mask of the same letters shows paint in its place", async () => {
  const through = (unseen: string) => shown(`/Mask gs /Fade sh /None gs /Clear gs ${unseen}`, words, "/S /Alpha");
  expect(await through(words)).toEqual(["left right"]);
  expect(await through(text(72, 100, "left wrong"))).toEqual([]);
  expect(await through(text(72, 200, "left right"))).toEqual([]);
});

test("the fuzzer's sample of masks reaches each way of concealing a word", async () => {
  const { blocks } = await convert(MASKS, { ocr: "off", assets: "none" });
  expect(blocks.flatMap((block) => ("text" in block ? block.text : []))).toEqual(["shown"]);
});

describe("a blend mode", () => {
  const blended = async (before: string, mode: string, content: string) => {
    const resources = `/ExtGState << /Blend << /BM /${mode} >> >> /XObject << /Group 10 0 R >>`;
    const objects = { 10: group(ground + white) };
    return (await seen({ content: `${before} /Blend gs ${content}`, resources }, { objects })).texts;
  };
  const ground = rect(60, 80, 200, 120, { fill: 0x3366cc });
  const white = text(72, 100, "white", { colour: 0xffffff });

  test("that only darkens hides white text, but not other text or white that is cut out of a group", async () => {
    expect(await blended(ground, "Multiply", white)).toEqual([]);
    expect(await blended(ground, "Multiply", words)).toEqual(["left right"]);
    expect(await blended(ground, "Screen", white)).toEqual(["white"]);
    expect(await blended("", "Multiply", "/Group Do")).toEqual(["white"]);
  });

  test("that only darkens leaves the dark outline of pale letters", async () => {
    expect(await blended(ground, "Multiply", raw(72, 100, "0.99 g 2 Tr (pale) Tj"))).toEqual(["pale"]);
    expect(await blended(ground, "Multiply", raw(72, 100, "0.99 g 0.99 G 2 Tr (pale) Tj"))).toEqual([]);
  });

  test("that inverts shows white text on white", async () => {
    const paper = rect(60, 80, 200, 120, { fill: 0xffffff });
    expect(await blended(paper, "Difference", white)).toEqual(["white"]);
    expect(await blended(paper, "Screen", white)).toEqual([]);
  });

  test("that only lightens makes a white box hide words, and no other", async () => {
    expect(await blended(words, "Screen", `1 g ${RIGHT} f`)).toEqual(["left"]);
    expect(await blended(words, "Screen", `0.5 g ${RIGHT} f`)).toEqual(["left right"]);
    expect(await blended(words, "Multiply", `1 g ${RIGHT} f`)).toEqual(["left right"]);
  });
});
