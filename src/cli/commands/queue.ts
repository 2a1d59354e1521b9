import { type Command, Option } from "commander";
import { addReadingFlags, addRunningFlags, addWritingFlags, wholeNumber } from "../flags.ts";
import { withPackages } from "../optional.ts";
import type { AddFlags } from "../queue/add.ts";
import type { QueueFlags } from "../queue/connect.ts";
import type { StatusFlags } from "../queue/status.ts";
import type { WorkFlags } from "../queue/work.ts";

const DEFAULT_ATTEMPTS = 8;
const DEFAULT_TAKEOVER_SECONDS = 30;

async function run<Module>(load: () => Promise<Module>, use: (module: Module) => Promise<number>): Promise<void> {
  process.exitCode = await use(await withPackages("bullmq ioredis", load));
}

export function addQueueCommand(program: Command): void {
  const queue = program.command("queue").description("convert on many machines, through Redis or Valkey");
  const command = (name: string, description: string): Command =>
    queue
      .command(name)
      .description(description)
      .addOption(new Option("--redis <url>", "such as redis://host:6379").env("GRIDWRIGHT_REDIS").makeOptionMandatory())
      .option("--queue <name>", "to keep several runs apart in one Redis", "default");

  const add = command("add", "queue files and folders; adding twice does the work once")
    .argument("<inputs...>", "paths that every worker can read, or s3:// addresses")
    .requiredOption("--out-dir <folder>", "a path that every worker can write, or an s3:// address")
    .option("--attempts <N>", "when a file cannot be read or written", wholeNumber(1, 20), DEFAULT_ATTEMPTS)
    .option("--strict", "count a file with unknown regions as failed");
  addReadingFlags(addWritingFlags(add)).action((inputs: string[], flags: AddFlags) =>
    run(
      () => import("../queue/add.ts"),
      ({ addToQueue }) => addToQueue(inputs, flags),
    ),
  );

  const work = command("work", "convert queued files; SIGTERM finishes those in hand")
    .option("--drain", "stop when no job is left")
    .option(
      "--takeover <seconds>",
      "silence after which a worker counts as dead",
      wholeNumber(1),
      DEFAULT_TAKEOVER_SECONDS,
    );
  addRunningFlags(work).action((flags: WorkFlags) =>
    run(
      () => import("../queue/work.ts"),
      ({ work }) => work(flags),
    ),
  );

  command("status", "count the jobs, and list the failures with their causes")
    .option("--report <file>", "write a line of JSON for each finished job")
    .action((flags: StatusFlags) =>
      run(
        () => import("../queue/status.ts"),
        ({ showStatus }) => showStatus(flags),
      ),
    );

  command("retry", "queue the failed jobs again").action((flags: QueueFlags) =>
    run(
      () => import("../queue/status.ts"),
      ({ retryFailed }) => retryFailed(flags),
    ),
  );
}
