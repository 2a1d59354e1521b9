import { expect, test } from "vitest";
import { convert } from "../../src/index.ts";
import { pdf, text } from "../support/pdf.ts";

const PAGES = pdf(["One", "Two", "Three", "Four"].map((word) => text(72, 300, `${word} boats lay on the slip.`)));

test.each([
  ["2", [2]],
  ["3-, 1", [1, 3, 4]],
  ["2-3,3-90", [2, 3, 4]],
])("pages %s", async (pages, numbers) => {
  const [whole, part] = [await convert(PAGES), await convert(PAGES, { pages })];
  expect(part.blocks).toEqual(whole.blocks.filter(({ page }) => numbers.includes(page)));
  expect(part.pages.map(({ number }) => number)).toEqual(numbers);
});

test.each([
  { pages: "0" },
  { pages: "3-2" },
  { pages: "x" },
  { pages: "9" },
  { ocr: "on" },
  { limits: { pages: -1 } },
  { limits: { size: 1 } },
])("%j is a bad option", (options) =>
  expect(convert(PAGES, options as object)).rejects.toMatchObject({ code: "bad-option" }),
);

test("an abort from a timer stops the conversion before its end", async () => {
  const controller = new AbortController();
  const done: number[] = [];
  const onProgress = ({ pagesDone }) => {
    done.push(pagesDone);
    setTimeout(() => controller.abort());
  };
  await expect(convert(PAGES, { signal: controller.signal, onProgress })).rejects.toMatchObject({ name: "AbortError" });
  expect(done).toEqual([1]);
});

test("time past the limit is refused by name", () =>
  expect(convert(PAGES, { limits: { seconds: 1e-9 } })).rejects.toThrow(/seconds limit/));

test("a fault in one page's recognition fails that page alone", async () => {
  let calls = 0;
  const recognise = async () => {
    if (!calls++) throw new Error("engine stopped");
    return [];
  };
  const { blocks, coverage } = await convert(PAGES, { pages: "1-2", ocr: "force", ocrEngine: { recognise } });
  expect(blocks[0]).toMatchObject({ type: "failed", page: 1, message: "engine stopped" });
  expect(coverage.filter(({ state }) => state === "failed").map(({ page }) => page)).toEqual([1]);
});
