import type { Command } from "commander";
import { protectInputs } from "../batch/plan.ts";
import { failureOf } from "../failure.ts";
import { addReadingFlags, passwordOption, type ReadingFlags, readingOf } from "../flags.ts";
import { optionsFor, readInput } from "../job.ts";
import { STANDARD_STREAM } from "../storage/address.ts";
import { write } from "../storage/storage.ts";
import { EXIT, sayAbout } from "../summary.ts";
import { askPassword, canAskPassword } from "../terminal.ts";

interface InspectFlags extends ReadingFlags {
  output?: string;
  password?: string;
}

async function inspectInput(input: string, flags: InspectFlags): Promise<void> {
  const { output = STANDARD_STREAM, password } = flags;
  await protectInputs([input, flags.decisions], [output]);
  const reading = await readingOf(flags);
  const { inspect } = await import("../../inspect/inspect.ts");
  try {
    await write(output, await inspect(await readInput(input, reading), await optionsFor(input, reading, password)));
  } catch (error) {
    const failure = failureOf(error);
    if (password === undefined && canAskPassword(input, failure)) {
      return inspectInput(input, { ...flags, password: await askPassword(input) });
    }
    sayAbout(input, [failure.message]);
    process.exitCode = failure.code === "bad-option" ? EXIT.usage : EXIT.failed;
  }
}

export function addInspectCommand(program: Command): void {
  const command = program
    .command("inspect")
    .description("draw each page, what was found on it, and why")
    .argument("<input>", 'a PDF or scan, or "-" for standard input')
    .option("-o, --output <file>", "an HTML file (default: standard output)");
  addReadingFlags(command).addOption(passwordOption()).action(inspectInput);
}
