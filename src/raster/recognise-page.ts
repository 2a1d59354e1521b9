import type { PageMarks } from "../model/marks.ts";
import type { Settings } from "../model/options.ts";
import type { Pixels } from "./pixels.ts";
import { type Job, triage } from "./triage.ts";

/** The page's marks, with whatever can only be read from pixels replaced by the text, rules and ink found there. */
export async function withRecognisedText(marks: PageMarks, pixels: Pixels, settings: Settings): Promise<PageMarks> {
  if (settings.ocr === "off") return marks;
  const jobs: Job[] = [];
  for (const job of triage(marks, settings.ocr === "force")) {
    if (!job.doubtful || (await (await import("./scan/glance.ts")).holdsText(marks, job, pixels))) jobs.push(job);
  }
  return jobs.length ? (await import("./jobs.ts")).runJobs(marks, jobs, pixels) : marks;
}
