import { createHash } from "node:crypto";
import manifest from "../../../package.json" with { type: "json" };
import type { Job, JobReport } from "../job.ts";
import { stat } from "../storage/storage.ts";

/** What is remembered of a finished job, so that it is not done again. */
export interface Receipt {
  report: JobReport;
  /** Of each output as it was written. */
  versions: string[];
}

/** The same for the same content, options, outputs and release. */
export const fingerprint = (job: Job, content: string | Uint8Array): string =>
  createHash("sha256")
    .update(JSON.stringify([manifest.version, job]))
    .update(content)
    .digest("base64url");

export async function receiptFor(report: JobReport): Promise<Receipt> {
  const versions = await Promise.all(report.outputs.map(async (output) => (await stat(output))?.version ?? ""));
  return { report, versions };
}

/** Whether the outputs are still as the job left them. */
export async function stillHolds({ report, versions }: Receipt): Promise<boolean> {
  return String((await receiptFor(report)).versions) === String(versions);
}
