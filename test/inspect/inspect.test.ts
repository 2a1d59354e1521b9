import { readFileSync } from "node:fs";
import { DomUtils, parseDocument } from "htmlparser2";
import { expect, test } from "vitest";
import { convert } from "../../src/convert.ts";
import { inspect } from "../../src/inspect/inspect.ts";
import { pdf, rect, text } from "../support/pdf.ts";

const EXAMPLE = readFileSync(new URL("../../examples/lease.pdf", import.meta.url));

const elementsOf = (html: string) => DomUtils.findAll(() => true, parseDocument(html).children);
const shapes = (html: string, layer: string) =>
  elementsOf(html).filter(({ name, attribs }) => name === "a" && attribs.class?.startsWith(`gw-${layer} `));

test("every fragment, cell, object and ledger entry is drawn over its page", async () => {
  const [html, { tables, visuals, coverage }] = [await inspect(EXAMPLE), await convert(EXAMPLE)];
  expect(
    shapes(html, "tables")
      .map(({ attribs }) => `${attribs["data-id"]} ${attribs.class}`)
      .sort(),
  ).toEqual(tables.flatMap(({ kind, fragments }) => fragments.map(({ id }) => `${id} gw-tables gw--${kind}`)).sort());
  expect(shapes(html, "cells")).toHaveLength(
    tables.flatMap(({ cells }) => cells.flatMap(({ places }) => places)).length,
  );
  expect(shapes(html, "objects")).toHaveLength(visuals.length);
  expect(shapes(html, "coverage")).toHaveLength(coverage.length);
  expect(shapes(html, "marks").length).toBeGreaterThan(100);
  expect(html).toContain("Why it is joined");
});

test("the page loads and runs nothing, and each link has its one target", async () => {
  const elements = elementsOf(await inspect(EXAMPLE));
  const valuesOf = (name: string) => elements.flatMap(({ attribs }) => attribs[name] ?? []);
  expect(elements.filter(({ name }) => name === "script" || name === "link")).toEqual([]);
  expect(valuesOf("src").map((src) => src.slice(0, 11))).toEqual(["data:image/", "data:image/"]);
  const ids = valuesOf("id");
  expect(new Set(ids).size).toBe(ids.length);
  expect(valuesOf("href").filter((href) => !ids.includes(href.slice(1)))).toEqual([]);
});

test("hidden text stays out unless it is asked for", async () => {
  const hidden =
    text(72, 200, "Whitened", { colour: 0xffffff }) + text(72, 300, "Redacted") + rect(60, 280, 200, 310, { fill: 0 });
  const input = pdf(text(72, 100, "Visible") + hidden);
  const html = await inspect(input);
  expect(html).toContain("Visible");
  expect(html).not.toMatch(/Whitened|Redacted/);
  expect(await inspect(input, { hiddenText: "keep" })).toContain("Whitened");
});

test("markup in the text or the name stays text", async () => {
  const html = await inspect(pdf(text(72, 100, "</title><i>x</i>")), { name: "</title><i>.pdf" });
  expect(elementsOf(html).filter(({ name }) => name === "i")).toEqual([]);
  expect(DomUtils.textContent(shapes(html, "text")[0])).toContain("</title><i>x</i>");
});

test("a file of too many pages is refused, unless few of them are chosen", async () => {
  const long = pdf(Array(2001).fill(""));
  await expect(inspect(long)).rejects.toThrow("pages limit of 2000");
  expect(await inspect(long, { pages: "2001" })).toContain("<h2>Page 2001</h2>");
});
