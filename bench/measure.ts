/** Whole processes, pinned with taskset and measured with GNU time. */
import { spawnSync } from "node:child_process";
import { median } from "../src/geometry/series.ts";
import type { CommandLine } from "./tools.ts";

export interface Job {
  command: CommandLine;
  /** One by default. */
  cores?: number;
}

export interface Measurement {
  seconds: number;
  cpuSeconds: number;
  peakMegabytes: number;
  /** The standard output of each run. */
  outputs: string[];
}

export function measure({ command, cores = 1 }: Job): Measurement {
  const args = ["--format", "%U %S %M", "taskset", "--cpu-list", `0-${cores - 1}`, ...command];
  const start = performance.now();
  const { error, status, stdout, stderr } = spawnSync("time", args, { encoding: "utf8", maxBuffer: Infinity });
  const seconds = (performance.now() - start) / 1000;
  if (error) throw new Error("The speed benchmarks need GNU time and taskset.", { cause: error });
  if (status !== 0) throw new Error(`${command.slice(1, 4).join(" ")} failed:\n${stderr}`);
  const [user, system, kilobytes] = stderr.trim().split(/\s+/).slice(-3).map(Number);
  return { seconds, cpuSeconds: user + system, peakMegabytes: kilobytes / 1024, outputs: [stdout] };
}

/** The median of each job's runs. The jobs take turns, so a slow spell of the machine falls on all of them. */
export function interleave(jobs: readonly Job[], runs: number): Measurement[] {
  const rounds = Array.from({ length: runs }, () => jobs.map(measure));
  return jobs.map((_, i) => {
    const own = rounds.map((round) => round[i]);
    return {
      seconds: median(own.map((run) => run.seconds)),
      cpuSeconds: median(own.map((run) => run.cpuSeconds)),
      peakMegabytes: median(own.map((run) => run.peakMegabytes)),
      outputs: own.flatMap((run) => run.outputs),
    };
  });
}

export const COST_HEADER = ["Wall s", "CPU s", "Peak MB"];

export function costCells({ seconds, cpuSeconds, peakMegabytes }: Measurement): string[] {
  return [seconds.toFixed(3), cpuSeconds.toFixed(2), peakMegabytes.toFixed(0)];
}
