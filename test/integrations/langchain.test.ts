import { readFileSync } from "node:fs";
import { Document } from "@langchain/core/documents";
import { expect, test } from "vitest";
import { GridwrightLoader } from "../../src/integrations/langchain.ts";

const path = "test/fixtures/cases/xpage-repeated-header.pdf";

test("loads a LangChain document for each chunk", async () => {
  const documents = await new GridwrightLoader(path, { chunkSize: 500 }).load();
  expect(documents.every((document) => document instanceof Document && document.metadata.source === path)).toBe(true);
  const tables = documents.filter(({ metadata }) => metadata.type === "table");
  expect(tables.length).toBeGreaterThan(1);
  expect(tables.filter(({ pageContent }) => !/^\| \W*Item/.test(pageContent))).toEqual([]);
  expect(tables.at(-1)!.metadata.pages).toContain(2);
});

test("takes a Blob and the options of convert", async () => {
  const documents = await new GridwrightLoader(new Blob([readFileSync(path)]), { pages: "2" }).load();
  expect(new Set(documents.flatMap(({ metadata }) => metadata.pages))).toEqual(new Set([2]));
});
