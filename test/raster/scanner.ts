/** Makes scans of small pages that are drawn with the test PDF builder. */
import { deflateSync } from "node:zlib";
import { encode } from "fast-png";
import type { Document } from "../../src/model/document.ts";
import { rowsOf } from "../../src/model/grid.ts";
import type { Bitmap } from "../../src/model/marks.ts";
import type { ConvertOptions } from "../../src/model/options.ts";
import { openConversion } from "../../src/pipeline/open.ts";
import { warp } from "../../src/raster/image/resample.ts";
import { withRecognisedText } from "../../src/raster/recognise-page.ts";
import { line, PAGE_HEIGHT, pdf, stream, text } from "../support/pdf.ts";

export const WIDTH = 360;
export const HEIGHT = 216;
export const SCALE = 200 / 72;

export const mediaBox = (width = WIDTH, height = HEIGHT) =>
  `/MediaBox [0 ${PAGE_HEIGHT - height} ${width} ${PAGE_HEIGHT}]`;

export interface Scanning {
  /** Degrees clockwise. */
  angle?: number;
  /** Changes each level. `random` is seeded, from 0 to 1. */
  spoil?: (level: number, random: number, x: number, y: number) => number;
}

export async function scan(content: string, { angle = 0, spoil }: Scanning = {}): Promise<Bitmap> {
  const { pixels } = await openConversion(pdf({ content, entries: mediaBox() }), {});
  const page = await pixels.render(1, { left: 0, top: 0, right: WIDTH, bottom: HEIGHT }, SCALE, 1);
  await pixels.close();
  const [cos, sin] = [Math.cos((angle * Math.PI) / 180), Math.sin((angle * Math.PI) / 180)];
  const size = Math.abs(sin) > 0.7 ? { width: page.height, height: page.width } : page;
  const [x, y] = [size.width / 2, size.height / 2];
  const shift = [page.width / 2 - cos * x - sin * y, page.height / 2 + sin * x - cos * y] as const;
  const turned = warp(page, [cos, -sin, sin, cos, ...shift], size, 255);
  let seed = 1;
  const random = () => {
    seed = (seed * 48271) % 2147483647;
    return seed / 2147483647;
  };
  return spoil
    ? {
        ...turned,
        data: turned.data.map((level, at) => spoil(level, random(), at % size.width, Math.floor(at / size.width))),
      }
    : turned;
}

export const asPng = (bitmap: Bitmap) => encode(bitmap);

/** A page that is the picture, or a letter page that has it at the top left. */
export function asPdf({ width, height, data }: Bitmap, { over = "", under = "", whole = true } = {}) {
  const [across, down] = [width / SCALE, height / SCALE];
  const entries = `/Subtype /Image /Width ${width} /Height ${height} /BitsPerComponent 8 /ColorSpace /DeviceGray`;
  return pdf(
    {
      content: `${under}q ${across} 0 0 ${down} 0 ${PAGE_HEIGHT - down} cm /Scan Do Q\n${over}`,
      entries: whole ? mediaBox(across, down) : "",
      resources: "/XObject << /Scan 10 0 R >>",
    },
    { objects: { 10: stream(deflateSync(data), `${entries} /Filter /FlateDecode`) } },
  );
}

export const ROWS = [
  ["Item", "Count", "Balance"],
  ["Teak wedge", "55", "2,356.24"],
  ["Steel cleat", "201", "(391.40)"],
  ["Oak bracket", "7", "-8.5"],
];

export const cellTexts = (style = {}) =>
  ROWS.flatMap((row, r) => row.map((cell, c) => text(38 + 100 * c, 76 + 24 * r, cell, style))).join("");

export const gridLines = (draw = line) =>
  [0, 1, 2, 3, 4].map((r) => draw(30, 60 + 24 * r, 330, 60 + 24 * r)).join("") +
  [0, 1, 2, 3].map((c) => draw(30 + 100 * c, 60, 30 + 100 * c, 156)).join("");

export const SENTENCE = "The yard counted its stores during the quiet week.";
export const TABLE_PAGE = text(30, 40, SENTENCE) + cellTexts() + gridLines();

export const tablesOf = (document: Document) =>
  document.tables.map((table) => rowsOf(table).map((row) => row.map((cell) => cell.text)));

export async function marksOf(bytes: Uint8Array, options: ConvertOptions = {}) {
  const { source, pixels, settings } = await openConversion(bytes, options);
  const marks = await withRecognisedText(await source.readPage(1), pixels, settings);
  await pixels.close();
  return marks;
}

/** An engine that reads nothing, and counts how often it was asked. */
export function idleEngine() {
  const engine = {
    calls: 0,
    async recognise() {
      engine.calls++;
      return [];
    },
  };
  return engine;
}
