import { setTimeout } from "node:timers/promises";
import { type Job as QueuedJob, UnrecoverableError, Worker } from "bullmq";
import { type Receipt, receiptFor } from "../batch/receipt.ts";
import { causeOf } from "../failure.ts";
import type { RunningFlags } from "../flags.ts";
import { type JobReport, runJob, type Workshop } from "../job.ts";
import { counted, EXIT, faultOf, Summary, sayAbout, troublesOf } from "../summary.ts";
import { say } from "../terminal.ts";
import { Crew } from "../threads/crew.ts";
import { type Connection, type Entry, KEY_PREFIX, type QueueFlags, withQueue } from "./connect.ts";

const DRAIN_POLL_MS = 200;
/** A job whose worker has died this many times is taken to be the cause. */
const MAX_TAKEOVERS = 3;

export interface WorkFlags extends QueueFlags, RunningFlags {
  drain?: boolean;
  takeover: number;
}

/** A parser's message can quote what it read, and nothing of a document may rest in Redis. */
function withoutQuotations(report: JobReport): JobReport {
  if (!report.error) return report;
  return { ...report, error: { ...report.error, message: report.error.message.replace(/["'].*["']/s, '"…"') } };
}

async function processEntry(
  entry: QueuedJob<Entry>,
  workshop: Workshop,
  flags: WorkFlags,
  summary: Summary,
): Promise<Receipt> {
  const { job, strict } = entry.data;
  const report = await workshop.crew.occupy(() => runJob(job, workshop));
  const willRetry = report.error?.code === "storage" && entry.attemptsMade + 1 < (entry.opts.attempts ?? 1);
  const done = flags.quiet || report.error ? undefined : `${counted(report.pages ?? 0, "page")} in ${report.seconds} s`;
  sayAbout(
    job.input,
    willRetry ? [`${report.error?.message}; it will be retried`] : [...troublesOf(report, strict), done],
  );
  if (!willRetry) summary.add(report, strict);
  const kept = withoutQuotations(report);
  const fault = faultOf(kept, strict);
  if (!fault) return receiptFor(report);
  // A failed job has no return value to hold its report.
  await entry.updateProgress(kept);
  throw willRetry ? new Error(fault) : new UnrecoverableError(fault);
}

/** Another worker's job counts as work left: that worker may be dead. */
async function untilDrained({ queue }: Connection, signal: AbortSignal): Promise<void> {
  while (await queue.getJobCountByTypes("waiting", "active", "delayed")) await setTimeout(DRAIN_POLL_MS, 0, { signal });
}

/** A second signal ends the process at once. */
function untilAskedToStop(): Promise<void> {
  let asked = false;
  return new Promise((resolve) => {
    for (const name of ["SIGTERM", "SIGINT"]) {
      process.on(name, () => {
        if (asked) process.exit(EXIT.failed);
        asked = true;
        say("Finishing the jobs in hand; a second signal stops at once.");
        resolve();
      });
    }
  });
}

/** Converts on threads, which leaves this one free to renew the locks however long a page takes. */
export function work(flags: WorkFlags): Promise<number> {
  return withQueue(flags, { patient: true }, async (connection) => {
    const askedToStop = untilAskedToStop();
    const crew = new Crew({ jobs: flags.jobs, memory: flags.memory, isolate: true });
    const summary = new Summary();
    const processor = (entry: QueuedJob<Entry>): Promise<Receipt> =>
      processEntry(entry, { crew, password: flags.password }, flags, summary);
    const worker = new Worker<Entry, Receipt>(flags.queue, processor, {
      connection: connection.redis,
      prefix: KEY_PREFIX,
      concurrency: flags.jobs,
      lockDuration: flags.takeover * 1000,
      stalledInterval: flags.takeover * 1000,
      maxStalledCount: MAX_TAKEOVERS,
    });
    let lastError = "";
    worker.on("error", (error) => {
      if (causeOf(error) !== lastError) say(`gridwright: Redis: ${causeOf(error)}`);
      lastError = causeOf(error);
    });

    const stopping = new AbortController();
    const polling = flags.drain ? [untilDrained(connection, stopping.signal)] : [];
    await Promise.race([askedToStop, ...polling]);
    stopping.abort();
    // Without Redis, a job in hand could never be marked done; another worker will take it over.
    await worker.close(connection.redis.status !== "ready");
    await crew.close();
    if (!flags.quiet) say(summary.line());
    return summary.exitCode();
  });
}
