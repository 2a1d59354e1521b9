import * as fc from "fast-check";
import { describe, expect, it } from "vitest";
import { boundsOf, touches } from "../../src/geometry/rect.ts";
import { clustersOf } from "../../src/visuals/clusters.ts";
import { smallerThanPage } from "../../src/visuals/figures/regions.ts";
import { image, line, rect, text } from "../support/pdf.ts";
import { circle, classesOf, convertPage, paragraph, proseOf, SENTENCE, scrawl } from "./support.ts";

const bars =
  [60, 110, 85, 130]
    .map(
      (height, index) =>
        rect(130 + 70 * index, 400 - height, 170 + 70 * index, 400, { fill: 0x3366aa }) +
        text(150 + 70 * index, 412, `Q${index + 1}`, { size: 8, align: "centre" }),
    )
    .join("") +
  [0, 50, 100].map((value) => text(112, 403 - 1.4 * value, String(value), { size: 8, align: "right" })).join("") +
  line(116, 250, 116, 400) +
  line(116, 400, 400, 400);

const grid =
  [300, 320, 370, 420].map((y) => line(72, y, 472, y)).join("") +
  [72, 272, 472].map((x) => line(x, 300, x, 420)).join("");

describe("figures", () => {
  it("parts dirt that chains up round a page, and keeps a smaller blot whole", () => {
    const blot = (left: number, top: number) => ({
      left,
      top,
      right: left + 40,
      bottom: top + 40,
      role: "ink",
      marks: [],
    });
    const partsOf = (...members) => smallerThanPage({ ...boundsOf(members), members }, { width: 612, height: 792 }, 10);
    expect(partsOf(blot(0, 0), blot(570, 0), blot(570, 750))).toHaveLength(3);
    expect(partsOf(blot(0, 0), blot(45, 0))).toHaveLength(1);
  });

  it("leaves the lines of a narrow column over a chart's corner to the text", async () => {
    const rows = [
      "uninterrupted serviceability,",
      "notwithstanding circumstances",
      "of the kind that a keeper meets",
      "in the course of a long year at sea.",
    ];
    const column = rows.map((row, index) => text(130, 256 + 12 * index, row)).join("");
    const document = await convertPage(paragraph(72, 200) + bars + column);
    for (const row of rows) expect(proseOf(document)).toContain(row);
  });

  it("takes a picture behind a page for its background if a table stands on it, and else for an unread scan", async () => {
    const cells = Array.from({ length: 30 }, (_, cell) =>
      text(80 + 150 * (cell % 3), 314 + 20 * Math.floor(cell / 3), `${100 + cell}`),
    );
    const sheet = image(0, 0, 612, 792);
    expect(classesOf(await convertPage(sheet + cells.join("")))).toEqual([]);
    expect(classesOf(await convertPage(sheet + cells[0]))).toEqual(["unknown"]);
  });

  it("holds a chart's labels, but not its caption or the prose", async () => {
    const document = await convertPage(
      paragraph(72, 200) + bars + text(116, 428, "Figure 1. Orders") + paragraph(72, 460),
    );
    expect(document.visuals).toMatchObject([{ id: "p1-v1", class: "figure", text: "100\n50\n0\nQ1 Q2 Q3 Q4" }]);
    expect(proseOf(document)).toContain("Figure 1. Orders");
    expect(proseOf(document)).not.toContain("Q1");
  });

  it.each([
    ["a shaded box", rect(66, 186, 480, 232, { fill: 0xeeeeee })],
    ["a picture", image(66, 186, 480, 232)],
    ["a picture that fills the page", image(0, 0, 612, 792)],
  ])("leaves prose that lies on %s", async (_, backdrop) => {
    const document = await convertPage(backdrop + paragraph(72, 200));
    expect(document.visuals).toEqual([]);
    expect(proseOf(document)).toContain(SENTENCE);
  });

  it("does not let a logo take the rule and the name of a letterhead", async () => {
    const document = await convertPage(
      image(72, 50, 122, 100) + line(72, 102, 540, 102) + text(140, 90, "Harbour Office") + paragraph(72, 200),
      { furniture: "keep" },
    );
    expect(document.visuals).toMatchObject([{ class: "figure", box: [72, 50, 122, 100] }]);
    expect(proseOf(document)).toContain("Harbour Office");
  });

  it("suppresses separators and ornaments as decoration", async () => {
    const document = await convertPage(
      paragraph(72, 200) + line(72, 260, 540, 260) + circle(300, 290, 3, { fill: true }),
    );
    expect(document.visuals).toEqual([]);
    expect(document.coverage.filter(({ state }) => state === "unknown")).toEqual([]);
  });

  it("keeps a scan that was not read as one unknown region", async () => {
    const document = await convertPage(image(0, 0, 612, 400) + image(0, 400, 612, 792));
    expect(document.visuals).toMatchObject([{ class: "unknown", box: [0, 0, 612, 792] }]);
  });

  it("crops an object only when asked", async () => {
    const page = image(72, 300, 272, 400) + paragraph(72, 200);
    expect((await convertPage(page)).visuals[0].asset).toBeUndefined();
    expect((await convertPage(page, { assets: "embed" })).visuals[0].asset).toMatch(/^data:image\/png;base64,./);
  });

  it("puts a signature in its table cell, after the cell's text", async () => {
    const words =
      text(78, 314, "Party") +
      text(278, 314, "Signature") +
      text(78, 345, "Lessor") +
      text(278, 332, "Signed") +
      text(78, 395, "Lessee") +
      text(278, 395, "Absent");
    const document = await convertPage(paragraph(72, 200) + grid + words + scrawl(320, 364));
    expect(classesOf(document)).toEqual(["signature"]);
    const cell = document.tables[0].cells.find(({ row, column }) => row === 1 && column === 1);
    expect(cell.parts).toEqual([
      { type: "paragraph", text: "Signed" },
      { type: "visual", ref: "p1-v1" },
    ]);
    expect(document.relations).toContainEqual({
      type: "inside-cell",
      from: "p1-v1",
      to: "p1-t1",
      cell: { row: 1, column: 1 },
    });
  });
});

it("clusters every rectangle once, and leaves no two clusters within reach", () => {
  const place = fc.integer({ min: 0, max: 300 });
  const side = fc.integer({ min: 0, max: 40 });
  const rects = fc.array(
    fc
      .tuple(place, place, side, side)
      .map(([left, top, width, height]) => ({ left, top, right: left + width, bottom: top + height })),
    { maxLength: 40 },
  );
  fc.assert(
    fc.property(rects, (items) => {
      const clusters = clustersOf(items, 5);
      expect(clusters.flatMap(({ members }) => members)).toHaveLength(items.length);
      expect(clusters.some((a) => clusters.some((b) => a !== b && touches(a, b, 5)))).toBe(false);
    }),
    { seed: 1 },
  );
});
