/** Writes the modules that carry the renderer, the OCR engine and English to browsers. */
import { existsSync, statSync } from "node:fs";
import { readFile, writeFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";

const ASSETS = {
  pdfium: "@embedpdf/pdfium/pdfium.wasm",
  tesseract: "tesseract.js-core/tesseract-core-simd-lstm.wasm",
  english: "@tesseract.js-data/eng/4.0.0_best_int/eng.traineddata.gz",
};

const { resolve } = createRequire(import.meta.url);

async function writeIfStale(name: string, file: string, make: (source: string) => Promise<string>): Promise<void> {
  const source = resolve(file);
  const target = fileURLToPath(new URL(`../../src/platform/browser/packed/${name}.js`, import.meta.url));
  if (existsSync(target) && statSync(target).mtimeMs > statSync(source).ctimeMs) return;
  await writeFile(target, await make(source));
}

async function packedModule(source: string): Promise<string> {
  const bytes = await readFile(source);
  return `export default "${(source.endsWith(".gz") ? bytes : gzipSync(bytes)).toString("base64")}";\n`;
}

/** Tesseract's loader is CommonJS and names Node's modules, which a bundler for browsers would refuse. */
async function browserModule(source: string): Promise<string> {
  const { outputFiles } = await build({
    entryPoints: [source],
    bundle: true,
    minify: true,
    write: false,
    format: "esm",
    define: { require: "undefined", process: "undefined" },
    logLevel: "error",
  });
  return outputFiles[0].text;
}

export async function packRasterAssets(): Promise<void> {
  for (const [name, file] of Object.entries(ASSETS)) await writeIfStale(name, file, packedModule);
  await writeIfStale("tesseract-loader", "tesseract.js-core/tesseract-core-simd-lstm.js", browserModule);
}
