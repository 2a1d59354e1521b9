import type { Figures } from "./scorer.ts";

/** Gridwright's figures for each tuned file, keyed by "set/file". */
export type SavedRun = Record<string, Figures>;

export interface Change {
  file: string;
  figure: string;
  before: number;
  after: number;
}

/** The figures that moved, the largest fall first. A figure that only one run has counts as 0 in the other. */
export function changesBetween(saved: SavedRun, current: SavedRun): Change[] {
  return Object.keys(current)
    .filter((file) => file in saved)
    .flatMap((file) =>
      Object.keys({ ...saved[file], ...current[file] }).map(
        (figure): Change => ({ file, figure, before: saved[file][figure] ?? 0, after: current[file][figure] ?? 0 }),
      ),
    )
    .filter(({ before, after }) => before !== after)
    .sort((a, b) => a.after - a.before - (b.after - b.before));
}
