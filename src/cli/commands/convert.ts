import { type Command, Option } from "commander";
import type { Journal } from "../batch/journal.ts";
import { outputsOf, planMany, planOne, protectInputs } from "../batch/plan.ts";
import { type BatchFlags, runBatch } from "../batch/run.ts";
import { reserveInMemory } from "../batch/sources.ts";
import { causeOf, JobError, UsageError } from "../failure.ts";
import { addReadingFlags, addRunningFlags, addWritingFlags, type ReadingFlags, type WritingFlags } from "../flags.ts";
import { isS3 } from "../storage/address.ts";

interface ConvertFlags extends ReadingFlags, WritingFlags, BatchFlags {
  output?: string;
  outDir?: string;
  resume?: boolean;
}

async function openJournal(outDir: string, resume: boolean | undefined): Promise<Journal> {
  const { Journal } = await import("../batch/journal.ts");
  try {
    const journal = new Journal(outDir);
    if (resume) await journal.resume();
    return journal;
  } catch (error) {
    throw new JobError({ code: "storage", message: `cannot write in ${outDir}: ${causeOf(error)}` });
  }
}

async function convertInputs(inputs: string[], flags: ConvertFlags): Promise<void> {
  const { outDir, resume } = flags;
  const isLocalBatch = outDir !== undefined && !isS3(outDir);
  if (resume && !isLocalBatch) throw new UsageError("--resume needs --out-dir with a local folder");
  const jobs =
    outDir === undefined
      ? [await planOne(inputs, flags, flags.output)]
      : await planMany(inputs, flags, outDir, reserveInMemory());
  await protectInputs([...inputs, flags.decisions], [...jobs.flatMap(outputsOf), flags.report]);
  const journal = isLocalBatch && (resume || jobs.length > 1) ? await openJournal(outDir, resume) : undefined;
  process.exitCode = await runBatch(jobs, flags, journal);
}

export function addConvertCommand(program: Command): void {
  program
    .argument("<inputs...>", 'PDFs, folders of PDFs, PNG, JPEG or TIFF scans, saved JSON, or "-" for standard input')
    .optionsGroup("Writing:")
    .addOption(new Option("-o, --output <file>", "the extension gives the format").conflicts("outDir"))
    .option("--out-dir <folder>", "for several inputs or formats; folders keep their layout");
  addRunningFlags(addReadingFlags(addWritingFlags(program)))
    .option("--resume", "skip what --out-dir already holds for the same content and options")
    .option("--report <file>", "write a line of JSON for each input")
    .option("--strict", "exit with 1 on unknown regions too")
    .action(convertInputs);
}
