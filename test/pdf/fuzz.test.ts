import { expect, test } from "vitest";
import { loadSeeds, runCase } from "../../scripts/fuzz/cases.ts";

test("mutated PDFs and decisions files are read or refused, and nothing else", async () => {
  const seeds = await loadSeeds();
  const outcomes = { read: 0, refused: 0 };
  for (let number = 0; number < 1500; number++) outcomes[await runCase(seeds, number)]++;
  expect(outcomes.read).toBeGreaterThan(1000);
  expect(outcomes.refused).toBeGreaterThan(50);
});
