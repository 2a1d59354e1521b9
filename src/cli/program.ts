import { Command, CommanderError } from "commander";
import manifest from "../../package.json" with { type: "json" };
import { addAppCommand } from "./commands/app.ts";
import { addConvertCommand } from "./commands/convert.ts";
import { addInspectCommand } from "./commands/inspect.ts";
import { addMcpCommand } from "./commands/mcp.ts";
import { addQueueCommand } from "./commands/queue.ts";
import { causeOf, failureOf, UsageError } from "./failure.ts";
import { EXIT } from "./summary.ts";
import { say } from "./terminal.ts";

export function exitWith(error: unknown): never {
  if (error instanceof CommanderError) process.exit(error.exitCode && EXIT.usage);
  // Whoever read standard output has had enough, as `head` does.
  if ((error as NodeJS.ErrnoException).code === "EPIPE") process.exit(EXIT.read);
  say(`gridwright: ${causeOf(error)}`);
  process.exit(error instanceof UsageError || failureOf(error).code === "bad-option" ? EXIT.usage : EXIT.failed);
}

export async function run(args: string[]): Promise<void> {
  const program = new Command("gridwright")
    .description(manifest.description)
    .version(manifest.version)
    .enablePositionalOptions()
    .showHelpAfterError("See gridwright --help.")
    .exitOverride();
  for (const add of [addInspectCommand, addAppCommand, addQueueCommand, addMcpCommand, addConvertCommand]) add(program);
  await program.parseAsync(args, { from: "user" });
}
