import { fileURLToPath } from "node:url";
import type { Command } from "commander";
import { wholeNumber } from "../flags.ts";

const DEFAULT_PORT = 4000;

export function addAppCommand(program: Command): void {
  program
    .command("app")
    .description("serve the browser converter on localhost")
    .option("--port <N>", "0 picks a free one", wholeNumber(0, 65_535), DEFAULT_PORT)
    .action(async ({ port }: { port: number }) => {
      const { serve } = await import("../serve.ts");
      const url = await serve(fileURLToPath(new URL("../app", import.meta.url)), port);
      console.log(`Gridwright is at ${url} (Ctrl-C stops it)`);
    });
}
