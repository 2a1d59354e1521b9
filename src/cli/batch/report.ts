import { appendFileSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { causeOf, UsageError } from "../failure.ts";
import type { JobReport } from "../job.ts";

/** Starts a JSON Lines report. Lines are added as jobs end, so that it can be watched and outlives a crash. */
export function openReport(path: string | undefined): (report: JobReport) => void {
  if (path === undefined) return () => {};
  try {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, "");
  } catch (error) {
    throw new UsageError(`cannot write ${path}: ${causeOf(error)}`);
  }
  return (report) => appendFileSync(path, `${JSON.stringify(report)}\n`);
}
