import { expect, test } from "vitest";
import { findingsOf } from "../../src/inspect/findings.ts";
import { evidenceHtml } from "../../src/inspect/overlay.ts";
import { analysePage, type PageResult } from "../../src/pipeline/analyse-page.ts";
import { assemble } from "../../src/pipeline/assemble.ts";
import { openConversion } from "../../src/pipeline/open.ts";
import { pdf } from "../support/pdf.ts";
import { drawTable, HEADER, register } from "../support/registers.ts";

const TABLE = drawTable(register(0, 4), { header: HEADER });

async function findings(change: (result: PageResult) => unknown, entries = "") {
  const conversion = await openConversion(pdf({ content: TABLE, entries }), {});
  const result = await analysePage(conversion, 1);
  change(result);
  const document = assemble(conversion, [result]);
  return findingsOf(document, [result]).onPage(1);
}

test("a rejected candidate has its reason and its observations", async () => {
  const all = await findings(({ rejectedTables }) =>
    rejectedTables.unshift({ page: 1, box: [72, 400, 300, 500], reason: "prose", observations: { longLines: 0.876 } }),
  );
  expect(evidenceHtml(all.find(({ layer }) => layer === "rejected")!)).toMatch(/Reason.*prose.*longLines.*0\.88/);
});

test("a table is doubtful only on a low confidence, a doubtful edge or a doubtful cell", async () => {
  const doubtful = async (change: (table: any) => unknown) => {
    const [{ subject }] = await findings(({ tables }) => change(tables[0].table));
    return subject?.type === "table" && subject.doubtful;
  };
  expect(await doubtful(() => {})).toBe(false);
  expect(await doubtful((table) => (table.confidence = 0.3))).toBe(true);
  expect(await doubtful((table) => (table.doubtfulEdges = [1]))).toBe(true);
  expect(await doubtful((table) => (table.cells[5].doubtful = true))).toBe(true);
});

test.each([
  [0, 0, [230, 340, 440]],
  [90, 1, [230, 340, 440]],
  [180, 0, [172, 272, 382]],
  [270, 1, [172, 272, 382]],
])("on a page turned by %i degrees, the column edges lie on axis %i at %j", async (degrees, axis, edges) => {
  const [{ subject }] = await findings(() => {}, `/Rotate ${degrees}`);
  expect(subject).toMatchObject({ columns: { axis, edges: edges.map((edge) => expect.closeTo(edge, 0)) } });
});

test("the ledger entry of a later fragment leads to its table", async () => {
  const pages = [register(0, 35), register(35, 4)].map((rows) => drawTable(rows, { header: HEADER }));
  const conversion = await openConversion(pdf(pages), {});
  const results = [await analysePage(conversion, 1), await analysePage(conversion, 2)];
  const second = findingsOf(assemble(conversion, results), results).onPage(2);
  expect(second.find(({ variant }) => variant === "represented")?.holder).toEqual({ id: "p1-t1", page: 1 });
});
