/** What is promised of tables, from a PDF to the model. */
import { describe, expect, test } from "vitest";
import { convert, slotsOf, toHtml, toMarkdown } from "../../src/index.ts";
import { pdf, rect, text } from "../support/pdf.ts";
import { across, down, gridOf, rows, ruling, SENTENCE, STOCK, STOCK_COLUMNS, tablesOf } from "../tables/support.ts";

const XS = [66, 200, 270, 350];
const YS = [88, 104, 118, 132, 146];
const stock = rows(STOCK_COLUMNS, 100, STOCK);

/** A page whose pieces of content are the cells of one tagged table. Each cell may have attributes. */
async function taggedTables(cells: (string | [content: string, attributes: string])[][]) {
  const objects: Record<number, string> = {};
  let content = "";
  const parents: string[] = [];
  const rowIds = cells.map((row, r) => {
    const kids = row.map((cell) => {
      const [paint, attributes] = typeof cell === "string" ? [cell, ""] : cell;
      const mcid = parents.length;
      content += `/TD << /MCID ${mcid} >> BDC ${paint} EMC\n`;
      objects[100 + mcid] = `<< /S /TD /P ${20 + r} 0 R /Pg 1000 0 R /K ${mcid} /A << /O /Table ${attributes} >> >>`;
      parents.push(`${100 + mcid} 0 R`);
      return parents.at(-1);
    });
    objects[20 + r] = `<< /S /TR /P 11 0 R /K [${kids.join(" ")}] >>`;
    return `${20 + r} 0 R`;
  });
  objects[10] = `<< /Type /StructTreeRoot /K 11 0 R /ParentTree << /Nums [0 [${parents.join(" ")}]] >> >>`;
  objects[11] = `<< /S /Table /P 10 0 R /K [${rowIds.join(" ")}] >>`;
  const bytes = pdf({ content, entries: "/StructParents 0" }, { objects, catalog: "/StructTreeRoot 10 0 R" });
  return (await convert(bytes)).tables;
}

const stockCell = (row: number, column: number, words = STOCK[row][column]) =>
  rows([STOCK_COLUMNS[column]], 100 + 14 * row, [[words]]);
const stockCells = () => STOCK.map((row, r) => row.map((_, c): string | [string, string] => stockCell(r, c)));

describe("tags", () => {
  test("that call a paragraph a table are not believed", async () => {
    expect(await taggedTables([100, 112, 124].map((y) => [text(72, y, SENTENCE)]))).toEqual([]);
  });

  test("that put cells in the wrong rows do not move them", async () => {
    const cells = stockCells().flat();
    const tables = await taggedTables([cells.slice(0, 5), cells.slice(5, 7), cells.slice(7)]);
    expect(tables.map(gridOf)).toEqual([STOCK]);
  });

  test("give no span over a cell that has text of its own", async () => {
    const cells = stockCells();
    cells[1][0] = [stockCell(1, 0), "/ColSpan 2"];
    expect((await taggedTables(cells)).map(gridOf)).toEqual([STOCK]);
  });
});

describe("the kind of a table", () => {
  const clips = XS.slice(1).flatMap((x, c) =>
    YS.slice(1).map((y, r) => `q ${XS[c]} ${792 - y} ${x - XS[c]} ${y - YS[r]} re W n Q\n`),
  );
  test.each([
    ["a drawn grid", ruling(XS, YS), "lattice", "trbl"],
    ["rules across only", across(66, 350, YS), "stream", "tb"],
    ["no rules", "", "stream", ""],
    ["a grid of clip paths", clips.join(""), "stream", ""],
    ["a grid of white lines", ruling(XS, YS).replaceAll("0 0 0 RG", "1 1 1 RG"), "stream", ""],
  ])("with %s", async (_, paint, kind, borders) => {
    const tables = await tablesOf(paint + stock);
    expect(tables.map(gridOf)).toEqual([STOCK]);
    expect([tables[0].kind, slotsOf(tables[0])[2][1].borders]).toEqual([kind, borders]);
  });

  test("is apart from its purpose", async () => {
    const facts = [
      ["Supply voltage", "230 V"],
      ["Housing", "Cast iron"],
      ["Weight", "1.8 kg"],
      ["Protection", "IP44"],
    ];
    const labelled =
      rows(
        [72],
        100,
        facts.map(([label]) => [label]),
        { font: "bold" },
      ) +
      rows(
        [210],
        100,
        facts.map(([, value]) => [value]),
      );
    for (const [paint, kind] of [
      ["", "stream"],
      [across(66, 350, YS) + down(88, 146, [66, 200, 350]), "lattice"],
    ]) {
      expect(await tablesOf(paint + labelled)).toMatchObject([{ kind, purpose: "key-value", headerRows: 0 }]);
    }
    expect(await tablesOf(stock)).toMatchObject([{ purpose: "data", headerRows: 1 }]);
  });
});

test("an empty cell is a cell, with its box and the evidence of its edges", async () => {
  const [table] = await tablesOf(
    ruling(XS, YS) + rows(STOCK_COLUMNS, 100, STOCK.with(2, ["Steel bracket", "", "4,410"])),
  );
  expect(table.cells).toHaveLength(12);
  const cell = slotsOf(table)[2][1];
  expect(cell).toMatchObject({ text: "", rowSpan: 1, columnSpan: 1, right: "rule", below: "rule" });
  expect(cell.places[0].box.map(Math.round)).toEqual([200, 118, 270, 132]);
});

test("a typed value stands beside the printed text", async () => {
  const printed = [
    ["Item", "Paid", "Share", "Due"],
    ["Oak pulley", "$1,204.50", "12.5%", "2024-03-01"],
    ["Steel bracket", "($37.00)", "80.0%", "2024-04-15"],
    ["Brass cleat", "$560.25", "7.5%", "2024-05-31"],
  ];
  const [table] = await tablesOf(rows([72, -240, -320, 360], 100, printed));
  expect(gridOf(table)).toEqual(printed);
  expect(slotsOf(table)[2].map(({ value }) => value)).toMatchObject([
    undefined,
    { type: "currency", number: -37 },
    { type: "percentage", number: 80 },
    { type: "date", date: "2024-04-15" },
  ]);
});

test("a plain table is a pipe table, and a shaded one is HTML in a directive", async () => {
  const markdownOf = async (paint: string) => toMarkdown(await convert(pdf(paint + ruling(XS, YS) + stock)));
  expect(await markdownOf("")).toContain("<!-- table p1-t1 lattice -->\n| Item | 2023 | 2024 |");
  const shaded = await markdownOf(rect(200, 118, 270, 132, { fill: 0xffe080 }));
  expect(shaded).toContain(":::table{#p1-t1 kind=lattice pages=1}");
  expect(shaded).toContain('<td data-shading="#ffe080">37</td>');
});

test("the HTML page styles each kind of table, and needs no other file", async () => {
  const html = toHtml(await convert(pdf(ruling(XS, YS) + stock)));
  expect(html).toMatch(/\.pdf-table--lattice [^{]*\{ border: 1px solid #ccc; padding: 4px 8px; \}/);
  expect(html).toMatch(/\.pdf-table--borderless [^{]*\{ border: none; padding: 4px 12px 4px 0; \}/);
  expect(html).not.toMatch(/<link|<script|\ssrc=|url\(/);
});
