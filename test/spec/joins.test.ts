/** Each part of a fragment's fingerprint is measured, and can keep two fragments apart by itself. */
import { expect, test } from "vitest";
import { convert } from "../../src/index.ts";
import { pdf, rect, text } from "../support/pdf.ts";
import { drawTable, HEADER, register } from "../support/registers.ts";

const FULL = register(0, 35);
const REST = register(35, 6);
const scaled = (factor: number) => [72, 230, 340, 440, 540].map((x) => 72 + (x - 72) * factor);

/** What becomes of the second page's table after a first page that is full. */
async function sequel(page: string, first = drawTable(FULL, { header: HEADER })) {
  const { tables, relations } = await convert(pdf([first, page]));
  const { joinedBy, keptApartBy } = tables.flatMap(({ fragments }) => fragments)[1];
  const isDoubted = relations.some(({ type }) => type === "possible-continuation");
  return { verdict: joinedBy ? "joined" : isDoubted ? "doubted" : "apart", ...joinedBy, ...keptApartBy };
}

test("a fragment that is alike in every part is joined", async () => {
  const alike = { edgeDrift: 0, columnCountChange: 0, typeAgreement: 1, widthRatio: 1 };
  expect(await sequel(drawTable(REST))).toMatchObject({ verdict: "joined", ...alike, repeatedHeaderRows: 0 });
  expect(await sequel(drawTable(REST, { header: HEADER }))).toMatchObject({ verdict: "joined", repeatedHeaderRows: 1 });
});

test("column edges are compared as shares of the width", async () => {
  const narrower = drawTable(REST, { edges: scaled(0.97) });
  expect(await sequel(narrower)).toMatchObject({ verdict: "joined", edgeDrift: 0, widthRatio: 0.97 });
});

test.each([
  [
    "column edges",
    drawTable(REST, { edges: [72, 180, 340, 440, 540] }),
    { verdict: "apart", edgeDrift: 0.11, widthRatio: 1 },
  ],
  ["width", drawTable(REST, { edges: scaled(0.7) }), { verdict: "apart", edgeDrift: 0, widthRatio: 0.7 }],
  [
    "column count",
    drawTable(
      REST.map((row) => [row[0], row[3]]),
      { edges: [72, 440, 540] },
    ),
    { verdict: "apart", edgeDrift: 0, columnCountChange: -2 },
  ],
  [
    "value types",
    drawTable(REST.map(([item, code, quantity, value]) => [quantity, value, item, code])),
    { verdict: "apart", edgeDrift: 0, typeAgreement: 0, otherTypes: 1 },
  ],
  ["header text", drawTable(REST, { header: HEADER.with(3, "Cost") }), { verdict: "apart", otherHeader: 1 }],
  ["rule style", drawTable(REST, { ruled: false }), { verdict: "doubted", styleDiffers: 1 }],
  [
    "fill style",
    [0, 2, 4].map((row) => rect(72, 72 + row * 18, 540, 90 + row * 18, { fill: 0xeeeeee })).join("") + drawTable(REST),
    { verdict: "doubted", styleDiffers: 1 },
  ],
  [
    "caption",
    text(72, 66, "Table 2. Stock in the north shed.") + drawTable(REST, { top: 76 }),
    { verdict: "apart", caption: 1 },
  ],
  ["place on the page", drawTable(REST, { top: 400 }), { verdict: "doubted", notAtPageEdge: 1 }],
])("a fragment that differs in its %s is not joined", async (_, page, expected) => {
  expect(await sequel(page)).toMatchObject(expected);
});

test("where every column is text, the style of a row alone tells a header", async () => {
  const inWords = (rows: string[][]) => rows.map(([item, code], i) => [item, code, ["Loft", "Yard"][i % 2], "Counted"]);
  const first = drawTable(inWords(FULL), { header: ["Item", "Code", "Store", "State"] });
  const top = ["Tool", "Mark", "Shelf", "Finish"];
  expect(await sequel(drawTable([top, ...inWords(REST)]), first)).toMatchObject({ verdict: "joined" });
  expect(await sequel(drawTable(inWords(REST), { header: top }), first)).toMatchObject({
    verdict: "apart",
    otherHeader: 1,
  });
});
