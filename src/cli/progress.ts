import { fstatSync } from "node:fs";
import { clearStatus, say, showStatus } from "./terminal.ts";
import type { Crew } from "./threads/crew.ts";

const BAR_CELLS = 20;
const TERMINAL_INTERVAL_MS = 200;
const LOG_INTERVAL_MS = 5000;

export interface Advance {
  fileCount: number;
  filesDone: number;
  /** Of the files done, those that took no work and so say nothing about the pace. */
  filesSkipped: number;
  pagesDone: number;
}

function clock(seconds: number): string {
  const parts = [seconds / 3600, (seconds / 60) % 60, seconds % 60].map((part) => String(Math.floor(part)));
  return `${parts[0]}:${parts[1].padStart(2, "0")}:${parts[2].padStart(2, "0")}`;
}

export function progressLine(advance: Advance, inHand: { done: number; count: number }[], seconds: number): string {
  const { fileCount, filesDone, filesSkipped } = advance;
  const pages = inHand.reduce((sum, { done }) => sum + done, advance.pagesDone);
  const files = inHand.reduce((sum, { done, count }) => sum + done / (count || 1), filesDone);
  const worked = files - filesSkipped;
  const bar = "#".repeat(Math.floor((BAR_CELLS * files) / fileCount)).padEnd(BAR_CELLS, "-");
  const position = fileCount > 1 ? `${filesDone}/${fileCount} files` : `${pages}/${inHand[0]?.count ?? pages} pages`;
  const left = worked > 0 ? `, ${clock(((fileCount - files) * seconds) / worked)} left` : "";
  return `[${bar}] ${position}, ${(pages / seconds).toFixed(1)} pages/s${left}`;
}

/** Shows a bar on a terminal, and now and then a plain line elsewhere. Returns the function that stops it. */
export function showProgress(advance: Advance, crew: Crew): () => void {
  const startedMs = performance.now();
  const onTerminal = fstatSync(2).isCharacterDevice() && process.stderr.isTTY;
  const draw = (): void => {
    const inHand = crew.progress();
    if (advance.fileCount === 1 && !inHand[0]?.count) return;
    (onTerminal ? showStatus : say)(progressLine(advance, inHand, (performance.now() - startedMs) / 1000));
  };
  const timer = setInterval(draw, onTerminal ? TERMINAL_INTERVAL_MS : LOG_INTERVAL_MS).unref();
  return () => {
    clearInterval(timer);
    clearStatus();
  };
}
