import { appendFileSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { FORMATS } from "../../write/formats.ts";
import type { RunningFlags } from "../flags.ts";
import { type Job, type JobReport, runJob, type Workshop } from "../job.ts";
import { type Advance, showProgress } from "../progress.ts";
import { STANDARD_STREAM } from "../storage/address.ts";
import { read } from "../storage/storage.ts";
import { problemsOf, Summary } from "../summary.ts";
import { askPassword, say } from "../terminal.ts";
import { Crew } from "../threads/crew.ts";
import type { Journal } from "./journal.ts";

export interface BatchFlags extends RunningFlags {
  strict?: boolean;
  report?: string;
}

type Line = JobReport & { skipped?: true };

async function runRemembered(job: Job, workshop: Workshop, journal: Journal): Promise<Line> {
  const bytes = await read(job.input).catch(() => undefined);
  if (!bytes) return runJob(job, workshop);
  const key = journal.keyOf(job, bytes);
  const earlier = await journal.recall(key);
  if (earlier) return { ...earlier, input: job.input, skipped: true };
  const report = await runJob(job, workshop, bytes);
  if (!report.error) await journal.record(key, report);
  return report;
}

const canAsk = ({ input }: Job, { error }: JobReport): boolean =>
  error?.code === "password-required" && input !== STANDARD_STREAM && process.stdin.isTTY;

/** Runs jobs on this machine, and gives the exit code. */
export async function runBatch(jobs: Job[], flags: BatchFlags, journal?: Journal): Promise<number> {
  const strict = flags.strict ?? false;
  const crew = new Crew({ jobs: flags.jobs, memory: flags.memory, isolate: jobs.length > 1 });
  const summary = new Summary();
  const advance: Advance = { fileCount: jobs.length, filesDone: 0, filesSkipped: 0, pagesDone: 0 };
  const stopProgress = flags.quiet ? undefined : showProgress(advance, crew);
  const run = (job: Job, password: string | undefined): Promise<Line> =>
    crew.occupy(() => (journal ? runRemembered(job, { crew, password }, journal) : runJob(job, { crew, password })));

  const waiting = jobs.values();
  const work = async (): Promise<void> => {
    for (const job of waiting) {
      let report = await run(job, flags.password);
      if (jobs.length === 1 && canAsk(job, report)) {
        stopProgress?.();
        report = await run(job, await askPassword(job.input));
      }
      advance.filesDone++;
      if (report.skipped) advance.filesSkipped++;
      else advance.pagesDone += report.pages ?? 0;
      summary.add(report);
      problemsOf(report, strict).forEach(say);
      if (jobs.length === 1) describeTableFiles(job, report);
      if (flags.report) appendFileSync(flags.report, `${JSON.stringify(report)}\n`);
    }
  };

  try {
    if (flags.report) {
      mkdirSync(dirname(flags.report), { recursive: true });
      writeFileSync(flags.report, "");
    }
    await Promise.all(jobs.slice(0, flags.jobs).map(work));
  } finally {
    stopProgress?.();
    await crew.close();
  }
  const line = summary.line(advance.filesSkipped);
  if (line && !flags.quiet) say(line);
  return summary.exitCode(strict);
}

/** Says so when the file that was asked for is not what was written. */
function describeTableFiles({ input, order }: Job, { tables, outputs }: JobReport): void {
  const formats = order.formats.filter((format) => FORMATS[format].tablesOnly);
  if (tables === 0 && formats.length)
    say(`gridwright: ${input}: warning: no table, so no ${formats.join(" or ")} was written`);
  else if (order.file && outputs.length && !outputs.includes(order.file) && formats.length) {
    say(`gridwright: ${input}: ${tables} tables, one to a file: ${outputs[0]} and so on`);
  }
}
