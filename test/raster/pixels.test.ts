import { readdirSync } from "node:fs";
import { readFile } from "node:fs/promises";
import * as fc from "fast-check";
import { decode, encode } from "fast-png";
import jpeg from "jpeg-js";
import { describe, expect, it } from "vitest";
import { convert } from "../../src/index.ts";
import type { Bitmap } from "../../src/model/marks.ts";
import { openConversion } from "../../src/pipeline/open.ts";
import { rgbaOf } from "../../src/raster/image/bitmap.ts";
import { componentsOf, findLongRuns, findRuns, paintRuns } from "../../src/raster/image/components.ts";
import { pdf, rect } from "../support/pdf.ts";
import { asPng, ROWS, scan, TABLE_PAGE, tablesOf } from "./scanner.ts";

const KINDS = "test/fixtures/scans/kinds";

/** Uncompressed grey pages at 200 dpi. `more` overrides or adds tags. */
function tiff(pages: Bitmap[], more: Record<number, number> = {}) {
  const chunks = [Buffer.from("II*\0\x08\0\0\0", "latin1")];
  let at = 8;
  for (const [index, { width, height, data }] of pages.entries()) {
    const tags = {
      256: width,
      257: height,
      258: 8,
      259: 1,
      262: 1,
      273: 0,
      279: data.length,
      282: 200,
      283: 200,
      ...more,
    };
    const directory = Buffer.alloc(6 + 12 * Object.keys(tags).length);
    tags[273] = at + directory.length;
    directory.writeUInt16LE(Object.keys(tags).length);
    for (const [i, [tag, value]] of Object.entries(tags).entries()) {
      for (const [word, content] of [Number(tag) + (4 << 16), 1, value].entries())
        directory.writeUInt32LE(content, 2 + 12 * i + 4 * word);
    }
    at += directory.length + data.length;
    directory.writeUInt32LE(index + 1 < pages.length ? at : 0, directory.length - 4);
    chunks.push(directory, Buffer.from(data));
  }
  return Buffer.concat(chunks);
}

const asJpeg = (grey: Bitmap) => jpeg.encode(rgbaOf(grey), 80).data;

/** Black throughout, with the page in its alpha channel. */
const asTransparentPng = ({ width, height, data }: Bitmap) =>
  encode({ width, height, channels: 2, data: Uint8Array.from([...data].flatMap((level) => [0, 255 - level])) });

describe("an image file", () => {
  it.each([
    ["PNG", asPng],
    ["transparent PNG", asTransparentPng],
    ["JPEG", asJpeg],
  ])("is read from %s", async (_, save) => {
    expect(tablesOf(await convert(save(await scan(TABLE_PAGE))))).toEqual([ROWS]);
  });

  it("has a page for each of a TIFF's, at its resolution and the way up that it states", async () => {
    const document = await convert(tiff([await scan(""), await scan(TABLE_PAGE, { angle: 270 })], { 274: 6 }));
    expect(document.pages[1]).toMatchObject({ width: 360, height: 216 });
    expect(tablesOf(document)).toEqual([ROWS]);
    expect(document.tables[0].fragments[0].page).toBe(2);
  });

  /** The levels in a black box and on the paper beside it, from 0 to 8. */
  async function levelsOf(file: Uint8Array) {
    const { source, pixels } = await openConversion(file, {});
    const { width, height } = await source.readPage(1);
    const drawn = await pixels.render(1, { left: 0, top: 0, right: width, bottom: height }, 1);
    const at = (x: number, y: number) =>
      drawn.data[4 * (Math.floor(y * drawn.height) * drawn.width + Math.floor(x * drawn.width)) + 1];
    return [at(0.7, 0.7), at(0.4, 0.45)].map((level) => Math.round(level / 32));
  }

  // Each is one drawing, with a black box at its lower right.
  it.each(readdirSync(KINDS))("is decoded from %s", async (name) => {
    expect(await levelsOf(await readFile(`${KINDS}/${name}`))).toEqual([0, 8]);
  });

  it("is decoded from a PNG with bytes after its end", async () => {
    const file = Buffer.concat([await readFile(`${KINDS}/interlaced-1-bit.png`), Buffer.from("\r\n")]);
    expect(await levelsOf(file)).toEqual([0, 8]);
  });

  it("is turned as a JPEG's Exif orientation says", async () => {
    const file = await readFile(`${KINDS}/progressive.jpg`);
    const exif = "ffe10022457869660000" + "4d4d002a00000008" + "0001" + "011200030000000100060000" + "00000000";
    const turned = Buffer.concat([file.subarray(0, 2), Buffer.from(exif, "hex"), file.subarray(2)]);
    const { width, height } = await (await openConversion(turned, {})).source.readPage(1);
    expect(height / width).toBeCloseTo(2, 1);
  });

  it("is refused, with the cause, if it is cut short, too large or of an unknown kind", async () => {
    const page = await scan(TABLE_PAGE);
    for (const file of [asPng(page), asJpeg(page), tiff([page])]) {
      await expect(convert(file.subarray(0, file.length >> 1))).rejects.toMatchObject({ code: "damaged" });
      await expect(convert(file, { limits: { imagePixels: 1000 } })).rejects.toMatchObject({ code: "limit" });
    }
    for (const tags of [{ 259: 34712 }, { 258: 12 }, { 262: 8 }]) {
      await expect(convert(tiff([page], tags))).rejects.toMatchObject({ code: "unsupported" });
    }
  });
});

describe("the renderer", () => {
  const square = { left: 100, top: 100, right: 140, bottom: 120 };
  const file = pdf(rect(100, 100, 120, 120, { fill: 0xff0000 }));

  it("crops an area in colour", async () => {
    const { pixels } = await openConversion(file, {});
    const { width, height, data } = decode(Buffer.from((await pixels.crop(1, square, 2)).split(",")[1], "base64"));
    await pixels.close();
    expect([width, height, ...data.slice(0, 3), ...data.slice(-3)]).toEqual([80, 40, 255, 0, 0, 255, 255, 255]);
  });

  it("lowers the scale to keep within the pixel limit", async () => {
    const { pixels } = await openConversion(file, { limits: { imagePixels: 200 } });
    expect(await pixels.render(1, square, 10)).toMatchObject({ width: 20, height: 10 });
    await pixels.close();
  });
});

describe("components", () => {
  const masks = fc
    .tuple(fc.integer({ min: 1, max: 30 }), fc.integer({ min: 1, max: 12 }))
    .chain(([width, height]) =>
      fc
        .array(fc.constantFrom(0, 0, 0, 1), { minLength: width * height, maxLength: width * height })
        .map((levels): Bitmap => ({ width, height, channels: 1, data: Uint8Array.from(levels) })),
    );

  it("hold every pixel of ink once, and no two of them touch", () => {
    const holds = fc.property(masks, (mask) => {
      const labels = { ...mask, data: new Uint8Array(mask.data.length) };
      for (const [index, { runs }] of componentsOf(mask).entries()) paintRuns(labels, runs, index + 1);
      expect(labels.data.map(Math.sign)).toEqual(mask.data);
      for (const [at, label] of labels.data.entries()) {
        const x = at % mask.width;
        const below = [-1, 0, 1]
          .filter((dx) => x + dx >= 0 && x + dx < mask.width)
          .map((dx) => labels.data[at + mask.width + dx]);
        expect(below.filter((other) => label && other && other !== label)).toEqual([]);
      }
    });
    fc.assert(holds, { seed: 1, numRuns: 60 });
  });

  it("have the same long runs whether or not every pixel is looked at", () => {
    const holds = fc.property(masks, (mask) => {
      const long = findRuns(mask).flatMap((y, at, runs) =>
        at % 3 || runs[at + 2] - runs[at + 1] < 2 ? [] : [y, runs[at + 1], runs[at + 2]],
      );
      expect(findLongRuns(mask, 1, 2)).toEqual(long);
    });
    fc.assert(holds, { seed: 1 });
  });
});
