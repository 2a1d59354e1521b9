/** Prints pages of random tables with their exact truth: `npm run generate-tables -- FOLDER --count 150 --seed 1`. */
import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { Command, InvalidArgumentError } from "commander";
import { launchChromium } from "../test/support/chromium.ts";
import { printSample } from "./generate-tables/print.ts";
import { sampleOf } from "./generate-tables/samples.ts";

function wholeNumber(text: string): number {
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError("It must be a whole number.");
  return Number(text);
}

async function generate(folder: string, { count, seed }: { count: number; seed: number }): Promise<void> {
  await mkdir(folder, { recursive: true });
  await writeFile(join(folder, "set.json"), `${JSON.stringify({ metrics: ["tables"] })}\n`);
  const browser = await launchChromium();
  try {
    const page = await browser.newPage();
    for (let index = 0; index < count; index++) {
      const sample = sampleOf(seed, index);
      await writeFile(join(folder, `${sample.name}.pdf`), await printSample(page, sample));
      await writeFile(join(folder, `${sample.name}.md`), sample.truth);
    }
  } finally {
    await browser.close();
  }
}

await new Command("generate-tables")
  .argument("<folder>", "where to write each <name>.pdf with its truth, <name>.md")
  .option("--count <number>", "how many pages", wholeNumber, 150)
  .option("--seed <number>", "the series to draw from", wholeNumber, 1)
  .action(generate)
  .parseAsync();
