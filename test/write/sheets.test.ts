import { strFromU8, unzipSync } from "fflate";
import { DomUtils, parseDocument } from "htmlparser2";
import { expect, onTestFinished, test, vi } from "vitest";
import { FORMATS, toCsv, toXlsx } from "../../src/index.ts";
import { documentOf, tableOf } from "../support/documents.ts";

const column = (...texts: string[]) =>
  documentOf([
    tableOf(
      texts.map((text) => ["x", text]),
      { headerRows: 0 },
    ),
  ]);
const fields = (document: any, options = {}) =>
  toCsv(document, options)[0]
    .csv.trimEnd()
    .split("\n")
    .map((line) => line.slice(2));

async function workbook(document: any) {
  const files = unzipSync(await toXlsx(document));
  const find = (file: string, tag: string) =>
    DomUtils.getElementsByTagName(tag, parseDocument(strFromU8(files[`xl/${file}.xml`]), { xmlMode: true }));
  const strings = find("sharedStrings", "si").map((item) => DomUtils.textContent(item));
  const valueIn = (cell: any) =>
    cell.attribs.t === "s" ? strings[Number(DomUtils.textContent(cell))] : Number(DomUtils.textContent(cell));
  return {
    find,
    values: find("worksheets/sheet1", "c")
      .filter((cell) => cell.children.length)
      .map(valueIn),
  };
}

test("CSV has numbers in one convention, with their printed precision", () => {
  expect(fields(column("(1,234)", "1,200.50", "12.5%", "$(5.00)", "CHF 7"))).toEqual([
    "-1234",
    "1200.50",
    "12.5%",
    "-$5.00",
    "CHF 7",
  ]);
  expect(fields(column("1.234,56", "2.000"))).toEqual(["1234.56", "2000"]);
  expect(fields(column("(1,234)", "-5"), { csvValues: "printed" })).toEqual(['"(1,234)"', "-5"]);
});

test("CSV keeps identifiers and makes no formula", () => {
  const texts = ["00417", "4000123412341234567", "-"];
  expect(fields(column(...texts))).toEqual(texts);
  const formulas = ["=SUM(B2)", "+A1", "-2+3", "@x", " =1"];
  expect(fields(column(...formulas))).toEqual(formulas.map((text) => `'${text}`));
});

test("CSV declares UTF-8 when it needs to", () => {
  expect(toCsv(column("é"))[0].csv).toBe("\ufeffx,é\n");
});

test("a sheet has typed numbers and dates, and text that stays text", async () => {
  const texts = ["00417", "4000123412341234567", "=SUM(B2)", "<a> & b"];
  const { values, find } = await workbook(column("(1,234.50)", "7%", "2025-04-03", ...texts));
  expect(values.filter((value) => value !== "x")).toEqual([-1234.5, 0.07, 45750, ...texts]);
  expect(find("worksheets/sheet1", "f")).toEqual([]);
  // Formats 4 and 9 are built in: #,##0.00 and 0%.
  expect(find("styles", "xf").map(({ attribs }) => attribs.numFmtId)).toEqual(expect.arrayContaining(["4", "9"]));
});

test("each table has a sheet, with merged cells and its header frozen", async () => {
  const rows = [
    [{ text: "Unit", rowSpan: 2 }, { text: "Rent", columnSpan: 2 }, null],
    [null, "Net", "Gross"],
    ["A", "1", "2"],
  ];
  const { find } = await workbook(documentOf([tableOf(rows, { headerRows: 2 }), tableOf([["B"]], { id: "p2-t1" })]));
  expect(find("workbook", "sheet").map(({ attribs }) => attribs.name)).toEqual(["p1-t1", "p2-t1"]);
  expect(find("worksheets/sheet1", "mergeCell").map(({ attribs }) => attribs.ref)).toEqual(["A1:A2", "B1:C1"]);
  expect(find("worksheets/sheet1", "pane")[0].attribs).toMatchObject({ ySplit: "2", state: "frozen" });
});

test("a cell that no sheet can hold is refused, not cut", async () => {
  await expect(toXlsx(column("a".repeat(40_000)))).rejects.toMatchObject({ code: "limit" });
});

test("a document with no table gives no file, and a workbook that says so", async () => {
  const document = documentOf(["Prose"]);
  expect([await FORMATS.csv.write(document, { stem: "a" }), await FORMATS.xlsx.write(document, { stem: "a" })]).toEqual(
    [[], []],
  );
  expect((await workbook(document)).values).toEqual(["No table was found in this document."]);
});

test("a workbook has the same bytes whenever it is written", async () => {
  onTestFinished(() => void vi.useRealTimers());
  const writtenAt = (time: string) => {
    vi.setSystemTime(time);
    return toXlsx(column("1", "2"));
  };
  expect(await writtenAt("2031-05-06T07:08:09")).toEqual(await writtenAt("2024-11-12T13:14:16"));
});

test("a doubtful cell is amber, and keeps its value", async () => {
  const fills = async (cell: object) => {
    const { find, values } = await workbook(documentOf([tableOf([["Rent"], [{ text: "900", ...cell }]])]));
    expect(values).toEqual(["Rent", 900]);
    return find("styles", "fgColor").map(({ attribs }) => attribs.rgb);
  };
  expect([await fills({}), await fills({ doubtful: true })]).toEqual([[], ["FFFFE699"]]);
});

test("text that looks like a workbook's own escape is escaped", async () => {
  expect((await workbook(column("lot_x0041_b"))).values).toEqual(["x", "lot_x005F_x0041_b"]);
});

test.each([
  [7, 1],
  [3, 0],
])("a cell with %i of its 7 characters struck out has %i struck fonts", async (end, count) => {
  const cell = { text: "900 950", styles: [{ start: 0, end, strike: true as const }] };
  expect((await workbook(documentOf([tableOf([["Rent"], [cell]])]))).find("styles", "strike")).toHaveLength(count);
});
