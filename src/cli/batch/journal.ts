import { createHash } from "node:crypto";
import { appendFileSync, createReadStream, existsSync, mkdirSync } from "node:fs";
import { basename, join } from "node:path";
import manifest from "../../../package.json" with { type: "json" };
import type { Job, JobReport } from "../job.ts";
import { stat } from "../storage/storage.ts";

const FILE_NAME = ".gridwright-journal";

interface Entry {
  report: JobReport;
  /** Of each output as it was written. */
  versions: (string | undefined)[];
}

/** The same for the same content, options, outputs and release. */
export const fingerprint = (job: Job, content: string | Uint8Array): string =>
  createHash("sha256")
    .update(JSON.stringify([manifest.version, job]))
    .update(content)
    .digest("base64url");

const versionsOf = ({ outputs }: JobReport): Promise<Entry["versions"]> =>
  Promise.all(outputs.map(async (output) => (await stat(output))?.version));

/** The jobs that an output folder has seen through. Every batch writes it, since nobody plans to be interrupted. */
export class Journal {
  private readonly path: string;
  private readonly earlier = new Map<string, string>();

  constructor(folder: string) {
    mkdirSync(folder, { recursive: true });
    this.path = join(folder, FILE_NAME);
  }

  keyOf({ input, ...rest }: Job, content: Uint8Array): string {
    return fingerprint({ input: basename(input), ...rest }, content);
  }

  async load(): Promise<void> {
    if (!existsSync(this.path)) return;
    const { createInterface } = await import("node:readline");
    for await (const line of createInterface({ input: createReadStream(this.path) })) {
      // The key ends the line, so a line that was cut short has none.
      const [entry, key] = line.split("\t");
      if (key) this.earlier.set(key, entry);
    }
  }

  /** The report of an earlier run, if its outputs are still as it left them. */
  async recall(key: string): Promise<JobReport | undefined> {
    const line = this.earlier.get(key);
    if (!line) return undefined;
    const { report, versions }: Entry = JSON.parse(line);
    return String(await versionsOf(report)) === String(versions) ? report : undefined;
  }

  async record(key: string, report: JobReport): Promise<void> {
    const entry: Entry = { report, versions: await versionsOf(report) };
    appendFileSync(this.path, `\n${JSON.stringify(entry)}\t${key}`);
  }
}
