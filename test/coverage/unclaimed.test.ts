import { expect, test, vi } from "vitest";
import { convert } from "../../src/convert.ts";
import { pdf, text } from "../support/pdf.ts";

// No known page leaves marks unclaimed, so a stage is made to forget its own.
vi.mock("../../src/page/compose.ts", async (original) => {
  const { composePage } = await original<typeof import("../../src/page/compose.ts")>();
  return {
    composePage(...args: Parameters<typeof composePage>) {
      const { page, claims } = composePage(...args);
      return { page: { ...page, phrases: page.phrases.filter((phrase) => phrase.text !== "Forgotten") }, claims };
    },
  };
});

test("what a stage forgets becomes an unknown object with a crop", { timeout: 30_000 }, async () => {
  const content = text(72, 300, "Above.") + text(72, 400, "Forgotten") + text(72, 500, "Below.");
  const { blocks, visuals, coverage } = await convert(pdf(content), { assets: "embed" });
  expect(blocks).toMatchObject([{ text: "Above." }, { ref: "p1-u1" }, { text: "Below." }]);
  expect(visuals).toMatchObject([{ class: "unknown", asset: expect.stringMatching(/^data:image\/png/) }]);
  expect(coverage).toContainEqual(expect.objectContaining({ state: "unknown", owner: "p1-u1", marks: 9 }));
});
