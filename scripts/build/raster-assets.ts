/** Writes the modules that carry the renderer, the OCR engine and English to browsers. */
import { readFile, writeFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { gzipSync } from "node:zlib";

const ASSETS = {
  pdfium: "@embedpdf/pdfium/pdfium.wasm",
  tesseract: "tesseract.js-core/tesseract-core-simd-lstm.wasm",
  english: "@tesseract.js-data/eng/4.0.0_best_int/eng.traineddata.gz",
};

export async function packRasterAssets(): Promise<void> {
  const { resolve } = createRequire(import.meta.url);
  for (const [name, file] of Object.entries(ASSETS)) {
    const bytes = await readFile(resolve(file));
    const base64 = (file.endsWith(".gz") ? bytes : gzipSync(bytes)).toString("base64");
    const target = new URL(`../../src/platform/browser/packed/${name}.js`, import.meta.url);
    await writeFile(target, `export default "${base64}";\n`);
  }
}
