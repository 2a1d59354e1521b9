import { expect, test } from "vitest";
import { z } from "zod";
import { jsonSchemas } from "../../scripts/build/schema.ts";
import { edgesOf, FORMATS, parseDecisions, parseDocument, toJson, withAssetFiles } from "../../src/index.ts";
import { documentOf, tableOf, visualOf } from "../support/documents.ts";

const TABLE = [
  [{ text: "Rent", columnSpan: 2, below: "fill" as const }, null],
  ["1.5", "2025-04-03"],
];
const sample = () => documentOf(["Text", tableOf(TABLE), visualOf({ asset: "data:image/png;base64,AQID" })]);

test("saved JSON gives every other format again", async () => {
  const saved = await parseDocument(new TextEncoder().encode(toJson(sample())));
  expect(saved).toEqual(sample());
  for (const { write } of [FORMATS.md, FORMATS.gfm, FORMATS.html, FORMATS.csv, FORMATS.chunks]) {
    expect(await write(saved, { stem: "a" })).toEqual(await write(sample(), { stem: "a" }));
  }
});

test("the published schema accepts a document and refuses another version", () => {
  const schema = z.fromJSONSchema(jsonSchemas()["document.schema.json"] as any);
  expect([sample(), { ...sample(), version: 2 }].map((document) => schema.safeParse(document).success)).toEqual([
    true,
    false,
  ]);
});

test.each<[string, (document: any) => unknown]>([
  ["version", (document) => Object.assign(document, { version: 2 })],
  ["tables.0.cells.0.role", (document) => Object.assign(document.tables[0].cells[0], { role: "x" })],
  ["do not tile", (document) => document.tables[0].cells.pop()],
  ["do not tile", (document) => Object.assign(document.tables[0], { rowCount: 1e9 })],
  ["missing visual", (document) => document.visuals.pop()],
  ["has an id", (document) => Object.assign(document.visuals[0], { id: "../a" })],
  [
    "wrongly nested",
    (document) => Object.assign(document.tables[0].cells[0], { parts: [{ type: "table", ref: "p1-t1" }] }),
  ],
])("a damaged document is refused with its cause: %s", async (cause, damage) => {
  const document = sample();
  damage(document);
  await expect(parseDocument(JSON.stringify(document))).rejects.toMatchObject({
    code: "bad-document",
    message: expect.stringContaining(cause),
  });
});

test("a decisions file is read as editors save it, or refused with the cause", async () => {
  const decisions = { version: 1, sha256: "a".repeat(64), decisions: [{ type: "join", page: 2, box: [1, 2, 3, 4] }] };
  const saved = `\ufeff${JSON.stringify(decisions, null, 2).replaceAll("\n", "\r\n")}`;
  expect([await parseDecisions(saved), await parseDecisions(Buffer.from(saved))]).toEqual([decisions, decisions]);
  await expect(parseDecisions(Buffer.from(saved, "utf16le"))).rejects.toThrow("UTF-8");
  await expect(parseDecisions(saved.replace("join", "merge"))).rejects.toThrow("decisions.0.type");
});

test("a table's edges join each cell to all of its neighbours, with their evidence", () => {
  expect(
    edgesOf(tableOf(TABLE)).map(({ from, direction, to, evidence }) => [from.text, direction, to.text, evidence]),
  ).toEqual([
    ["Rent", "below", "1.5", "fill"],
    ["Rent", "below", "2025-04-03", "fill"],
    ["1.5", "right", "2025-04-03", "rule"],
  ]);
});

test("crops move into files", () => {
  const { document, files } = withAssetFiles(sample(), "a");
  expect(files).toEqual([{ name: "a.assets/p1-v1.png", data: new Uint8Array([1, 2, 3]) }]);
  expect(document.visuals[0].asset).toBe(files[0].name);
});
