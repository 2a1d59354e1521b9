/** One input to its outputs. A single file, a batch and the queue all run this. */
import { basename } from "node:path";
import type { ConvertOptions } from "../model/options.ts";
import { type Failure, failureOf } from "./failure.ts";
import { type Order, produce, type Tally } from "./product.ts";
import { STANDARD_STREAM } from "./storage/address.ts";
import { read, write } from "./storage/storage.ts";
import type { Crew } from "./threads/crew.ts";

/** Plain data without a password, so that it can be queued and compared. */
export interface Job {
  input: string;
  options: Omit<ConvertOptions, "password" | "signal" | "onProgress" | "ocrEngine">;
  order: Order;
}

/** A line of the report. It holds no text of the document. */
export interface JobReport extends Partial<Tally> {
  input: string;
  /** "partial" is written, but with parts that could not be read. */
  status: "converted" | "partial" | "failed";
  outputs: string[];
  seconds: number;
  error?: Failure;
}

export interface Workshop {
  crew: Crew;
  password: string | undefined;
}

export const nameOf = (input: string): string | undefined => (input === STANDARD_STREAM ? undefined : basename(input));

function isSavedDocument(input: string, bytes: Uint8Array): boolean {
  return input === STANDARD_STREAM ? bytes[0] === "{".charCodeAt(0) : /\.json$/i.test(input);
}

/** Never throws: a failure is in the report. */
export async function runJob(job: Job, { crew, password }: Workshop, content?: Uint8Array): Promise<JobReport> {
  const { input, options, order } = job;
  const startedMs = performance.now();
  const seconds = (): number => Math.round(performance.now() - startedMs) / 1000;
  const outputs: string[] = [];
  try {
    const bytes = content ?? (await read(input));
    const { files, tally } = isSavedDocument(input, bytes)
      ? await produce(await (await import("./saved.ts")).openSaved(job, bytes), order)
      : await crew.convert(bytes, { ...options, name: nameOf(input), password }, order);
    for (const file of files) {
      await write(file.address, file.content);
      outputs.push(file.address);
    }
    return { input, status: tally.coverage.failed ? "partial" : "converted", ...tally, outputs, seconds: seconds() };
  } catch (error) {
    return { input, status: "failed", outputs, seconds: seconds(), error: failureOf(error) };
  }
}
