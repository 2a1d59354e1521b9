import { expect, test } from "vitest";
import { toChunks } from "../../src/index.ts";
import { documentOf, tableOf, visualOf } from "../support/documents.ts";
import { gridsIn, parseGfm } from "../support/markdown.ts";

const heading = (level: number, text: string) => ({ type: "heading", level, text });
const gridOf = ({ text }: { text: string }) => gridsIn(parseGfm(text))[0];

test("a chunk has its heading path, pages and boxes, and never crosses a heading", () => {
  const cut = { text: "Over the page", continued: [{ page: 2, box: [1, 2, 3, 4] }] };
  const chunks = toChunks(documentOf([heading(1, "Lease"), heading(2, "Rent"), "Monthly", heading(2, "Term"), cut]));
  expect(chunks.map(({ headings, text, pages }) => [headings, text, pages])).toEqual([
    [["Lease", "Rent"], "# Lease\n\n## Rent\n\nMonthly", [1]],
    [["Lease", "Term"], "## Term\n\nOver the page", [1, 2]],
  ]);
  expect(chunks[1].boxes.at(-1)).toEqual({ page: 2, box: [1, 2, 3, 4] });
});

test("long prose is cut between sentences, and nothing is lost", () => {
  const text = Array.from({ length: 40 }, (_, i) => `Sentence number ${i} ends here.`).join(" ");
  const chunks = toChunks(documentOf([text]), { size: 200 });
  expect(chunks.filter((chunk) => chunk.text.length > 200 || !chunk.text.endsWith("."))).toEqual([]);
  expect(chunks.map((chunk) => chunk.text).join(" ")).toBe(text);
  expect(new Set(chunks.map(({ id }) => id)).size).toBe(chunks.length);
});

test("a long table is cut between rows, with its caption and header in every piece", () => {
  const rows = Array.from({ length: 60 }, (_, i) => [`Unit ${i}`, `${900 + i}`]);
  const table = tableOf([["Unit", "Rent"], ...rows], { caption: "c" });
  const chunks = toChunks(documentOf([{ type: "caption", id: "c", text: "Rents" }, table]), { size: 300 });
  expect(chunks).toHaveLength(5);
  expect(chunks.filter(({ text }) => text.length > 300 || !text.startsWith("Rents\n\n| Unit | Rent |"))).toEqual([]);
  expect(chunks.flatMap((chunk) => gridOf(chunk).slice(1))).toEqual(rows);
  const [first, last] = chunks[1].table!.rows;
  expect(chunks[1].boxes).toEqual([{ page: 1, box: [0, first * 10, 200, last * 10 + 10] }]);
});

test("a piece repeats the section and the spanning cell that it starts in", () => {
  const rows = [
    ["Store", "Item"],
    [{ text: "North", role: "section" as const }, ""],
    [{ text: "Loft", rowSpan: 2 }, "Rope"],
    [null, "Oar"],
  ];
  expect(gridOf(toChunks(documentOf([tableOf(rows)]), { size: 10 }).at(-1)!)).toEqual([
    ["Store", "Item"],
    ["North", ""],
    ["Loft", "Oar"],
  ]);
});

test("unknown and failed regions are not left out", () => {
  const [{ text }] = toChunks(
    documentOf([visualOf({ class: "unknown" }), { type: "failed", stage: "content", message: "bad" }]),
  );
  expect(text).toMatch(/Unknown region.*Could not read/s);
});

test.each([0, 1.5, Number.NaN])("the size %s is refused", (size) => {
  expect(() => toChunks(documentOf([]), { size })).toThrow("chunk size");
});

const RENTS = [
  ["Unit", "Rent"],
  ["Loft", "900"],
  ["Yard", "150"],
];

test.each(["31 December 2024", "The rents were as follows:"])("%j above a table is in each of its pieces", (title) => {
  const rows = Array.from({ length: 20 }, (_, i) => [`Unit ${i}`, `${900 + i}`]);
  const chunks = toChunks(documentOf(["Some prose.", title, tableOf([RENTS[0], ...rows])]), { size: 200 });
  expect(chunks.map(({ text }) => text.split("\n")[0])).toEqual(["Some prose.", title, title, title]);
  expect(chunks[1].boxes[0]).toEqual({ page: 1, box: [72, 72, 540, 90] });
});

test.each([
  ["a sentence", { text: "Rents rose in May." }],
  ["a long paragraph", { text: "and so on ".repeat(30).trim() }],
  ["the last line of the page before", { text: "Printed in May", page: 0 }],
])("%s is no title", (_, above) => {
  expect(toChunks(documentOf([above, tableOf(RENTS)])).map(({ type }) => type)).toEqual(["text", "table"]);
});

test("a table's notes stay with it, and are no title of the next", () => {
  const note = { id: "n", text: "Before tax" };
  const tables = [tableOf(RENTS, { notes: ["n"] }), tableOf(RENTS, { id: "p1-t2" })];
  const chunks = toChunks(documentOf([tables[0], note, tables[1], "Other prose."]));
  expect(chunks.map(({ table, text }) => [table?.id, text.includes("Before tax")])).toEqual([
    ["p1-t1", true],
    ["p1-t2", false],
    [undefined, false],
  ]);
});

test("each piece of a table holds as many rows as fit, however their lengths vary", () => {
  const rows = Array.from({ length: 200 }, (_, i) => [`Unit ${i}`, "x".repeat(1 + ((i * i) % 97) * (i % 40 < 20))]);
  const chunks = toChunks(documentOf([tableOf([RENTS[0], ...rows])]), { size: 400 });
  expect(chunks.flatMap((chunk) => gridOf(chunk).slice(1))).toEqual(rows);
  for (const { text, table } of chunks.slice(0, -1)) {
    expect(text.length).toBeLessThanOrEqual(400);
    expect(`${text}\n| ${rows[table!.rows[1]].join(" | ")} |`.length).toBeGreaterThan(400);
  }
});
