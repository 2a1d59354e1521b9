import { MessageChannel, type MessagePort } from "node:worker_threads";
import type { Tinypool } from "tinypool";
import { DEFAULT_LIMITS, limitError } from "../../model/limits.ts";
import type { ConvertOptions } from "../../model/options.ts";
import { JobError } from "../failure.ts";
import type { Order, Product } from "../product.ts";
import { newBoard, readBoard } from "./board.ts";
import { heapShareMb, isOwnHeapOver, memoryError } from "./memory.ts";
import { type Lead, lead, type Outcome, type Share } from "./worker.ts";

const WATCH_INTERVAL_MS = 25;
/** A fresh thread loads the code and warms up before it is of any use. One that has worked only opens the document. */
const MIN_MS_LEFT_TO_HELP = { fresh: 600, warm: 100 };
/** Before this, the pace of a document says more about start-up than about its pages. */
const MIN_MS_TO_JUDGE_PACE = { fresh: 200, warm: 50 };
/** A first page that is still in hand by then is a scan, with most of its work to come. */
const ASSUMED_SHARE_OF_FIRST_PAGE = 0.2;
/** More room for new objects than this gains no speed. */
const YOUNG_HEAP_MB = 48;
const MAX_BYTES_WITHOUT_THREAD = 16 * 1024 * 1024;

export interface CrewOptions {
  jobs: number;
  /** The heap that one thread may use, in megabytes. */
  memory?: number;
  /** Whether even a small file gets a thread, so that its hanging or filling the heap cannot end the process. */
  isolate: boolean;
}

interface Run {
  share: Share;
  startedMs: number;
  helpers: MessagePort;
  helperCount: number;
  stop: AbortController;
}

/** As many more threads as would each still find a fair share of pages. */
function helpersWanted({ share, startedMs, helperCount }: Run, thread: "fresh" | "warm"): number {
  const elapsedMs = performance.now() - startedMs;
  if (elapsedMs < MIN_MS_TO_JUDGE_PACE[thread]) return 0;
  const { done, unclaimed } = readBoard(share.board);
  const leftMs = (unclaimed * elapsedMs) / (done || ASSUMED_SHARE_OF_FIRST_PAGE);
  return Math.min(unclaimed - helperCount, Math.floor(leftMs / MIN_MS_LEFT_TO_HELP[thread]));
}

function unwrap<T>(outcome: Outcome<T>): T {
  if ("failure" in outcome) throw new JobError(outcome.failure);
  return outcome.value;
}

/** The threads that convert. Each document has one lead; cores that have no job help with the slow ones. */
export class Crew {
  private readonly options: CrewOptions;
  private readonly heapMb: number;
  private readonly runs = new Set<Run>();
  private readonly watch = setInterval(() => this.supervise(), WATCH_INTERVAL_MS).unref();
  private pool: Promise<Tinypool> | undefined;
  private busyCores = 0;
  private mostBusyCores = 0;

  constructor(options: CrewOptions) {
    this.options = options;
    this.heapMb = options.memory ?? heapShareMb(options.jobs);
  }

  /** Keeps a core from being lent out while some work lasts, its reading and writing included. */
  async occupy<T>(work: () => Promise<T>): Promise<T> {
    this.mostBusyCores = Math.max(this.mostBusyCores, ++this.busyCores);
    try {
      return await work();
    } finally {
      this.busyCores--;
    }
  }

  async convert(bytes: Uint8Array, options: ConvertOptions, order: Order): Promise<Product> {
    const { port1: helpers, port2: helped } = new MessageChannel();
    const share: Share = { bytes, options, board: newBoard() };
    const run: Run = { share, startedMs: performance.now(), helpers, helperCount: 0, stop: new AbortController() };
    const { promise: stopped, reject } = Promise.withResolvers<never>();
    run.stop.signal.onabort = () => reject(run.stop.signal.reason);
    this.runs.add(run);
    try {
      return unwrap(await Promise.race([stopped, this.lead({ ...share, order, helped }, run.stop.signal)]));
    } finally {
      this.runs.delete(run);
      // Helpers of a document that failed would go on with its pages.
      if (readBoard(share.board).unclaimed) run.stop.abort();
      helpers.close();
    }
  }

  /** The pages of the documents in hand. */
  progress(): ReturnType<typeof readBoard>[] {
    return [...this.runs].map((run) => readBoard(run.share.board));
  }

  async close(): Promise<void> {
    clearInterval(this.watch);
    await (await this.pool)?.destroy();
  }

  private async lead(task: Lead, signal: AbortSignal): Promise<Outcome<Product>> {
    if (this.options.isolate || task.bytes.length > MAX_BYTES_WITHOUT_THREAD) {
      return this.inThread("lead", task, signal, [task.helped]);
    }
    return lead({ ...task, options: { ...task.options, signal } });
  }

  private async help(run: Run): Promise<void> {
    run.helperCount++;
    try {
      run.helpers.postMessage(unwrap(await this.inThread<Uint8Array>("help", run.share, run.stop.signal)));
    } catch (error) {
      run.stop.abort(error);
    }
  }

  private supervise(): void {
    for (const run of this.runs) {
      const limits = { ...DEFAULT_LIMITS, ...run.share.options.limits };
      if (performance.now() - run.startedMs > limits.seconds * 1000) run.stop.abort(limitError(limits, "seconds"));
      if (!this.options.isolate && isOwnHeapOver(this.heapMb)) run.stop.abort(memoryError(this.heapMb));
    }
    for (const run of this.runs) {
      const warm = Math.min(helpersWanted(run, "warm"), this.mostBusyCores - this.busyCores);
      const count = Math.min(Math.max(warm, helpersWanted(run, "fresh")), this.options.jobs - this.busyCores);
      if (count > 0) this.pool ??= this.startPool(count);
      for (let started = 0; started < count; started++) void this.occupy(() => this.help(run));
    }
  }

  private async inThread<T>(
    name: "lead" | "help",
    task: Share,
    signal: AbortSignal,
    transferList: MessagePort[] = [],
  ): Promise<Outcome<T>> {
    this.pool ??= this.startPool(1);
    try {
      // Tinypool's types take the list for the options of another overload of postMessage.
      return await (await this.pool).run(task, { name, signal, transferList: transferList as object });
    } catch (error) {
      throw (error as NodeJS.ErrnoException).code === "ERR_WORKER_OUT_OF_MEMORY" ? memoryError(this.heapMb) : error;
    }
  }

  /** Threads that start with the pool get their task at once. Later ones wait until this thread is next idle. */
  private async startPool(minThreads: number): Promise<Tinypool> {
    const { Tinypool } = await import("tinypool");
    const pool = new Tinypool({
      filename: new URL("./thread.js", import.meta.url),
      minThreads,
      // A job that arrives while every core is lent out starts at once; its time limit must not run in a queue.
      maxThreads: 2 * this.options.jobs,
      idleTimeout: 60_000,
      useAtomics: false,
      resourceLimits: { maxOldGenerationSizeMb: this.heapMb, maxYoungGenerationSizeMb: YOUNG_HEAP_MB },
    });
    // A thread that dies between tasks costs nothing: the next task starts another.
    return pool.on("error", () => {});
  }
}
