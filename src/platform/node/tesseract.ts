import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { GridwrightError } from "../../model/errors.ts";
import type { StartTesseract } from "../tesseract-core.ts";

const load = createRequire(import.meta.url);

export const startTesseract: StartTesseract = (options) =>
  load("tesseract.js-core/tesseract-core-simd-lstm.js")(options);

/** A language is looked for beside this package, and then in the project that it is run in. */
export async function loadLanguage(code: string): Promise<Uint8Array> {
  const name = `@tesseract.js-data/${code}`;
  for (const { resolve } of [load, createRequire(join(process.cwd(), "/"))]) {
    try {
      return gunzipSync(await readFile(resolve(`${name}/4.0.0_best_int/${code}.traineddata.gz`)));
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "MODULE_NOT_FOUND") throw error;
    }
  }
  throw new GridwrightError(
    "missing-language",
    `the OCR language "${code}" is not installed; run: npm install ${name}`,
  );
}
