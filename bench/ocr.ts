/** The cost of reading scans beside LiteParse with its native Tesseract, and the memory that a long scan takes. */
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { PDFDocument } from "pdf-lib";
import { sumOf } from "../src/geometry/series.ts";
import { loadLanguage } from "../src/platform/node/tesseract.ts";
import type { Context, Target } from "./context.ts";
import { pdfPaths } from "./corpus.ts";
import { COST_HEADER, costCells, interleave, type Job } from "./measure.ts";
import { printTable } from "./report.ts";
import { child, toMarkdownFiles } from "./tools.ts";

const PAGE_COUNTS = [20, 200];

const load = (path: string): Promise<PDFDocument> => PDFDocument.load(readFileSync(path));

/** LiteParse would download a model. It is given those in TESSDATA_PREFIX, or else the one that Gridwright uses. */
async function modelFolder(scratch: string): Promise<string> {
  if (process.env.TESSDATA_PREFIX) return process.env.TESSDATA_PREFIX;
  const folder = join(scratch, "tessdata");
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, "eng.traineddata"), await loadLanguage("eng"));
  return folder;
}

const ours = (files: string[], folder: string, cores: number): Job => ({
  command: toMarkdownFiles("gridwright", files, folder, ["--assets", "none", "--jobs", String(cores)]),
  cores,
});

export async function ocr({ corpus, scratch, tools, runs = 1 }: Context): Promise<Target[]> {
  const files = pdfPaths(join(corpus, "scans"));
  const pages = sumOf(await Promise.all(files.map(load)), (document) => document.getPageCount());
  const jobs = new Map([
    ["gridwright", ours(files, scratch, 1)],
    ["gridwright, two cores", ours(files, scratch, 2)],
  ]);
  if (tools.includes("liteparse")) {
    jobs.set("liteparse", { command: child("ocr-files", await modelFolder(scratch), ...files) });
  }
  const results = interleave([...jobs.values()], runs);
  const rows = [...jobs.keys()].map((name, i) => [
    name,
    ...costCells(results[i]),
    (results[i].cpuSeconds / pages).toFixed(2),
  ]);
  printTable(`Scans, ${pages} pages`, ["Tool", ...COST_HEADER, "CPU s a page"], rows);
  const value = results[0].cpuSeconds / results[2]?.cpuSeconds;
  return [{ name: "Scans: times LiteParse's CPU", value, bound: "at most", limit: 1 }];
}

export async function ocrMemory({ corpus, scratch, runs = 1 }: Context): Promise<Target[]> {
  const scans = await Promise.all(pdfPaths(join(corpus, "scans")).map(load));
  const jobs: Job[] = [];
  for (const count of PAGE_COUNTS) {
    const long = await PDFDocument.create();
    for (let i = 0; i < count; i++) long.addPage((await long.copyPages(scans[i % scans.length], [0]))[0]);
    const file = join(scratch, `scan-${count}.pdf`);
    writeFileSync(file, await long.save());
    jobs.push(ours([file], scratch, 1));
  }
  const results = interleave(jobs, runs);
  printTable(
    "A long scan, one core",
    ["Pages", ...COST_HEADER],
    results.map((result, i) => [PAGE_COUNTS[i], ...costCells(result)]),
  );
  const value = results[1].peakMegabytes / results[0].peakMegabytes;
  return [{ name: "Ten times the scanned pages: times the memory", value, bound: "at most", limit: 1.5 }];
}
