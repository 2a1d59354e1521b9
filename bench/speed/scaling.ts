/** One document beside ten copies of it in one file, so that only the length differs. */
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { PDFDocument } from "pdf-lib";
import type { Context, Target } from "../context.ts";
import { pdfPaths } from "../corpus.ts";
import { COST_HEADER, costCells, interleave, type Job } from "../measure.ts";
import { printTable } from "../report.ts";
import { TEXT_ONLY, toMarkdownFiles } from "../tools.ts";

const COPIES = [1, 10];

async function repeated(original: PDFDocument, copies: number): Promise<Uint8Array> {
  const result = await PDFDocument.create();
  for (let copy = 0; copy < copies; copy++)
    for (const page of await result.copyPages(original, original.getPageIndices())) result.addPage(page);
  return result.save();
}

export async function scaling({ corpus, scratch, runs = 3 }: Context): Promise<Target[]> {
  const original = await PDFDocument.load(readFileSync(pdfPaths(join(corpus, "long"))[0]));
  const jobs: Job[] = [];
  for (const copies of COPIES) {
    const file = join(scratch, `copies-${copies}.pdf`);
    writeFileSync(file, await repeated(original, copies));
    jobs.push({ command: toMarkdownFiles("gridwright", [file], scratch, [...TEXT_ONLY, "--jobs", "1"]) });
  }
  const results = interleave(jobs, runs);
  const rows = results.map((result, i) => [COPIES[i] * original.getPageCount(), ...costCells(result)]);
  printTable("Ten times the pages, one core", ["Pages", ...COST_HEADER], rows);
  const value = results[1].seconds / results[0].seconds;
  return [{ name: "Ten times the pages: times as long", value, bound: "at most", limit: 11 }];
}
