import { chmod } from "node:fs/promises";
import { type BuildOptions, build } from "esbuild";
import { packRasterAssets } from "./raster-assets.ts";

const SHARED: BuildOptions = {
  bundle: true,
  splitting: true,
  format: "esm",
  target: "es2023",
  packages: "external",
  logLevel: "warning",
};

export async function buildCommand(): Promise<void> {
  await build({
    ...SHARED,
    platform: "node",
    entryPoints: { cli: "src/cli/main.ts", "cli-worker": "src/cli/threads/worker.ts" },
    outdir: "dist",
    chunkNames: "cli-[name]-[hash]",
  });
  await chmod("dist/cli.js", 0o755);
}

export async function buildLibrary(): Promise<void> {
  await build({ ...SHARED, platform: "node", entryPoints: ["src/index.ts"], outdir: "dist" });
  await packRasterAssets();
  await build({ ...SHARED, platform: "browser", entryPoints: ["src/index.ts"], outdir: "dist/browser" });
}
