import { execFileSync } from "node:child_process";
import { rm } from "node:fs/promises";
import { type BuildOptions, build } from "esbuild";

const SHARED: BuildOptions = {
  bundle: true,
  splitting: true,
  format: "esm",
  target: "es2025",
  packages: "external",
  chunkNames: "chunks/[name]-[hash]",
};

export async function buildLibrary(): Promise<void> {
  await rm("dist/chunks", { recursive: true, force: true });
  const entryPoints = { index: "src/index.ts", langchain: "src/integrations/langchain.ts" };
  await build({ ...SHARED, platform: "node", entryPoints, outdir: "dist" });
}

export async function buildBrowserLibrary(): Promise<void> {
  await rm("dist/browser", { recursive: true, force: true });
  await build({ ...SHARED, platform: "browser", entryPoints: ["src/index.ts"], outdir: "dist/browser" });
}

export function buildTypes(): void {
  execFileSync(process.execPath, ["node_modules/typescript/bin/tsc", "-p", "tsconfig.types.json"], {
    stdio: "inherit",
  });
}
