/** Compares the reader's glyphs with PDFium's: tsx bench/oracle/main.ts [--each] [--whole-widths] [--pages N] FILE_OR_FOLDER... */
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { messageOf } from "../../src/model/errors.ts";
import { DEFAULT_LIMITS } from "../../src/model/limits.ts";
import { openFile, sourceOf } from "../../src/pdf/open.ts";
import { type Agreement, comparePage, noAgreement } from "./compare.ts";
import { pagesOf, startPdfium } from "./pdfium-text.ts";
import { truncateWidths } from "./whole-widths.ts";

const MIN_FILE_AGREEMENT = 0.99;
const DIFFERENCES_SHOWN = 4;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    "whole-widths": { type: "boolean" },
    each: { type: "boolean" },
    pages: { type: "string", default: "Infinity" },
  },
});

function pdfsIn(path: string): string[] {
  if (!statSync(path).isDirectory()) return /\.pdf$/i.test(path) ? [path] : [];
  return readdirSync(path)
    .sort()
    .flatMap((name) => pdfsIn(join(path, name)));
}

const share = (part: number, whole: number): number => (whole ? part / whole : 1);
const percent = (part: number, whole: number): string => `${(100 * share(part, whole)).toFixed(3)}%`;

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
for (const file of positionals.flatMap(pdfsIn)) {
  const tally = noAgreement();
  const bytes = readFileSync(file);
  try {
    const opened = await openFile(bytes, { limits: DEFAULT_LIMITS });
    if (values["whole-widths"]) truncateWidths(opened);
    const source = sourceOf(opened);
    let number = 0;
    for (const expected of pagesOf(pdfium, bytes)) {
      const page = await source.readPage(++number);
      for (const { message } of page.failures) console.log(`${file}: page ${number}: ${message}`);
      comparePage(page, expected, [tally, total]);
      if (number >= Number(values.pages)) break;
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
  if (values.each || worst < MIN_FILE_AGREEMENT) report(file, tally);
}
report("all", total);
