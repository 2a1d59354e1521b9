/** What is promised of the document as a whole, whatever the format. */
import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { convert, type Document, toJson } from "../../src/index.ts";
import { fixture } from "../support/command.ts";
import { image, pdf, text } from "../support/pdf.ts";
import { rows, ruling, SENTENCE, STOCK, STOCK_COLUMNS } from "../tables/support.ts";
import { writtenAs } from "./support.ts";

const lease = readFileSync(new URL("../../examples/lease.pdf", import.meta.url));
const table = (top: number) =>
  ruling(
    [66, 200, 270, 350],
    [-12, 4, 18, 32, 46].map((y) => top + y),
  ) + rows(STOCK_COLUMNS, top, STOCK);

test("the JSON has its published names", async () => {
  const json = JSON.parse(toJson(await convert(lease)));
  const box = Array(4).fill(expect.any(Number));
  expect(json).toMatchObject({ version: 1, pages: [1, 2].map((number) => ({ number, width: 612, height: 792 })) });
  expect(json.tables[1]).toMatchObject({ id: "p1-t2", kind: "lattice", fragments: [{ page: 1, box }] });
  expect(json.visuals).toContainEqual(expect.objectContaining({ class: "signature", page: 2, box }));
  expect(json.coverage).toContainEqual(
    expect.objectContaining({ page: 1, box, state: "suppressed", reason: "running-footer" }),
  );
  expect(json.relations).toContainEqual(expect.objectContaining({ type: "signed-by" }));
  const referred = json.blocks.flatMap(({ ref }) => ref ?? []);
  expect(referred.toSorted()).toEqual([...json.tables, ...json.visuals].map(({ id }) => id).sort());
});

test("tables are listed in reading order, however they were painted", async () => {
  const { tables, blocks } = await convert(pdf(table(400) + text(72, 280, SENTENCE) + table(100)));
  expect(tables.map(({ id, fragments }) => [id, Math.round(fragments[0].box[1])])).toEqual([
    ["p1-t1", 88],
    ["p1-t2", 388],
  ]);
  expect(blocks.map(({ type }) => type)).toEqual(["table", "paragraph", "table"]);
});

test.each([
  ["", [612, 792], [66, 88, 350, 146]],
  ["/CropBox [50 100 550 742]", [500, 642], [16, 38, 300, 96]],
  ["/Rotate 90", [792, 612], [646, 66, 704, 350]],
  ["/Rotate 180", [612, 792], [262, 646, 546, 704]],
])("a box is measured from the top left of the page as displayed: %s", async (entries, size, box) => {
  const { pages, tables } = await convert(pdf({ content: table(100), entries }));
  expect([pages[0].width, pages[0].height]).toEqual(size);
  expect(tables[0].fragments[0].box.map(Math.round)).toEqual(box);
});

test("ids do not change with the page range or the crops", async () => {
  const onSecondPage = ({ tables, visuals }: Document) =>
    [...tables.flatMap(({ fragments }) => fragments), ...visuals].filter(({ page }) => page === 2).map(({ id }) => id);
  const ids = onSecondPage(await convert(lease));
  expect(ids).toHaveLength(4);
  expect(onSecondPage(await convert(lease, { pages: "2", assets: "embed" }))).toEqual(ids);
});

describe("a mark", () => {
  test.each([
    ["signature-stroked-paths", "signature"],
    ["signature-ink-annotation", "signature"],
    ["signature-transparent-png", "signature"],
    ["seal-round-vector", "stamp"],
    ["stamp-received-image", "stamp"],
    ["handwriting-in-form-blanks", "handwriting"],
  ])("in %s has its evidence, its measured ink and its crop", { timeout: 60_000 }, async (name, wanted) => {
    const { visuals } = await convert(fixture(`marks/${name}.pdf`), { assets: "embed" });
    const mark = visuals.find((visual) => visual.class === wanted)!;
    expect(mark.id).toMatch(/^p1-v\d+$/);
    expect(mark.confidence).toBeGreaterThanOrEqual(0.5);
    expect(mark.observations).not.toEqual({});
    expect(mark.ink?.colour).toMatch(/^#[0-9a-f]{6}$/);
    expect(mark.ink?.strokeWidth).toBeGreaterThan(0);
    expect(mark.ink?.density).toBeGreaterThan(0);
    expect(mark.asset).toMatch(/^data:image\/png;base64,/);
  });
});

test.each(["md", "gfm", "html", "chunks"] as const)(
  "%s shows unknown and failed regions at their place",
  async (format) => {
    const pages = [
      text(72, 100, "Opening words."),
      image(0, 0, 612, 792),
      text(72, 100, "Middle words."),
      "BT (lost words) Tx ET",
      text(72, 100, "Closing words."),
    ];
    const written = await writtenAs(format, await convert(pdf(pages), { ocr: "off" }));
    expect(written).toMatch(/Opening words.*unknown.*Middle words.*(failed|could not read).*Closing words/is);
  },
);
