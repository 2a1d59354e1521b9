/** The converters under comparison, and the command lines that run them. */
import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { buildSync } from "esbuild";

export const PEERS = ["pdf-inspector", "liteparse"] as const;
export const TOOLS = ["gridwright", ...PEERS] as const;
export type Peer = (typeof PEERS)[number];
export type Tool = (typeof TOOLS)[number];
export type CommandLine = [program: string, ...args: string[]];

const DIST = join(import.meta.dirname, "../dist");
const PEER_FOLDER = join(import.meta.dirname, "peers");
/** Inside the peers' folder, so that the scripts find its packages. */
const CHILD_FOLDER = join(PEER_FOLDER, "dist");

export const LIBRARY = join(DIST, "index.js");

/** The peers read neither pixels nor crops in the speed runs, so Gridwright does the same work. */
export const TEXT_ONLY = ["--ocr", "off", "--assets", "none"];

export function prepareTools(tools: readonly Tool[]): void {
  if (tools.includes("gridwright") && !existsSync(LIBRARY)) throw new Error("Run `npm run build` first.");
  if (tools.some((tool) => tool !== "gridwright") && !existsSync(join(PEER_FOLDER, "node_modules"))) {
    const flags = ["--no-package-lock", "--ignore-scripts", "--no-audit", "--no-fund"];
    execFileSync("npm", ["install", "--prefix", PEER_FOLDER, ...flags], { stdio: ["ignore", 2, 2] });
  }
  // Compiled ahead, or a TypeScript loader's start-up would count against whatever is being timed.
  const entryPoints = [join(import.meta.dirname, "children/*.ts")];
  buildSync({ entryPoints, outdir: CHILD_FOLDER, bundle: true, platform: "node", format: "esm", packages: "external" });
}

export const gridwright = (...args: string[]): CommandLine => [process.execPath, join(DIST, "cli.cjs"), ...args];

export function child(
  name: "convert-files" | "convert-warm" | "ocr-files" | "time-features",
  ...args: string[]
): CommandLine {
  return [process.execPath, join(CHILD_FOLDER, `${name}.js`), ...args];
}

/** Converts files to `<name>.md` in a folder. The flags are for Gridwright alone. */
export function toMarkdownFiles(tool: Tool, files: string[], folder: string, flags: string[]): CommandLine {
  return tool === "gridwright"
    ? gridwright(...files, "--out-dir", folder, "--quiet", ...flags)
    : child("convert-files", tool, folder, ...files);
}
