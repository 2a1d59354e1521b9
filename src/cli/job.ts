/** One input to its outputs. A single file, a batch and the queue all run this. */
import { basename } from "node:path";
import { checkLimit, DEFAULT_LIMITS } from "../model/limits.ts";
import type { ConvertOptions } from "../model/options.ts";
import { parseDecisions } from "../model/parse.ts";
import { type Failure, failureOf, JobError } from "./failure.ts";
import { type Order, produce, type Tally } from "./product.ts";
import { STANDARD_STREAM } from "./storage/address.ts";
import { read, write } from "./storage/storage.ts";
import type { Crew } from "./threads/crew.ts";

export interface Reading {
  options: Omit<ConvertOptions, "password" | "decisions" | "signal" | "onProgress" | "ocrEngine">;
  decisions?: { address: string; version: string };
}

/** Plain data with no password and no text of the document, so that it can be queued and compared. */
export interface Job extends Reading {
  input: string;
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
  /** An earlier run did it, and these are its figures. */
  skipped?: true;
}

export interface Workshop {
  crew: Crew;
  password: string | undefined;
}

async function readDecisions(address: string): Promise<ConvertOptions["decisions"]> {
  try {
    return await parseDecisions(await read(address));
  } catch (error) {
    const { code, message } = failureOf(error);
    throw new JobError({ code, message: `${address}: ${message}` });
  }
}

export async function optionsFor(
  input: string,
  reading: Reading,
  password: string | undefined,
): Promise<ConvertOptions> {
  const name = input === STANDARD_STREAM ? undefined : basename(input);
  const decisions = reading.decisions && (await readDecisions(reading.decisions.address));
  return { ...reading.options, name, password, decisions };
}

export const readInput = (input: string, { options }: Reading): Promise<Uint8Array> =>
  read(input, (size) => checkLimit({ ...DEFAULT_LIMITS, ...options.limits }, "fileBytes", size));

/** By its name if that says, since a PDF may have anything before its header; otherwise by its first character. */
function isSavedDocument(input: string, bytes: Uint8Array): boolean {
  if (/\.(json|pdf)$/i.test(input)) return /json$/i.test(input);
  return new TextDecoder().decode(bytes.subarray(0, 64)).trimStart().startsWith("{");
}

/** Never throws: a failure is in the report. */
export async function runJob(job: Job, { crew, password }: Workshop, content?: Uint8Array): Promise<JobReport> {
  const { input, order } = job;
  const startedMs = performance.now();
  const seconds = (): number => Math.round(performance.now() - startedMs) / 1000;
  const outputs: string[] = [];
  try {
    const bytes = content ?? (await readInput(input, job));
    const { files, tally } = isSavedDocument(input, bytes)
      ? await produce(await (await import("./saved.ts")).openSaved(job, bytes), order)
      : await crew.convert(bytes, await optionsFor(input, job, password), order);
    for (const file of files) {
      await write(file.address, file.content);
      outputs.push(file.address);
    }
    return { input, status: tally.coverage.failed ? "partial" : "converted", ...tally, outputs, seconds: seconds() };
  } catch (error) {
    return { input, status: "failed", outputs, seconds: seconds(), error: failureOf(error) };
  }
}
