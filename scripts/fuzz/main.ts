/** The long run: node scripts/fuzz/main.ts [COUNT [FIRST]]. Each input that shows a fault is saved in out/fuzz. */
import { fork } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { inputFor, loadSeeds, runCase } from "./cases.ts";

const HANG_SECONDS = 300;
const SLOW_CPU_SECONDS = 5;
const PROGRESS_EVERY = 10_000;
const MOST_MEGABYTES = 1024;

interface Report {
  number: number;
  outcome: "read" | "refused" | "fault";
  fault: string | undefined;
  cpuSeconds: number;
  megabytes: number;
}

const [count = 200_000, first = 0] = process.argv.slice(2).map(Number);
const seeds = await loadSeeds();

/** Runs in a child process, so that a hang or a crash is seen and the run goes on. */
async function work(): Promise<void> {
  for (let number = first; number < first + count; number++) {
    const start = process.cpuUsage();
    let fault: string | undefined;
    const outcome = await runCase(seeds, number).catch((error: Error) => {
      fault = error.stack;
      return "fault" as const;
    });
    const { user, system } = process.cpuUsage(start);
    const report: Report = {
      number,
      outcome,
      fault,
      cpuSeconds: (user + system) / 1e6,
      megabytes: process.memoryUsage.rss() / 2 ** 20,
    };
    await new Promise((sent) => process.send?.(report, sent));
  }
}

async function supervise(): Promise<void> {
  const totals = { read: 0, refused: 0, fault: 0, slowestCpuSeconds: 0, peakMegabytes: 0 };
  const record = (number: number, fault: string): void => {
    mkdirSync("out/fuzz", { recursive: true });
    writeFileSync(`out/fuzz/${number}`, inputFor(seeds, number));
    console.log(`case ${number}: ${fault}`);
    process.exitCode = 1;
  };
  for (let next = first; next < first + count;) {
    const child = fork(fileURLToPath(import.meta.url), [first + count - next, next].map(String));
    const watchdog = setTimeout(() => child.kill("SIGKILL"), HANG_SECONDS * 1000);
    child.on("message", ({ number, outcome, fault, cpuSeconds, megabytes }: Report) => {
      watchdog.refresh();
      next = number + 1;
      totals[outcome]++;
      totals.slowestCpuSeconds = Math.max(totals.slowestCpuSeconds, cpuSeconds);
      totals.peakMegabytes = Math.max(totals.peakMegabytes, Math.round(megabytes));
      if (next % PROGRESS_EVERY === 0) console.log(next, JSON.stringify(totals));
      if (fault) record(number, fault);
      else if (cpuSeconds > SLOW_CPU_SECONDS || megabytes > MOST_MEGABYTES)
        record(number, `${cpuSeconds} s, ${megabytes} MB`);
    });
    await once(child, "close");
    clearTimeout(watchdog);
    if (next < first + count) record(next++, "hung or crashed");
  }
  console.log(totals);
}

await (process.send ? work() : supervise());
