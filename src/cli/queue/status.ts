import type { Job as QueuedJob } from "bullmq";
import type { Receipt } from "../batch/receipt.ts";
import { openReport } from "../batch/report.ts";
import type { JobReport } from "../job.ts";
import { counted, EXIT } from "../summary.ts";
import { printable, say } from "../terminal.ts";
import { type Connection, type Entry, type QueueFlags, withQueue } from "./connect.ts";

const JOBS_TO_A_PAGE = 1000;

type Finished = QueuedJob<Entry, Receipt>;

export interface StatusFlags extends QueueFlags {
  report?: string;
}

async function* jobsIn({ queue }: Connection, state: "completed" | "failed"): AsyncIterable<Finished> {
  for (let start = 0; ; start += JOBS_TO_A_PAGE) {
    const jobs = await queue.getJobs(state, start, start + JOBS_TO_A_PAGE - 1, true);
    if (!jobs.length) return;
    yield* jobs;
  }
}

/** A job whose workers kept dying left no report of its own. */
function reportOfFailed({ progress, data, failedReason }: Finished): JobReport {
  if (typeof progress === "object") return progress as JobReport;
  return {
    input: data.job.input,
    status: "failed",
    outputs: [],
    seconds: 0,
    error: { code: "internal", message: failedReason },
  };
}

export function showStatus(flags: StatusFlags): Promise<number> {
  return withQueue(flags, { patient: false }, async (connection) => {
    const addToReport = openReport(flags.report);
    const { waiting, active, delayed, completed, failed } = await connection.queue.getJobCounts();
    console.log(`${waiting} waiting, ${active} in hand, ${delayed} to retry, ${completed} done, ${failed} failed`);
    for await (const job of jobsIn(connection, "failed")) {
      console.log(printable(`${job.data.job.input}: ${job.failedReason}`));
      addToReport(reportOfFailed(job));
    }
    if (flags.report) for await (const job of jobsIn(connection, "completed")) addToReport(job.returnvalue.report);
    return failed ? EXIT.failed : EXIT.read;
  });
}

export function retryFailed(flags: QueueFlags): Promise<number> {
  return withQueue(flags, { patient: false }, async ({ queue }) => {
    const count = await queue.getFailedCount();
    await queue.retryJobs({ state: "failed" });
    say(`${counted(count, "job")} queued again`);
    return EXIT.read;
  });
}
