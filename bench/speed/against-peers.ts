/** Gridwright beside its peers. Every ratio is against the faster peer. */
import { basename, join } from "node:path";
import { median } from "../../src/geometry/series.ts";
import type { Context, Target } from "../context.ts";
import { pdfPaths } from "../corpus.ts";
import { COST_HEADER, costCells, interleave, type Job, type Measurement } from "../measure.ts";
import { printTable } from "../report.ts";
import { child, LIBRARY, TEXT_ONLY, type Tool, toMarkdownFiles } from "../tools.ts";

const ONE_JOB = [...TEXT_ONLY, "--jobs", "1"];

const jobsFor = ({ tools, scratch }: Context, files: string[], flags: string[]): Job[] =>
  tools.map((tool) => ({ command: toMarkdownFiles(tool, files, join(scratch, tool), flags) }));

const secondsOf = (measurements: Measurement[]): number[] => measurements.map(({ seconds }) => seconds);

/** How many times faster than the faster peer; NaN unless both sides ran. */
function lead(tools: Tool[], times: number[]): number {
  const peers = times.filter((_, i) => tools[i] !== "gridwright");
  return peers.length ? Math.min(...peers) / times[tools.indexOf("gridwright")] : Number.NaN;
}

function printCosts(title: string, names: string[], measurements: Measurement[]): void {
  const rows = measurements.map((measurement, i) => [names[i], ...costCells(measurement)]);
  printTable(title, ["Converter", ...COST_HEADER], rows);
}

export function longSet(context: Context): Target[] {
  const { corpus, scratch, tools, runs = 3 } = context;
  const files = pdfPaths(join(corpus, "long"));
  const variants: Job[] = [
    { command: toMarkdownFiles("gridwright", files, join(scratch, "two"), [...TEXT_ONLY, "--jobs", "2"]), cores: 2 },
    { command: toMarkdownFiles("gridwright", files, join(scratch, "auto"), ["--assets", "none", "--jobs", "1"]) },
  ];
  const ours = tools.indexOf("gridwright");
  const results = interleave([...jobsFor(context, files, ONE_JOB), ...(ours < 0 ? [] : variants)], runs);
  printCosts("`long`, one core", [...tools, "gridwright, two cores", "gridwright, --ocr auto"], results);
  if (ours < 0) return [];
  const seconds = secondsOf(results);
  const [twoCores, ocrAuto] = seconds.splice(tools.length);
  return [
    { name: "`long`, one core: times the peer's speed", value: lead(tools, seconds), bound: "at least", limit: 2 },
    {
      name: "`long`, two cores: times one core's speed",
      value: seconds[ours] / twoCores,
      bound: "at least",
      limit: 1.5,
    },
    { name: "`long`, one job: peak MB", value: results[ours].peakMegabytes, bound: "at most", limit: 250 },
    { name: "`long`, default OCR: times as long", value: ocrAuto / seconds[ours], bound: "at most", limit: 1.3 },
  ];
}

export function singleFiles(context: Context): Target[] {
  const { corpus, tools, runs = 1 } = context;
  const files = pdfPaths(join(corpus, "long"));
  const times = files.map((file) => secondsOf(interleave(jobsFor(context, [file], ONE_JOB), runs)));
  const rows = files.map((file, i) => [basename(file), ...times[i].map((seconds) => seconds.toFixed(2))]);
  printTable("Each file of `long`, one core, wall seconds", ["File", ...tools], rows);
  const value = Math.min(...times.map((row) => lead(tools, row)));
  return [{ name: "`long`, worst file: times the peer's speed", value, bound: "at least", limit: 1 }];
}

export function warmLibrary({ corpus, tools, runs = 3 }: Context): Target[] {
  const files = pdfPaths(join(corpus, "pages"));
  const jobs = tools.map((tool): Job => ({ command: child("convert-warm", tool, LIBRARY, ...files) }));
  const times = interleave(jobs, runs).map(({ outputs }) => median(outputs.map(Number)) / files.length);
  const rows = tools.map((tool, i) => [tool, times[i].toFixed(2)]);
  printTable("`pages`, library warm, one core", ["Converter", "ms a file"], rows);
  return [{ name: "`pages`, warm: times the peer's speed", value: lead(tools, times), bound: "at least", limit: 2 }];
}

export function coldCommand(context: Context): Target[] {
  const { corpus, tools, runs = 11 } = context;
  const results = interleave(jobsFor(context, pdfPaths(join(corpus, "pages")).slice(0, 1), TEXT_ONLY), runs);
  printCosts("One page, cold, one core", tools, results);
  const value = 1 / lead(tools, secondsOf(results));
  return [{ name: "One page, cold: times the peer's time", value, bound: "at most", limit: 1.5 }];
}
