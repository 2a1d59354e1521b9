import { expect, test } from "vitest";
import { printSample } from "../../scripts/generate-tables/print.ts";
import { sampleOf } from "../../scripts/generate-tables/samples.ts";
import { convert } from "../../src/convert.ts";
import { launchChromium } from "../support/chromium.ts";

test("a sample depends only on its seed and number", () => {
  expect(sampleOf(3, 12)).toEqual(sampleOf(3, 12));
  expect(sampleOf(3, 12).html).not.toBe(sampleOf(4, 12).html);
});

test("every word of a sample's truth is printed on its one page", async () => {
  const browser = await launchChromium();
  try {
    const page = await browser.newPage();
    for (let index = 0; index < 10; index++) {
      const sample = sampleOf(1, index);
      const { pages, blocks, tables } = await convert(new Uint8Array(await printSample(page, sample)), { ocr: "off" });
      const read = JSON.stringify([blocks, tables]);
      const words = sample.truth.replace(/<[^>]+>/g, " ").split(/[\s-]+/);
      expect(
        words.filter((word) => !read.includes(word)),
        sample.name,
      ).toEqual([]);
      expect(pages).toHaveLength(1);
    }
  } finally {
    await browser.close();
  }
});
