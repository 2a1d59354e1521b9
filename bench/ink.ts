/** Checks the ledger against PDFium: what share of the ink it renders lies in the box of some entry? */
import { readFile } from "node:fs/promises";
import { basename } from "node:path";
import { Command } from "commander";
import { convert } from "../src/convert.ts";
import { sumOf } from "../src/geometry/series.ts";
import { pdfPaths } from "./corpus.ts";
import { type InkCount, inkOfDocument } from "./ink-count.ts";
import { percent, share } from "./report.ts";

interface Options {
  pages: string;
  ocr?: boolean;
  every: string;
}

const TARGET_SHARE = 0.995;
/** Dust and noise on a scan are in no entry. */
const TARGET_SHARE_ON_SCANS = 0.99;

const isShort = ({ accounted, total }: InkCount, { ocr }: Options): boolean =>
  share(accounted, total) < (ocr ? TARGET_SHARE_ON_SCANS : TARGET_SHARE);
const inWords = ({ accounted, total }: InkCount): string => percent(accounted, total);
const totalOf = (counts: readonly InkCount[]): InkCount => ({
  accounted: sumOf(counts, (count) => count.accounted),
  total: sumOf(counts, (count) => count.total),
});

async function checkSet(set: string, options: Options): Promise<InkCount> {
  const counts: InkCount[] = [];
  for (const path of pdfPaths(set).filter((_, index) => index % Number(options.every) === 0)) {
    const bytes = new Uint8Array(await readFile(path));
    const document = await convert(bytes, { ocr: options.ocr ? "auto" : "off", pages: options.pages });
    const count = totalOf(await inkOfDocument(bytes, document));
    if (isShort(count, options)) console.log(`  ${basename(path)}: ${inWords(count)}`);
    counts.push(count);
  }
  console.log(`${basename(set)}: ${inWords(totalOf(counts))} of the ink in ${counts.length} files`);
  return totalOf(counts);
}

await new Command("ink")
  .argument("<sets...>", "folders of PDFs")
  .option("--pages <ranges>", "the pages of each file to check", "1-")
  .option("--ocr", "read scans, on which no entry as large as the page counts")
  .option("--every <n>", "check only every nth file", "1")
  .action(async (sets: string[], options: Options): Promise<void> => {
    const counts: InkCount[] = [];
    for (const set of sets) counts.push(await checkSet(set, options));
    console.log(`all: ${inWords(totalOf(counts))}`);
    if (isShort(totalOf(counts), options)) process.exitCode = 1;
  })
  .parseAsync();
