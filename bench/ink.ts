/** Checks the ledger against PDFium: what share of the ink it renders lies in the box of some entry? */
import { readFile } from "node:fs/promises";
import { basename } from "node:path";
import { Command } from "commander";
import { convert } from "../src/convert.ts";
import { sumOf } from "../src/geometry/series.ts";
import { pdfPaths } from "./corpus.ts";
import { type InkCount, inkOfDocument } from "./ink-count.ts";
import { percent, share } from "./report.ts";

const TARGET_SHARE = 0.995;

const isShort = ({ accounted, total }: InkCount): boolean => share(accounted, total) < TARGET_SHARE;
const inWords = ({ accounted, total }: InkCount): string => percent(accounted, total);
const totalOf = (counts: readonly InkCount[]): InkCount => ({
  accounted: sumOf(counts, (count) => count.accounted),
  total: sumOf(counts, (count) => count.total),
});

async function checkSet(set: string, pages: string): Promise<InkCount> {
  const counts: InkCount[] = [];
  for (const path of pdfPaths(set)) {
    const bytes = new Uint8Array(await readFile(path));
    const count = totalOf(await inkOfDocument(bytes, await convert(bytes, { ocr: "off", pages })));
    if (isShort(count)) console.log(`  ${basename(path)}: ${inWords(count)}`);
    counts.push(count);
  }
  console.log(`${basename(set)}: ${inWords(totalOf(counts))} of the ink in ${counts.length} files`);
  return totalOf(counts);
}

await new Command("ink")
  .argument("<sets...>", "folders of PDFs")
  .option("--pages <ranges>", "the pages of each file to check", "1-")
  .action(async (sets: string[], { pages }: { pages: string }): Promise<void> => {
    const counts: InkCount[] = [];
    for (const set of sets) counts.push(await checkSet(set, pages));
    console.log(`all: ${inWords(totalOf(counts))}`);
    if (isShort(totalOf(counts))) process.exitCode = 1;
  })
  .parseAsync();
