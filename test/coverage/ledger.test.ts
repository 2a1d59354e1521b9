import { readFileSync } from "node:fs";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { inkOfDocument } from "../../bench/ink-count.ts";
import { convert } from "../../src/convert.ts";
import { accountFor } from "../../src/coverage/ledger.ts";
import { sumOf } from "../../src/geometry/series.ts";
import { seen } from "../page/support.ts";
import { image, line, pdf, rect, text } from "../support/pdf.ts";

// Few places and colours, so that marks often touch, repeat and cover each other.
const place = fc.oneof(
  fc.integer({ min: 0, max: 8 }).map((step) => 72 + 12 * step),
  fc.integer({ min: -50, max: 700 }),
);
const extent = fc.constantFrom(0.5, 2, 4, 9, 12, 60, 700);
const colour = fc.constantFrom(0, 0, 0xffffff, 0xdddddd);
const words = fc.constantFrom("net sales", " ", "1,250 ", "Rent.......", "+---+", "|", "´", "e", "x", "______", "2");
const style = fc.record({
  size: fc.constantFrom(0.5, 6, 10, 10, 40),
  angle: fc.constantFrom(0, 0, 0, 90, 270, 30),
  renderMode: fc.constantFrom(0, 0, 0, 3),
  colour,
});
const content = fc
  .array(
    fc.oneof(
      { weight: 3, arbitrary: fc.tuple(place, place, words, style).map((args) => text(...args)) },
      fc.tuple(place, place, extent, extent, colour).map(([x, y, w, h, fill]) => rect(x, y, x + w, y + h, { fill })),
      fc.tuple(place, place, extent, extent).map(([x, y, w, h]) => rect(x, y, x + w, y + h)),
      fc.tuple(place, place, place, place).map((ends) => line(...ends)),
      fc.tuple(place, place, extent, extent).map(([x, y, w, h]) => image(x, y, x + w, y + h)),
    ),
    { maxLength: 40 },
  )
  .map((parts) => parts.join(""));

test("every mark is on the page or suppressed, and no glyph is in two places", async () => {
  const property = fc.asyncProperty(content, async (painted) => {
    const { marks, page, claims } = await seen(painted);
    const words = [...page.phrases, ...page.overlays].flatMap((phrase) => phrase.words);
    const pieces = [
      ...words,
      ...page.rules,
      ...page.fills,
      ...page.drawings,
      ...claims.flatMap((claim) => claim.pieces),
    ];
    const ids: number[] = [];
    for (const entry of pieces.flatMap((piece) => piece.marks)) {
      if (entry >= 0) ids.push(entry);
      for (let more = entry; more < 0; more++) ids.push(ids[ids.length - 1] + 1);
    }
    expect(new Set(ids).size).toBe(marks.markCount);
    const graphics = new Set(marks.graphics.map((graphic) => graphic.id));
    const glyphs = ids.filter((id) => !graphics.has(id));
    expect(glyphs).toHaveLength(new Set(glyphs).size);
  });
  await fc.assert(property, { seed: 7, numRuns: 500 });
});

test("every mark has exactly one state, and whatever owns it is in the document", async () => {
  const property = fc.asyncProperty(content, async (painted) => {
    const { pages, coverage, blocks, tables, visuals } = await convert(pdf(painted), { ocr: "off" });
    expect(sumOf(coverage, (entry) => entry.marks)).toBe(pages[0].marks);
    const ids = new Set([...blocks, ...tables.flatMap((table) => table.fragments), ...visuals].map(({ id }) => id));
    expect(coverage.filter(({ state, owner }) => state !== "suppressed" && !ids.has(owner!))).toEqual([]);
  });
  await fc.assert(property, { seed: 11, numRuns: 200 });
});

test("the first claim on a mark holds, the unclaimed are unknown, and a failure is an entry", async () => {
  const { marks, page } = await seen(text(72, 100, "kept") + text(72, 300, "lost"));
  const pieces = page.phrases[0].words;
  const failures = [{ left: 0, top: 500, right: 612, bottom: 792, stage: "content", message: "cut short" }];
  const entries = accountFor({ ...marks, failures }, page, [
    { state: "represented", owner: "p1-b1", pieces },
    { state: "suppressed", reason: "watermark", pieces },
  ]);
  expect(entries).toMatchObject([
    { state: "represented", marks: 4 },
    { state: "suppressed", marks: 0 },
    { state: "unknown", marks: 4 },
    { state: "failed", box: [0, 500, 612, 792], message: "cut short" },
  ]);
});

test("the ink that PDFium renders lies in the ledger's boxes, and a missing entry is noticed", async () => {
  const bytes = new Uint8Array(readFileSync("examples/lease.pdf"));
  const document = await convert(bytes, { ocr: "off" });
  for (const { accounted, total } of await inkOfDocument(bytes, document))
    expect(accounted / total).toBeGreaterThan(0.995);
  const [first] = await inkOfDocument(bytes, {
    ...document,
    coverage: document.coverage.filter((entry) => entry.marks < 100),
  });
  expect(first.accounted / first.total).toBeLessThan(0.9);
});
