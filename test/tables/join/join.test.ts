import { createHash } from "node:crypto";
import { describe, expect, test } from "vitest";
import {
  type ConvertOptions,
  convert,
  type Document,
  parseDocument,
  rowsOf,
  toCsv,
  toJson,
  toMarkdown,
} from "../../../src/index.ts";
import { pdf, text } from "../../support/pdf.ts";
import { type Drawing, drawTable, HEADER, register } from "../../support/registers.ts";

const headed = (rows: string[][], drawing: Drawing = {}) => drawTable(rows, { header: HEADER, ...drawing });
const FULL = register(0, 35);
const REST = register(35, 6);
const WHOLE = [HEADER, ...FULL, ...REST];
const sum = (rows: string[][], column: number) => rows.reduce((total, row) => total + Number(row[column]), 0);
const endingIn = (label: string) => [
  ...FULL.slice(1),
  [label, "", `${sum(FULL.slice(1), 2)}`, sum(FULL.slice(1), 3).toFixed(2)],
];
const numbered = (rows: string[][]) => rows.map((row, i) => row.with(3, `${i + 1}`));
const title = (content: string, size = 10) => text(72, 96, content, { font: "bold", size });

/** Every document must also keep its invariants and its count of marks. */
async function read(pages: string[], options: ConvertOptions = {}) {
  const document = await convert(pdf(pages), options);
  await parseDocument(toJson(document));
  for (const { number, marks } of document.pages) {
    expect(document.coverage.reduce((total, entry) => total + (entry.page === number ? entry.marks : 0), 0)).toBe(
      marks,
    );
  }
  return document;
}

const grids = ({ tables }: Document) => tables.map((table) => rowsOf(table).map((row) => row.map((cell) => cell.text)));
const doubts = ({ relations }: Document) => relations.filter(({ type }) => type === "possible-continuation");

describe("joins", () => {
  test("a repeated header is an occurrence, and each row keeps its page", async () => {
    const document = await read([headed(FULL), headed(REST)]);
    expect(grids(document)).toEqual([WHOLE]);
    const [{ fragments, cells }] = document.tables;
    expect(fragments[1]).toMatchObject({
      page: 2,
      firstRow: 36,
      rowCount: 6,
      repeatedHeader: { page: 2 },
      joinedBy: { repeatedHeaderRows: 1 },
    });
    expect(cells.filter(({ row, column }) => !column && (row === 35 || row === 36))).toMatchObject([
      { places: [{ page: 1 }], below: "page-break" },
      { places: [{ page: 2 }] },
    ]);
    expect(document.coverage.filter(({ page }) => page === 2)).toMatchObject([
      { state: "suppressed", reason: "repeated-header", marks: HEADER.join("").length },
      { state: "represented", owner: "p1-t1" },
    ]);
  });

  test.each([true, false])("with no header, the first row stays data (ruled: %s)", async (ruled) => {
    const document = await read([headed(FULL, { ruled }), drawTable(REST, { ruled })]);
    expect(grids(document)).toEqual([WHOLE]);
    expect(document.tables[0].cells.filter(({ role }) => role === "column-header")).toHaveLength(4);
  });

  test("across mirrored margins", async () => {
    expect(grids(await read([headed(FULL), drawTable(REST, { edges: [36, 194, 304, 404, 504] })]))).toEqual([WHOLE]);
  });

  test("a last row alone", async () => {
    expect(grids(await read([headed(FULL), drawTable(REST.slice(0, 1))]))).toEqual([WHOLE.slice(0, 37)]);
  });

  test.each([1, 2, 3])("with column %i empty on one page", async (empty) => {
    const rest = register(35, 12).map((row) => row.with(empty, ""));
    expect(grids(await read([headed(FULL, { ruled: false }), drawTable(rest, { ruled: false })]))).toEqual([
      [HEADER, ...FULL, ...rest],
    ]);
  });

  test.each([
    [1, 40, 0],
    [1, 72, -36],
    [2, 72, 0],
  ])("%i last rows with no rules, at %i and moved by %i", async (count, top, shift) => {
    const tail = drawTable(REST.slice(0, count), {
      ruled: false,
      top,
      edges: [72, 230, 340, 440, 540].map((x) => x + shift),
    });
    const document = await read([headed(FULL, { ruled: false }), tail + text(72, 200, "The two counts agreed.")]);
    expect(grids(document)).toEqual([WHOLE.slice(0, 36 + count)]);
    expect(document.blocks).toMatchObject([{ type: "table" }, { text: "The two counts agreed." }]);
  });

  test("a header alone at the foot of a page", async () => {
    const document = await read([headed([], { top: 690 }), drawTable(REST)]);
    expect([grids(document), document.tables[0].headerRows]).toEqual([[[HEADER, ...REST]], 1]);
  });

  test("where one page lacks a rule, its cells span", async () => {
    const rest = REST.map((row) => row.toSpliced(1, 1));
    const [table] = (await read([headed(FULL), drawTable(rest, { edges: [72, 340, 440, 540] })])).tables;
    expect(rowsOf(table)[36].map(({ text, column, columnSpan }) => [text, column, columnSpan])).toEqual([
      [rest[0][0], 0, 2],
      [rest[0][1], 2, 1],
      [rest[0][2], 3, 1],
    ]);
  });

  test("pages that all end early at the same height", async () => {
    const pages = [headed(register(0, 19)), headed(register(19, 19)), headed(register(38, 3))];
    expect(grids(await read(pages))).toEqual([[HEADER, ...register(0, 41)]]);
  });

  test("into the next column of the page", async () => {
    const edges = [40, 120, 180, 240, 290];
    const page = headed(FULL, { edges }) + headed(REST, { edges: edges.map((x) => x + 280) });
    expect(grids(await read([page]))).toEqual([WHOLE]);
  });

  test("past a continued caption, which goes to the ledger", async () => {
    const pages = [
      title("Table 1. Stock") + headed(FULL.slice(0, 33), { top: 108 }),
      title("Table 1 (continued)") + headed(register(33, 8), { top: 108 }),
    ];
    const document = await read(pages);
    expect(grids(document)).toEqual([WHOLE]);
    expect(toMarkdown(document)).not.toContain("continued");
  });

  test("past a footnote and page numbers", async () => {
    const foot = (page: number) => text(300, 765, `Page ${page} of 2`, { size: 8 });
    expect(
      grids(
        await read([headed(FULL) + text(72, 734, "* Counted twice.", { size: 7 }) + foot(1), headed(REST) + foot(2)]),
      ),
    ).toEqual([WHOLE]);
  });

  test.each(["Subtotal", "Total carried forward"])("past a row that says %s", async (label) => {
    expect(grids(await read([headed(endingIn(label)), headed(REST)]))).toEqual([[HEADER, ...endingIn(label), ...REST]]);
  });

  test("a row cut by the break is made whole", async () => {
    const cut = ["Brass hinge for the", "KT-9", "5", "7.50"];
    const document = await read([
      headed([...FULL.slice(1), cut], { open: true }),
      headed([["locker lid", "", "", ""], ...REST]),
    ]);
    expect(grids(document)).toEqual([
      [HEADER, ...FULL.slice(1), cut.with(0, "Brass hinge for the locker lid"), ...REST],
    ]);
    expect(rowsOf(document.tables[0])[35][0].places.map(({ page }) => page)).toEqual([1, 2]);
  });

  test("the rest of a cut cell is found above a table with no rules", async () => {
    const rest = text(76, 64, "for the locker lid", { size: 9 });
    const document = await read([headed(FULL, { ruled: false }), rest + drawTable(REST, { ruled: false })]);
    expect(grids(document)).toEqual([WHOLE.with(35, WHOLE[35].with(0, `${WHOLE[35][0]} for the locker lid`))]);
    expect(document.blocks).toHaveLength(1);
  });

  test.each([[["Second store", "", "", ""]], [["", "KT-9", "5", "7.50"]]])(
    "the sparse row %j is not the rest of another",
    async (sparse) => {
      expect((await read([headed(FULL), headed([sparse, ...REST])])).tables.map(({ rowCount }) => rowCount)).toEqual([
        WHOLE.length + 1,
      ]);
    },
  );
});

describe("stays apart", () => {
  test.each([
    ["closingTotal", [headed(endingIn("Total")), headed(REST)]],
    ["caption", [headed(FULL.slice(1)) + text(72, 718, "Table 1. Stock in the south shed."), headed(REST)]],
    [
      "newHeading",
      [
        headed(FULL),
        title("The north shed", 16) +
          headed(REST, { top: 108 }) +
          text(72, 300, "Every shelf of the north shed was counted twice, and the two counts agreed."),
      ],
    ],
    ["otherColumns", [headed(FULL), drawTable(REST, { edges: [72, 160, 400, 470, 540] })]],
    ["otherHeader", [headed(FULL), headed(REST, { header: ["Item", "Code", "Ordered", "Cost"] })]],
  ])("for %s alone", async (blocker, pages) => {
    const document = await read(pages);
    expect(document.tables).toHaveLength(2);
    expect(document.tables[1].fragments[0].keptApartBy).toHaveProperty(blocker);
    expect(doubts(document)).toEqual([]);
  });

  test.each([
    ["notAtPageEdge", [headed(FULL.slice(0, 12)), headed(REST)]],
    ["possibleTotal", [headed(endingIn("Total fittings")), headed(REST)]],
    [
      "textAfterTable",
      [
        headed(FULL.slice(3)) + text(72, 700, "The count of the other shed was made a week later by the same crew."),
        headed(REST),
      ],
    ],
    ["numberingRestarts", [headed(numbered(FULL)), headed(numbered(REST))]],
    ["sameRowLabels", [headed(FULL), headed(register(80, 6))]],
  ])("as a possible continuation for %s", async (doubt, pages) => {
    expect(doubts(await read(pages))).toMatchObject([{ from: "p2-t1", to: "p1-t1", observations: { [doubt]: 1 } }]);
  });

  test("from a line that lines up but holds other things, or follows a table that has ended", async () => {
    const words = drawTable([["Signed", "Dated", "Witness", "Clerk"]], { ruled: false });
    const row = drawTable(REST.slice(0, 1), { ruled: false });
    for (const [rows, line] of [
      [FULL, words],
      [FULL.slice(0, 9), row],
    ] as const) {
      expect(grids(await read([headed(rows, { ruled: false }), line]))).toEqual([[HEADER, ...rows]]);
    }
  });

  test("side by side in the middle of a page", async () => {
    const edges = [40, 120, 180, 240, 290];
    expect(
      (await read([headed(FULL.slice(0, 6), { edges }) + headed(REST, { edges: edges.map((x) => x + 280) })])).tables,
    ).toHaveLength(2);
  });

  test("when a page between is left out, or joining is off", async () => {
    const pages = [headed(FULL), headed(register(100, 35)), headed(REST)];
    expect((await read(pages, { pages: "1,3" })).tables.map(({ id }) => id)).toEqual(["p1-t1", "p3-t1"]);
    expect((await read(pages, { join: false })).tables.map(({ id }) => id)).toEqual(["p1-t1", "p2-t1", "p3-t1"]);
  });
});

describe("a decision", () => {
  const decided = (
    pages: string[],
    type: "join" | "split",
    box: [number, number, number, number] = [70, 70, 540, 200],
  ) => {
    const sha256 = createHash("sha256").update(pdf(pages)).digest("hex");
    return read(pages, { decisions: { version: 1, sha256, decisions: [{ type, page: 2, box }] } });
  };

  test("joins what was blocked", async () => {
    const document = await decided([headed(endingIn("Total")), headed(REST)], "join");
    expect(grids(document)).toEqual([[HEADER, ...endingIn("Total"), ...REST]]);
    expect(document.tables[0].fragments[1].joinedBy).toHaveProperty("decision");
  });

  test("splits what was joined, and leaves no doubt", async () => {
    const document = await decided([headed(FULL), headed(REST)], "split");
    expect([document.tables.length, doubts(document)]).toEqual([2, []]);
  });

  test("that points at no table is refused", async () => {
    await expect(decided([headed(FULL), headed(REST)], "split", [70, 500, 540, 600])).rejects.toThrow(
      "no table to split",
    );
  });
});

test("the CSV of a long register equals its source", { timeout: 60_000 }, async () => {
  const pages = Array.from({ length: 100 }, (_, page) => register(page * 35, 35));
  const document = await convert(pdf(pages.map((rows) => headed(rows))));
  expect(toCsv(document)).toEqual([{ id: "p1-t1", csv: `${[HEADER, ...pages.flat()].join("\n")}\n` }]);
});
