/** Compares the reader's glyphs with PDFium's. */
import { readFileSync, statSync } from "node:fs";
import { Command } from "commander";
import { messageOf } from "../../src/model/errors.ts";
import { DEFAULT_LIMITS } from "../../src/model/limits.ts";
import { openFile, sourceOf } from "../../src/pdf/open.ts";
import { pdfPaths } from "../corpus.ts";
import { percent, share } from "../report.ts";
import { type Agreement, comparePage, noAgreement } from "./compare.ts";
import { pagesOf, startPdfium } from "./pdfium-text.ts";
import { truncateWidths } from "./whole-widths.ts";

const MIN_FILE_AGREEMENT = 0.99;
const DIFFERENCES_SHOWN = 4;

const command = new Command("oracle")
  .argument("<inputs...>", "PDFs, or folders of them")
  .option("--whole-widths", "drop the fractions of glyph widths, as PDFium does")
  .option("--each", "report the files that agree too")
  .option("--pages <n>", "the first pages of each file to compare", Number, Infinity)
  .parse();
const flags = command.opts<{ wholeWidths?: boolean; each?: boolean; pages: number }>();

function report(name: string, tally: Agreement): void {
  const origins = `origins ${percent(tally.sameOrigins, tally.origins)} of ${tally.origins}`;
  console.log(
    `${name}: ${origins}, characters ${percent(tally.sameCharacters, tally.characters)}, unmapped ${tally.unmapped}`,
  );
  const commonest = [...tally.differences].sort((a, b) => b[1] - a[1]).slice(0, DIFFERENCES_SHOWN);
  for (const [difference, count] of commonest) console.log(`    ${count} × ${difference}`);
}

const pdfium = await startPdfium();
const total = noAgreement();
for (const file of command.args.flatMap((path) => (statSync(path).isDirectory() ? pdfPaths(path) : path))) {
  const tally = noAgreement();
  const bytes = readFileSync(file);
  try {
    const opened = await openFile(bytes, { limits: DEFAULT_LIMITS });
    if (flags.wholeWidths) truncateWidths(opened);
    const source = sourceOf(opened);
    let number = 0;
    for (const expected of pagesOf(pdfium, bytes)) {
      const page = await source.readPage(++number);
      for (const { message } of page.failures) console.log(`${file}: page ${number}: ${message}`);
      comparePage(page, expected, [tally, total]);
      if (number >= flags.pages) break;
    }
  } catch (error) {
    console.log(`${file}: ${messageOf(error)}`);
    process.exitCode = 1;
  }
  const worst = Math.min(
    share(tally.sameOrigins, tally.origins),
    share(tally.sameCharacters, tally.characters),
    share(tally.glyphs - tally.unmapped, tally.glyphs),
  );
  if (flags.each || worst < MIN_FILE_AGREEMENT) report(file, tally);
}
report("all", total);
