import { Queue } from "bullmq";
import { Redis } from "ioredis";
import type { Receipt } from "../batch/receipt.ts";
import { causeOf, UsageError } from "../failure.ts";
import type { Job } from "../job.ts";

export interface QueueFlags {
  redis: string;
  queue: string;
}

export interface Entry {
  job: Job;
  strict?: boolean;
}

export interface Connection {
  redis: Redis;
  queue: Queue<Entry, Receipt>;
}

/** The braces keep all keys in one slot of a Redis cluster. */
export const KEY_PREFIX = "{gridwright}";

/** BullMQ's keys must never be evicted: a job would vanish without a trace. */
async function checkEviction(redis: Redis): Promise<void> {
  const info = await redis.info("memory");
  const policy = /^maxmemory_policy:(\S+)/m.exec(info)?.[1] ?? "noeviction";
  if (policy !== "noeviction" && !/^maxmemory:0\b/m.test(info)) {
    throw new Error(`its maxmemory-policy is ${policy}, which can drop jobs; set it to noeviction`);
  }
}

/**
 * A Redis that is not there at the start is an error. After that, a patient user waits out any outage;
 * any other gives up after some retries. The URL may hold a password, so no message repeats it.
 */
export async function withQueue<T>(
  flags: QueueFlags,
  { patient }: { patient: boolean },
  use: (connection: Connection) => Promise<T>,
): Promise<T> {
  if (!/^rediss?:\/\//.test(flags.redis) || !URL.canParse(flags.redis)) {
    throw new UsageError("--redis must be a URL such as redis://localhost:6379");
  }
  if (!/^[\w.-]+$/.test(flags.queue)) throw new UsageError("--queue may hold letters, digits, dots, - and _");
  const redis = new Redis(flags.redis, { lazyConnect: true, ...(patient && { maxRetriesPerRequest: null }) });
  try {
    await new Promise((resolve, reject) => redis.on("error", reject).connect().then(resolve, reject));
    await checkEviction(redis);
  } catch (error) {
    redis.disconnect();
    throw new Error(`cannot use Redis at ${new URL(flags.redis).host}: ${causeOf(error)}`);
  }
  const queue = new Queue<Entry, Receipt>(flags.queue, { connection: redis, prefix: KEY_PREFIX });
  // The commands that fail say so themselves.
  queue.on("error", () => {});
  try {
    return await use({ redis, queue });
  } finally {
    await queue.close();
    redis.disconnect();
  }
}
