import { FORMATS } from "../write/formats.ts";
import { countCoverage } from "../write/view.ts";
import type { JobReport } from "./job.ts";
import type { Order } from "./product.ts";
import { STANDARD_STREAM } from "./storage/address.ts";
import { say } from "./terminal.ts";

export const EXIT = { read: 0, failed: 1, usage: 2 };

const MAX_PAGES_NAMED = 10;

const STATES = ["represented", "suppressed", "unknown", "failed"] as const;

export const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? "" : "s"}`;

function pageList(pages: number[]): string {
  const more = pages.length > MAX_PAGES_NAMED ? ` and ${pages.length - MAX_PAGES_NAMED} more` : "";
  return `${pages.length > 1 ? "pages" : "page"} ${pages.slice(0, MAX_PAGES_NAMED).join(", ")}${more}`;
}

/** Why an input counts as failed, if it does. */
export function faultOf({ error, failedPages, coverage }: JobReport, strict = false): string | undefined {
  if (error) return error.message;
  if (failedPages?.length) return `${pageList(failedPages)} could not be read in full; the output marks where`;
  return strict && coverage?.unknown ? `${counted(coverage.unknown, "unknown region")} (--strict)` : undefined;
}

/** What a person must be told about one input, even with --quiet. */
export function troublesOf(report: JobReport, strict = false): (string | undefined)[] {
  const { unreadPages } = report;
  const unread = unreadPages?.length ? `warning: no text was read from scanned ${pageList(unreadPages)}` : undefined;
  return [faultOf(report, strict), unread];
}

/** Says so when the files that were asked for are not the ones written. */
export function tableFilesNote({ formats, file }: Order, { error, tables, outputs }: JobReport): string | undefined {
  if (error || !formats.every((format) => FORMATS[format].tablesOnly)) return undefined;
  if (!tables) return "warning: it has no table, so nothing was written";
  return file && !outputs.includes(file) ? `${tables} tables, one to a file: ${outputs[0]} and so on` : undefined;
}

export function sayAbout(input: string, notes: (string | undefined)[]): void {
  for (const note of notes)
    if (note) say(`gridwright: ${input === STANDARD_STREAM ? "standard input" : input}: ${note}`);
}

/** The running totals of a batch. */
export class Summary {
  private readonly coverage = countCoverage([]);
  private readonly found = { pages: 0, tables: 0, objects: 0, doubtfulCells: 0 };
  private readonly files = { all: 0, skipped: 0, failed: 0, faulty: 0, misused: 0 };

  add(report: JobReport, strict = false): void {
    this.files.all++;
    if (report.skipped) this.files.skipped++;
    if (report.error) this.files.failed++;
    if (report.error?.code === "bad-option") this.files.misused++;
    if (faultOf(report, strict)) this.files.faulty++;
    for (const key of ["pages", "tables", "objects", "doubtfulCells"] as const) this.found[key] += report[key] ?? 0;
    for (const state of STATES) this.coverage[state] += report.coverage?.[state] ?? 0;
  }

  isEmpty(): boolean {
    return this.files.failed === this.files.all;
  }

  exitCode(): number {
    if (!this.files.faulty) return EXIT.read;
    return this.files.misused === this.files.all ? EXIT.usage : EXIT.failed;
  }

  line(): string {
    const { all, skipped, failed } = this.files;
    const notes = [skipped && `${skipped} already done`, failed && `${failed} failed`].filter(Boolean);
    const files = `${counted(all, "file")}${notes.length ? ` (${notes.join(", ")})` : ""}`;
    const { pages, tables, objects, doubtfulCells } = this.found;
    const doubts = doubtfulCells ? ` (${counted(doubtfulCells, "doubtful cell")})` : "";
    const counts = [files, counted(pages, "page"), counted(tables, "table") + doubts, counted(objects, "object")];
    return `${counts.join(", ")}; coverage: ${STATES.map((state) => `${this.coverage[state]} ${state}`).join(", ")}`;
  }
}
