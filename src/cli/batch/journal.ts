import { appendFileSync, createReadStream, mkdirSync } from "node:fs";
import { basename, join } from "node:path";
import { type Job, type JobReport, readInput, runJob, type Workshop } from "../job.ts";
import { fingerprint, type Receipt, receiptFor, stillHolds } from "./receipt.ts";

const FILE_NAME = ".gridwright-journal";

/** The jobs that an output folder has seen through. Every batch writes it, since nobody plans to be interrupted. */
export class Journal {
  private readonly path: string;
  private readonly receipts = new Map<string, string>();

  constructor(folder: string) {
    mkdirSync(folder, { recursive: true });
    this.path = join(folder, FILE_NAME);
    appendFileSync(this.path, "");
  }

  /** From now on, what earlier runs finished is skipped. */
  async resume(): Promise<void> {
    const { createInterface } = await import("node:readline");
    for await (const line of createInterface({ input: createReadStream(this.path) })) {
      // The key ends the line, so a line that was cut short matches no job.
      const [receipt, key] = line.split("\t");
      this.receipts.set(key, receipt);
    }
  }

  async run(job: Job, workshop: Workshop): Promise<JobReport> {
    const bytes = await readInput(job.input, job).catch(() => undefined);
    if (!bytes) return runJob(job, workshop);
    const key = fingerprint({ ...job, input: basename(job.input) }, bytes);
    const earlier: Receipt | null = JSON.parse(this.receipts.get(key) ?? "null");
    if (earlier && (await stillHolds(earlier))) return { ...earlier.report, input: job.input, skipped: true };
    const report = await runJob(job, workshop, bytes);
    if (!report.error) appendFileSync(this.path, `\n${JSON.stringify(await receiptFor(report))}\t${key}`);
    return report;
  }
}
