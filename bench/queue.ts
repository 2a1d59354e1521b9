/** The queue's cost for each job and its throughput, beside a local batch: `npm run bench:queue [-- file.pdf count]`. */
import { execFile } from "node:child_process";
import { copyFileSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { pdf } from "../test/support/pdf.ts";
import { startRedis } from "../test/support/services.ts";
import { printTable, type Row } from "./report.ts";
import { gridwright } from "./tools.ts";

const BLANK_JOBS = 3000;

const [sample = "examples/lease.pdf", count = "1000"] = process.argv.slice(2);
const scratch = mkdtempSync(join(tmpdir(), "gridwright-bench-"));
const redis = await startRedis();

/** The seconds until all the commands, started together, have ended. */
async function seconds(...commands: string[]): Promise<number> {
  const options = { cwd: scratch, env: { GRIDWRIGHT_REDIS: redis.url } };
  const startedMs = performance.now();
  const lines = commands.map((command) => gridwright(...command.split(" ")));
  await Promise.all(lines.map(([program, ...args]) => promisify(execFile)(program, args, options)));
  return (performance.now() - startedMs) / 1000;
}

function fill(folder: string, file: string, copies: number): void {
  mkdirSync(join(scratch, folder));
  for (let i = 0; i < copies; i++) copyFileSync(file, join(scratch, folder, `${i}.pdf`));
}

const conversion = (folder: string, run: string): string =>
  `${folder} --out-dir ${folder}-${run} --assets none --ocr off`;

const locally = (folder: string): Promise<number> => seconds(`${conversion(folder, "local")} --jobs 1 --quiet`);

async function queued(folder: string, workers: number): Promise<{ add: number; work: number }> {
  await redis.client.flushall();
  const add = await seconds(`queue add ${conversion(folder, `queued${workers}`)}`);
  return { add, work: await seconds(...Array(workers).fill("queue work --drain --jobs 1 --quiet")) };
}

const redisBytes = async (): Promise<number> =>
  Number(/used_memory:(\d+)/.exec(await redis.client.info("memory"))?.[1]);

async function overhead(): Promise<Row[]> {
  writeFileSync(join(scratch, "blank.pdf"), pdf(""));
  fill("blank", join(scratch, "blank.pdf"), BLANK_JOBS);
  const [bytesBefore, local] = [await redisBytes(), await locally("blank")];
  const { add, work } = await queued("blank", 1);
  const each = (total: number): string => `${((total * 1000) / BLANK_JOBS).toFixed(2)} ms`;
  return [
    ["Local batch", each(local)],
    ["queue add", each(add)],
    ["queue work, beyond the local batch", each(work - local)],
    ["Kept in Redis", `${Math.round(((await redisBytes()) - bytesBefore) / BLANK_JOBS)} bytes`],
  ];
}

async function throughput(): Promise<Row[]> {
  fill("real", sample, Number(count));
  const rate = (total: number): string => (Number(count) / total).toFixed(1);
  return [
    ["Local batch, one job", rate(await locally("real"))],
    ["One worker", rate((await queued("real", 1)).work)],
    ["Two workers", rate((await queued("real", 2)).work)],
  ];
}

try {
  printTable(`${BLANK_JOBS} blank pages, start-up included`, ["Work", "For each job"], await overhead());
  printTable(`${count} copies of ${sample}`, ["Run", "Files a second"], await throughput());
} finally {
  await redis.stop();
  rmSync(scratch, { recursive: true });
}
