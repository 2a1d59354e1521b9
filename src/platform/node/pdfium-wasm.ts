import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";

export function loadPdfiumWasm(): Promise<Uint8Array> {
  return readFile(createRequire(import.meta.url).resolve("@embedpdf/pdfium/pdfium.wasm"));
}
