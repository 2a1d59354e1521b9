import { execFileSync } from "node:child_process";
import { rm } from "node:fs/promises";
import { isAbsolute } from "node:path";
import { build } from "rolldown";

function bundle(platform: "node" | "browser", input: Record<string, string>, dir: string): Promise<unknown> {
  const isPackage = (id: string): boolean => !/^[.#]/.test(id) && !isAbsolute(id);
  const output = { dir, chunkFileNames: "chunks/[name]-[hash].js", comments: { jsdoc: false } };
  // The library exports some writers that the command loads on need.
  return build({ platform, input, external: isPackage, output, checks: { ineffectiveDynamicImport: false } });
}

export async function buildLibrary(): Promise<void> {
  await rm("dist/chunks", { recursive: true, force: true });
  await bundle("node", { index: "./src/index.ts", langchain: "./src/integrations/langchain.ts" }, "dist");
}

export async function buildBrowserLibrary(): Promise<void> {
  await rm("dist/browser", { recursive: true, force: true });
  await bundle("browser", { index: "./src/index.ts" }, "dist/browser");
}

export function buildTypes(): void {
  execFileSync(process.execPath, ["node_modules/typescript/bin/tsc", "-p", "tsconfig.types.json"], {
    stdio: "inherit",
  });
}
