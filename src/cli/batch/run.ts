import type { RunningFlags } from "../flags.ts";
import { type Job, type JobReport, runJob } from "../job.ts";
import { type Advance, showProgress } from "../progress.ts";
import { Summary, sayAbout, tableFilesNote, troublesOf } from "../summary.ts";
import { askPassword, canAskPassword, clearStatus, say } from "../terminal.ts";
import { Crew } from "../threads/crew.ts";
import type { Journal } from "./journal.ts";
import { inParallel } from "./parallel.ts";
import { openReport } from "./report.ts";

export interface BatchFlags extends RunningFlags {
  strict?: boolean;
  report?: string;
}

/** Runs jobs on this machine, and gives the exit code. */
export async function runBatch(jobs: Job[], flags: BatchFlags, journal?: Journal): Promise<number> {
  const isAlone = jobs.length === 1;
  // Each write listens for signals to clear up after itself, and a signal that came as the last listener left would be lost.
  if (!isAlone) (await import("signal-exit")).onExit(clearStatus);
  const addToReport = openReport(flags.report);
  const crew = new Crew({ jobs: flags.jobs, memory: flags.memory, isolate: !isAlone });
  const summary = new Summary();
  const advance: Advance = { fileCount: jobs.length, filesDone: 0, filesSkipped: 0, pagesDone: 0 };
  const stopProgress = flags.quiet ? undefined : showProgress(advance, crew);
  const run = (job: Job, password: string | undefined): Promise<JobReport> =>
    crew.occupy(() => journal?.run(job, { crew, password }) ?? runJob(job, { crew, password }));

  const seeThrough = async (job: Job): Promise<void> => {
    let report = await run(job, flags.password);
    if (isAlone && canAskPassword(job.input, report.error)) {
      stopProgress?.();
      report = await run(job, await askPassword(job.input));
    }
    advance.filesDone++;
    if (report.skipped) advance.filesSkipped++;
    else advance.pagesDone += report.pages ?? 0;
    summary.add(report, flags.strict);
    sayAbout(job.input, [...troublesOf(report, flags.strict), tableFilesNote(job.order, report)]);
    addToReport(report);
  };

  try {
    await inParallel(jobs, flags.jobs, seeThrough);
  } finally {
    stopProgress?.();
    await crew.close();
  }
  // A lone file that failed has had its one line.
  if (!flags.quiet && !(isAlone && summary.isEmpty())) say(summary.line());
  return summary.exitCode();
}
