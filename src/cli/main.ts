#!/usr/bin/env node
import { Command, CommanderError } from "commander";
import manifest from "../../package.json" with { type: "json" };
import { messageOf } from "../model/errors.ts";
import { addConvertCommand } from "./commands/convert.ts";
import { causeOf, UsageError } from "./failure.ts";
import { EXIT } from "./summary.ts";
import { say } from "./terminal.ts";

function fail(error: unknown): never {
  if (error instanceof CommanderError) process.exit(error.exitCode && EXIT.usage);
  say(`gridwright: ${messageOf(error)}`);
  process.exit(error instanceof UsageError ? EXIT.usage : EXIT.failed);
}

process.on("uncaughtException", (error: NodeJS.ErrnoException) => {
  // Whoever read standard output has had enough, as `head` does.
  if (error.code === "EPIPE") process.exit(EXIT.read);
  fail(causeOf(error));
});

const program = new Command("gridwright")
  .description(manifest.description)
  .version(manifest.version)
  .enablePositionalOptions()
  .showHelpAfterError("See gridwright --help.")
  .exitOverride();
addConvertCommand(program);
program.parseAsync().catch(fail);
