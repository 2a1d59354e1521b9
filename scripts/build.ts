/**
 * `npm run build` builds everything, `npm run build -- cli app` only those targets,
 * and `npm run build -- --if-stale` everything unless no source has changed.
 */
import { rmSync, writeFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { buildApp } from "./build/app.ts";
import { buildCommand } from "./build/command.ts";
import { buildFontData } from "./build/font-data.ts";
import { filesBelow, isNewer } from "./build/freshness.ts";
import { buildBrowserLibrary, buildLibrary, buildTypes } from "./build/library.ts";
import { writeLicences } from "./build/licences.ts";
import { packRasterAssets } from "./build/raster-assets.ts";
import { writeSchemas } from "./build/schema.ts";

type Step = () => unknown;

const STAMP = "dist/.built";

const fontData: Step = () =>
  isNewer("src/pdf/fonts/cmaps.generated.ts", ["scripts/build/font-data.ts"]) || buildFontData();

const isFresh = (): boolean =>
  isNewer(STAMP, ["package.json", ...["src", "app", "docs", "scripts"].flatMap(filesBelow)]);

const TARGETS: Record<string, Step[]> = {
  cli: [fontData, buildCommand],
  library: [fontData, buildLibrary],
  browser: [fontData, packRasterAssets, buildBrowserLibrary],
  app: [fontData, packRasterAssets, () => buildApp()],
  types: [fontData, buildTypes],
  schemas: [() => writeSchemas("dist")],
  licences: [writeLicences],
};

async function buildTargets(names: string[]): Promise<void> {
  const unknown = names.find((name) => !(name in TARGETS));
  if (unknown) throw new Error(`no target "${unknown}"; there are ${Object.keys(TARGETS).join(", ")}`);
  for (const step of new Set(names.flatMap((name) => TARGETS[name]))) await step();
}

const { values, positionals } = parseArgs({ options: { "if-stale": { type: "boolean" } }, allowPositionals: true });
if (positionals.length) await buildTargets(positionals);
else if (!(values["if-stale"] && isFresh())) {
  rmSync("dist", { recursive: true, force: true });
  await buildTargets(Object.keys(TARGETS));
  writeFileSync(STAMP, "");
}
