import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { changesBetween, type SavedRun } from "./changes.ts";
import type { Context } from "./context.ts";
import { isHeldOut, pdfNames, pdfPaths } from "./corpus.ts";
import { printTable, type Row } from "./report.ts";
import { linkSubset, type Scores, score } from "./scorer.ts";
import { type Tool, toMarkdownFiles } from "./tools.ts";

export interface AccuracyOptions {
  sets: string[];
  scorer: string;
  save: string | undefined;
  since: string | undefined;
}

/** These are read from Gridwright's JSON or need OCR, so the peers' Markdown has nothing to be scored on. */
const OUR_METRICS = ["visuals", "joins", "wordsRead"];

function comparable(set: string): boolean {
  const { metrics }: { metrics: string[] } = JSON.parse(readFileSync(join(set, "set.json"), "utf8"));
  return !metrics.some((metric) => OUR_METRICS.includes(metric));
}

function convertSet(tool: Tool, set: string, folder: string): void {
  const [program, ...args] = toMarkdownFiles(tool, pdfPaths(set), folder, ["--to", "md,json", "--assets", "none"]);
  // A file that fails has no output and scores nothing; its message is passed on.
  spawnSync(program, args, { stdio: ["ignore", "ignore", "inherit"] });
}

/** The scores of each tool on the whole set, its tuned part and its held-out part. */
function scoreSet({ corpus, scratch, tools }: Context, name: string, scorer: string): Map<Tool, Scores[]> {
  const set = join(corpus, name);
  const parts = [false, true].map((heldOut) => {
    const names = pdfNames(set).filter((_, index) => isHeldOut(index) === heldOut);
    return linkSubset(set, names, join(scratch, name, heldOut ? "held-out" : "tuned"));
  });
  const scores = new Map<Tool, Scores[]>();
  for (const tool of tools.filter((tool) => tool === "gridwright" || comparable(set))) {
    const outputs = join(scratch, name, tool);
    convertSet(tool, set, outputs);
    scores.set(
      tool,
      [set, ...parts].map((part) => score(scorer, part, outputs)),
    );
  }
  return scores;
}

function rowsOf(set: string, tools: Tool[], scores: Map<Tool, Scores[]>): Row[] {
  const names = new Set([...scores.values()].flatMap(([whole]) => Object.keys(whole.figures)));
  const cell = (tool: Tool, figure: string): string =>
    (scores.get(tool) ?? []).map(({ figures }) => figures[figure]?.toFixed(3) ?? "-").join(" / ");
  return [...names].map((figure) => [set, figure, ...tools.map((tool) => cell(tool, figure))]);
}

function printChanges(since: string, current: SavedRun): void {
  const changes = changesBetween(JSON.parse(readFileSync(since, "utf8")), current);
  const rows = changes.map(({ file, figure, before, after }) => {
    return [after > before ? "better" : "worse", file, figure, before.toFixed(3), after.toFixed(3)];
  });
  printTable(`Tuned files since ${since}`, ["Change", "File", "Figure", "Before", "After"], rows);
}

export function accuracy(context: Context, { sets, scorer, save, since }: AccuracyOptions): void {
  const rows: Row[] = [];
  const current: SavedRun = {};
  for (const set of sets) {
    console.error(`Scoring ${set}`);
    const scores = scoreSet(context, set, scorer);
    rows.push(...rowsOf(set, context.tools, scores));
    // Single scores of held-out files are neither shown nor saved: tuning to them would spoil the part.
    const [, tuned] = scores.get("gridwright") ?? [];
    for (const [file, figures] of Object.entries(tuned?.files ?? {})) current[`${set}/${file}`] = figures;
  }
  printTable("Accuracy: whole set / tuned part / held-out part", ["Set", "Figure", ...context.tools], rows);
  if (since) printChanges(since, current);
  if (save) writeFileSync(save, JSON.stringify(current, null, 1));
}
