import type { JobReport } from "./job.ts";
import type { Tally } from "./product.ts";
import { STANDARD_STREAM } from "./storage/address.ts";

export const EXIT = { read: 0, failed: 1, usage: 2 };

const MAX_PAGES_NAMED = 10;

const STATES = ["represented", "suppressed", "unknown", "failed"] as const;

export const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? "" : "s"}`;

export const labelOf = (input: string): string => (input === STANDARD_STREAM ? "standard input" : input);

function pageList(pages: number[]): string {
  const more = pages.length > MAX_PAGES_NAMED ? ` and ${pages.length - MAX_PAGES_NAMED} more` : "";
  return `${pages.length > 1 ? "pages" : "page"} ${pages.slice(0, MAX_PAGES_NAMED).join(", ")}${more}`;
}

/** What a person must be told about one input, even with --quiet. */
export function problemsOf(report: JobReport, strict: boolean): string[] {
  const { error, failedPages = [], unreadPages = [], coverage } = report;
  return [
    error?.message,
    failedPages.length && `part of ${pageList(failedPages)} could not be read; it is marked in the output`,
    unreadPages.length && `warning: no text was read from scanned ${pageList(unreadPages)}`,
    strict && coverage?.unknown && `${counted(coverage.unknown, "unknown region")} (--strict)`,
  ].flatMap((problem) => (problem ? `gridwright: ${labelOf(report.input)}: ${problem}` : []));
}

/** The running totals of a batch. */
export class Summary {
  private readonly coverage: Tally["coverage"] = { represented: 0, suppressed: 0, unknown: 0, failed: 0 };
  private readonly sums = { pages: 0, tables: 0, objects: 0 };
  private files = 0;
  private failures = 0;
  private badOptions = 0;

  add(report: JobReport): void {
    this.files++;
    if (report.error) this.failures++;
    if (report.error?.code === "bad-option") this.badOptions++;
    for (const key of ["pages", "tables", "objects"] as const) this.sums[key] += report[key] ?? 0;
    for (const state of STATES) this.coverage[state] += report.coverage?.[state] ?? 0;
  }

  exitCode(strict: boolean): number {
    if (this.badOptions === this.files) return EXIT.usage;
    return this.failures || this.coverage.failed || (strict && this.coverage.unknown) ? EXIT.failed : EXIT.read;
  }

  /** Nothing for a lone file that failed: its one line has said it all. */
  line(skipped: number): string | undefined {
    if (this.files === 1 && this.failures) return undefined;
    const notes = [skipped && `${skipped} already done`, this.failures && `${this.failures} failed`].filter(Boolean);
    const files = `${counted(this.files, "file")}${notes.length ? ` (${notes.join(", ")})` : ""}`;
    const { pages, tables, objects } = this.sums;
    const found = [counted(pages, "page"), counted(tables, "table"), counted(objects, "object")];
    const coverage = STATES.map((state) => `${this.coverage[state]} ${state}`);
    return `${[files, ...found].join(", ")}; coverage: ${coverage.join(", ")}`;
  }
}
