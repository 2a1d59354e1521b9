import type { Tool } from "./tools.ts";

/** What every part of the benchmark is given. */
export interface Context {
  corpus: string;
  /** A folder that is removed afterwards. */
  scratch: string;
  tools: Tool[];
  /** Overrides each speed part's own number of runs. */
  runs: number | undefined;
}

/** A measured figure and the bound that it should keep. */
export interface Target {
  name: string;
  value: number;
  bound: "at least" | "at most";
  limit: number;
}

/** A speed part prints its measurements, and returns how they stand against its targets. */
export type SpeedPart = (context: Context) => Target[] | Promise<Target[]>;
