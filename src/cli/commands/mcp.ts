import type { Command } from "commander";
import { withPackages } from "../optional.ts";

export function addMcpCommand(program: Command): void {
  program
    .command("mcp")
    .description("serve PDFs to a language model over the Model Context Protocol")
    .argument("<folders...>", "the only folders that it may read")
    .action(async (folders: string[]) => {
      const { serveMcp } = await withPackages("@modelcontextprotocol/sdk", () => import("../../integrations/mcp.ts"));
      await serveMcp(folders, program.version() ?? "");
    });
}
