import type { JobsOptions } from "bullmq";
import { inParallel } from "../batch/parallel.ts";
import { outputsOf, planMany, protectInputs } from "../batch/plan.ts";
import { fingerprint, stillHolds } from "../batch/receipt.ts";
import type { Reserve } from "../batch/sources.ts";
import { failureOf, UsageError } from "../failure.ts";
import type { ReadingFlags, WritingFlags } from "../flags.ts";
import type { Job } from "../job.ts";
import { absolute, STANDARD_STREAM } from "../storage/address.ts";
import { stat } from "../storage/storage.ts";
import { counted, EXIT, sayAbout } from "../summary.ts";
import { say } from "../terminal.ts";
import { type Connection, type QueueFlags, withQueue } from "./connect.ts";

/** As many as the S3 client has sockets. */
const JOBS_AT_ONCE = 50;
const FIRST_RETRY_MS = 2000;

export interface AddFlags extends QueueFlags, ReadingFlags, WritingFlags {
  outDir: string;
  attempts: number;
  strict?: boolean;
}

/** Names are reserved in Redis, so that inputs added at different times never share an output. */
function reserveInRedis({ redis, queue }: Connection, outDir: string): Reserve {
  const key = queue.toKey(`names:${absolute(outDir).replace(/\/$/, "")}`);
  return async (name, input) =>
    Boolean(await redis.hsetnx(key, name, input)) || (await redis.hget(key, name)) === input;
}

/** A job's id stands for its content, options and outputs. A finished job is done again only if its outputs changed. */
async function enqueue({ queue }: Connection, job: Job, flags: AddFlags): Promise<"added" | "known" | "failed"> {
  const stored = await stat(job.input).catch((error) => failureOf(error).message);
  if (typeof stored !== "object") {
    sayAbout(job.input, [stored ?? "cannot read it: no such file or directory"]);
    return "failed";
  }
  const jobId = fingerprint(job, stored.version);
  const earlier = await queue.getJob(jobId);
  if (earlier) {
    if (!earlier.returnvalue || (await stillHolds(earlier.returnvalue))) return "known";
    await earlier.remove();
  }
  const backoff: JobsOptions["backoff"] = { type: "exponential", delay: FIRST_RETRY_MS, jitter: 0.5 };
  await queue.add(
    "convert",
    { job, strict: flags.strict },
    { jobId, attempts: flags.attempts, backoff, stackTraceLimit: 0 },
  );
  return "added";
}

export async function addToQueue(inputs: string[], flags: AddFlags): Promise<number> {
  if (inputs.includes(STANDARD_STREAM)) throw new UsageError("workers cannot read this standard input; name a file");
  return withQueue(flags, { patient: false }, async (connection) => {
    const jobs = await planMany(inputs.map(absolute), flags, flags.outDir, reserveInRedis(connection, flags.outDir));
    await protectInputs([...inputs, flags.decisions], jobs.flatMap(outputsOf));
    const counts = { added: 0, known: 0, failed: 0 };
    await inParallel(jobs, JOBS_AT_ONCE, async (job) => {
      const outcome = await enqueue(connection, job, flags);
      counts[outcome]++;
    });
    say(`${counted(counts.added, "job")} added, ${counts.known} already in the queue`);
    return counts.failed ? EXIT.failed : EXIT.read;
  });
}
