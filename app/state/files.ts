/** The open files, and the options that they are converted with. */
import { signal } from "@preact/signals";
import type { Options } from "../worker/protocol.ts";
import { Job } from "./job.ts";

export const options = signal<Options>({ ocr: "auto", furniture: "drop", join: true });
export const jobs = signal<Job[]>([]);
export const shownJob = signal<Job | undefined>(undefined);

/** A file is converted when it is first shown, so that a dropped folder's worth does not start all at once. */
export function show(job: Job | undefined): void {
  shownJob.value = job;
  if (job?.status.value.type === "waiting") void job.start(options.value);
}

export function openFiles(files: Iterable<File>): void {
  const added = [...files].map((file) => new Job(file));
  jobs.value = [...jobs.value, ...added];
  if (added.length) show(added[0]);
}

export async function openExample(): Promise<void> {
  const { default: uri } = await import("../../examples/lease.pdf?inline");
  openFiles([new File([await (await fetch(uri)).blob()], "lease.pdf")]);
}

export const hasUnsavedDecisions = ({ decisions, saved }: Job): boolean =>
  decisions.value.length > 0 && decisions.value !== saved;

export function close(job: Job): void {
  if (hasUnsavedDecisions(job) && !confirm("Close this file without saving your decisions?")) return;
  job.cancel();
  jobs.value = jobs.value.filter((other) => other !== job);
  show(jobs.value.at(-1));
}
