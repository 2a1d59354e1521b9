import { GridwrightError, messageOf } from "../model/errors.ts";
import type { PageMarks } from "../model/marks.ts";
import type { Settings } from "../model/options.ts";
import type { Pixels } from "./pixels.ts";
import { type Job, triage } from "./triage.ts";

async function recognise(marks: PageMarks, candidates: Job[], pixels: Pixels): Promise<PageMarks> {
  const jobs: Job[] = [];
  for (const job of candidates) {
    if (!job.doubtful || (await (await import("./scan/glance.ts")).holdsText(marks, job, pixels))) jobs.push(job);
  }
  return jobs.length ? (await import("./jobs/run.ts")).runJobs(marks, jobs, pixels) : marks;
}

/** The page's marks, with whatever can only be read from pixels replaced by the text, rules and ink found there. */
export async function withRecognisedText(marks: PageMarks, pixels: Pixels, settings: Settings): Promise<PageMarks> {
  const jobs = settings.ocr === "off" ? [] : triage(marks, settings.ocr === "force");
  if (!jobs.length) return marks;
  try {
    return await recognise(marks, jobs, pixels);
  } catch (error) {
    settings.signal?.throwIfAborted();
    if (error instanceof GridwrightError) throw error;
    // A renderer or an engine that fails costs only the areas that needed it.
    const fault = { stage: "recognition", message: messageOf(error) };
    const failures = jobs.map(({ area: { left, top, right, bottom } }) => ({ left, top, right, bottom, ...fault }));
    return { ...marks, failures: [...marks.failures, ...failures] };
  }
}
