import { mkdtempSync, rmSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { Argument, Command, Option } from "commander";
import { accuracy } from "./accuracy.ts";
import type { Context, SpeedPart, Target } from "./context.ts";
import { scoredSets } from "./corpus.ts";
import { ocr, ocrMemory } from "./ocr.ts";
import { printTable, type Row } from "./report.ts";
import { coldCommand, longSet, singleFiles, warmLibrary } from "./speed/against-peers.ts";
import { browser } from "./speed/browser.ts";
import { features } from "./speed/features.ts";
import { scaling } from "./speed/scaling.ts";
import { prepareTools, TOOLS, type Tool } from "./tools.ts";

const SPEED_PARTS: Record<string, SpeedPart> = {
  long: longSet,
  files: singleFiles,
  warm: warmLibrary,
  cold: coldCommand,
  scaling,
  features,
  browser,
  ocr,
  "ocr-memory": ocrMemory,
};

/** These take many minutes each, so they run only when they are named. */
const SLOW_PARTS = ["ocr", "ocr-memory"];

interface Flags {
  tools: Tool[];
  sets?: string[];
  runs?: number;
  scorer?: string;
  save?: string;
  since?: string;
}

function targetRow({ name, value, bound, limit }: Target): Row {
  const met = bound === "at least" ? value >= limit : value <= limit;
  return [name, value.toFixed(2), `${bound} ${limit}`, met ? "met" : "missed"];
}

async function speed(context: Context, parts: string[]): Promise<void> {
  const targets: Target[] = [];
  for (const [name, part] of Object.entries(SPEED_PARTS))
    if (parts.includes(name) || (parts.includes("speed") && !SLOW_PARTS.includes(name)))
      targets.push(...(await part(context)));
  const rows = targets.filter(({ value }) => !Number.isNaN(value)).map(targetRow);
  if (rows.length) printTable("Targets", ["Work", "Measured", "Target", ""], rows);
}

async function run(folder: string, parts: string[], flags: Flags): Promise<void> {
  const { tools, runs, save, since } = flags;
  const corpus = resolve(folder);
  prepareTools(tools);
  console.log(`${cpus().length} cores, ${cpus()[0].model}, Node ${process.version}`);
  const context: Context = { corpus, tools, runs, scratch: mkdtempSync(join(tmpdir(), "gridwright-bench-")) };
  try {
    const scorer = resolve(flags.scorer ?? join(corpus, "../score/score"));
    if (parts.includes("accuracy")) accuracy(context, { sets: flags.sets ?? scoredSets(corpus), scorer, save, since });
    await speed(context, parts);
  } finally {
    rmSync(context.scratch, { recursive: true });
  }
}

await new Command("bench")
  .description("Measures Gridwright's accuracy and speed beside its peers.")
  .argument("<corpus>", "a folder of sets")
  .addArgument(
    new Argument("[parts...]", '"speed" is every timed part but the slow OCR ones')
      .choices(["accuracy", "speed", ...Object.keys(SPEED_PARTS)])
      .default(["accuracy", "speed"]),
  )
  .addOption(new Option("--tools <names...>", "the converters to run").choices(TOOLS).default(TOOLS))
  .option("--sets <names...>", "the sets to score (default: all that have a set.json)")
  .option("--scorer <path>", "the corpus's scorer (default: score/score beside the corpus folder)")
  .option("--save <file>", "save each tuned file's figures")
  .option("--since <file>", "list the files that got better or worse since a saved run")
  .option("--runs <n>", "runs of each timed job", Number)
  .action(run)
  .parseAsync();
