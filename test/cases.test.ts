/** Each fixture is one small PDF with one kind of difficulty, and beside it what must come out. */
import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { convert, parseDocument, toJson, toMarkdown } from "../src/index.ts";
import { type Grid, gridsIn, parsePdfmd, textOf } from "./support/markdown.ts";

interface Expectation {
  about: string;
  tables?: { kind: string | null; rows: Grid }[];
  present?: string[];
  absent?: string[];
  order?: string[];
}

const folder = new URL("fixtures/cases/", import.meta.url);
const names = readdirSync(folder).flatMap((file) => (file.endsWith(".pdf") ? file.slice(0, -4) : []));

/** The form of a minus sign and the space after a currency sign are left open. */
const loose = (text: string) =>
  text
    .normalize()
    .replace(/−/g, "-")
    .replace(/(?<=[$€£]) /g, "");
const looseGrid = (grid: Grid) => grid.map((row) => row.map((text) => text && loose(text)));

test.each(names)("%s", { timeout: 60_000 }, async (name) => {
  const expected: Expectation = JSON.parse(readFileSync(new URL(`${name}.json`, folder), "utf8"));
  const document = await convert(readFileSync(new URL(`${name}.pdf`, folder)));
  const tree = parsePdfmd(toMarkdown(document));
  const text = loose(textOf(tree));
  const { about, tables, present = [], absent = [], order = [] } = expected;

  if (tables) {
    expect(gridsIn(tree).map(looseGrid), about).toEqual(tables.map(({ rows }) => looseGrid(rows)));
    const kinds = document.tables.map(({ kind }, i) => tables[i].kind && kind);
    expect(kinds, about).toEqual(tables.map(({ kind }) => kind));
  }
  expect(
    present.filter((wanted) => !text.includes(loose(wanted))),
    "missing",
  ).toEqual([]);
  expect(
    absent.filter((unwanted) => text.includes(loose(unwanted))),
    "unwanted",
  ).toEqual([]);
  let at = 0;
  for (const wanted of order) {
    at = text.indexOf(loose(wanted), at);
    expect(at, `"${wanted}" is out of order`).not.toBe(-1);
  }
  expect(await parseDocument(toJson(document))).toEqual(document);
});
