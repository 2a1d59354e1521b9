import { deflateSync } from "node:zlib";
import { expect, test } from "vitest";
import { convert } from "../../src/convert.ts";
import type { ConvertOptions } from "../../src/model/options.ts";
import { pdf, stream, text } from "../support/pdf.ts";

const OPTIONS: ConvertOptions = { ocr: "off", assets: "none" };
const TOO_MANY = [expect.stringContaining("too many masks, clips and pictures")];

const stencil = stream(
  deflateSync(new Uint8Array(50 * 400)),
  "/Subtype /Image /Width 400 /Height 400 /ImageMask true /Filter /FlateDecode",
);
const covering = (name: string) => `q 12 0 0 14 100 99 cm /${name} Do Q `;
const letters = (count: number) => `BT /mono 20 Tf 100 100 Td ${"(a) Tj 0 0 Td ".repeat(count)} ET `;

/** What fails on a page with this content. The page after it is read all the same. */
async function failuresOf(content: string, mask = "") {
  const resources = "/XObject << /I 10 0 R >> /ExtGState << /M << /SMask << /G 11 0 R /S /Alpha >> >> >>";
  const objects = { 10: stencil, 11: stream(mask, "/Subtype /Form /BBox [0 0 612 792]") };
  const { coverage, blocks } = await convert(
    pdf([{ content, resources }, text(72, 300, "next")], { objects }),
    OPTIONS,
  );
  expect(blocks.at(-1)).toMatchObject({ page: 2, text: "next" });
  return [...new Set(coverage.flatMap((entry) => (entry.state === "failed" ? entry.message : [])))];
}

test("a page fails whose glyphs each lie under very many pixels of a mask", async () => {
  expect(await failuresOf(letters(100) + covering("I"))).toEqual([]);
  expect(await failuresOf(letters(20_000) + covering("I"))).toEqual(TOO_MANY);
}, 60_000);

test("a page fails that draws a soft mask anew for each of very many glyphs", async () => {
  const masked = (count: number) => failuresOf(`/M gs ${letters(1)}`.repeat(count), "/I Do ".repeat(30));
  expect(await masked(100)).toEqual([]);
  expect(await masked(10_000)).toEqual(expect.arrayContaining(TOO_MANY));
}, 60_000);

test("what is remembered of masks counts against the file's limit", async () => {
  const limits = { decompressedBytes: 1_000_000 };
  const file = (count: number) => {
    const numbers = Array.from({ length: count }, (_, index) => 10 + index);
    const resources = `/XObject << ${numbers.map((number) => `/I${number} ${number} 0 R`).join(" ")} >>`;
    const content = letters(1) + numbers.map((number) => covering(`I${number}`)).join("");
    return pdf({ content, resources }, { objects: Object.fromEntries(numbers.map((number) => [number, stencil])) });
  };
  await expect(convert(file(2), { ...OPTIONS, limits })).resolves.toMatchObject({ pages: [{ number: 1 }] });
  await expect(convert(file(20), { ...OPTIONS, limits })).rejects.toMatchObject({ code: "limit" });
});
