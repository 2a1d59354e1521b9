/** Each feature through the library and the command, on one page and on many. */
import { basename, join } from "node:path";
import type { ConvertOptions } from "../../src/model/options.ts";
import { FORMATS, type FormatName } from "../../src/write/formats.ts";
import type { Task } from "../children/time-features.ts";
import type { Context, Target } from "../context.ts";
import { pdfPaths } from "../corpus.ts";
import { COST_HEADER, costCells, interleave, type Job, measure } from "../measure.ts";
import { printTable } from "../report.ts";
import { child, gridwright, LIBRARY, toMarkdownFiles } from "../tools.ts";

/** OCR and `inspect` draw every page, so a thousand would take most of an hour. */
const SCAN_COUNT = 3;
const INSPECTED_PAGES = 20;

interface Feature extends Task {
  name: string;
}

function featuresOf(files: string[], scans: string[]): Feature[] {
  const feature = (name: string, options: ConvertOptions, format: FormatName = "md"): Feature => {
    return { name, files, format, options: { ocr: "off", assets: "none", ...options } };
  };
  return [
    ...Object.values(FORMATS).map(({ name }) => feature(`--to ${name}`, {}, name)),
    feature("--no-join", { join: false }),
    feature("Visuals with default OCR", { ocr: "auto" }),
    feature("Crops", { assets: "embed" }),
    { ...feature(`OCR, ${scans.length} scanned`, { ocr: "auto" }), files: scans },
  ];
}

function commandFor({ files, format, options }: Feature, folder: string): Job {
  const flags = ["--to", format, "--ocr", `${options.ocr}`, "--assets", `${options.assets}`, "--jobs", "1"];
  return {
    command: toMarkdownFiles("gridwright", files, folder, options.join === false ? [...flags, "--no-join"] : flags),
  };
}

function timeFeatures(
  { scratch, runs = 1 }: Context,
  title: string,
  files: string[],
  scans: string[],
  inspected: number,
): void {
  const features = featuresOf(files, scans);
  const [output] = measure({ command: child("time-features", LIBRARY, JSON.stringify(features)) }).outputs;
  const library: number[] = JSON.parse(output);
  const saved = files.map((file) => join(scratch, `${basename(file, ".pdf")}.json`));
  const jobs = new Map<string, Job>([
    ...features.map((feature): [string, Job] => [feature.name, commandFor(feature, scratch)]),
    [
      "Saved JSON to md",
      { command: toMarkdownFiles("gridwright", saved, scratch, ["--assets", "none", "--jobs", "1"]) },
    ],
    [`inspect, ${inspected} shown`, { command: gridwright("inspect", files[0], "--pages", `1-${inspected}`) }],
  ]);
  const commands = interleave([...jobs.values()], runs);
  const names = [...jobs.keys()];
  const rows = names.map((name, i) => [
    name,
    i in library ? (library[i] / 1000).toFixed(3) : "-",
    ...costCells(commands[i]),
  ]);
  printTable(
    `Features on ${title}, one core: the library, then the command`,
    ["Feature", "Library s", ...COST_HEADER],
    rows,
  );
}

export function features(context: Context): Target[] {
  const [pages, long, scans] = ["pages", "long", "scans"].map((set) => pdfPaths(join(context.corpus, set)));
  timeFeatures(context, "one page", pages.slice(0, 1), scans.slice(0, 1), 1);
  timeFeatures(context, "`long`", long, scans.slice(0, SCAN_COUNT), INSPECTED_PAGES);
  return [];
}
