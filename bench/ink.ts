/** Checks the ledger against PDFium: what share of the ink it renders lies in the box of some entry? */
import { readFile } from "node:fs/promises";
import { basename } from "node:path";
import { Command } from "commander";
import { convert } from "../src/convert.ts";
import { sumOf } from "../src/geometry/series.ts";
import { pdfPaths } from "./corpus.ts";
import { type InkCount, inkOfDocument } from "./ink-count.ts";

const TARGET_SHARE = 0.995;

const shareOf = ({ accounted, total }: InkCount): number => (total ? accounted / total : 1);
const percent = (count: InkCount): string => `${(100 * shareOf(count)).toFixed(3)}%`;
const totalOf = (counts: readonly InkCount[]): InkCount => ({
  accounted: sumOf(counts, (count) => count.accounted),
  total: sumOf(counts, (count) => count.total),
});

async function checkSet(set: string, pages: string): Promise<InkCount> {
  const counts: InkCount[] = [];
  for (const path of pdfPaths(set)) {
    const bytes = new Uint8Array(await readFile(path));
    const count = totalOf(await inkOfDocument(bytes, await convert(bytes, { ocr: "off", pages })));
    if (shareOf(count) < TARGET_SHARE) console.log(`  ${basename(path)}: ${percent(count)}`);
    counts.push(count);
  }
  console.log(`${basename(set)}: ${percent(totalOf(counts))} of the ink in ${counts.length} files`);
  return totalOf(counts);
}

await new Command("ink")
  .argument("<sets...>", "folders of PDFs")
  .option("--pages <ranges>", "the pages of each file to check", "1-")
  .action(async (sets: string[], { pages }: { pages: string }): Promise<void> => {
    const counts: InkCount[] = [];
    for (const set of sets) counts.push(await checkSet(set, pages));
    console.log(`all: ${percent(totalOf(counts))}`);
    if (shareOf(totalOf(counts)) < TARGET_SHARE) process.exitCode = 1;
  })
  .parseAsync();
