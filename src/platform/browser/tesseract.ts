import { GridwrightError } from "../../model/errors.ts";
import type { StartTesseract } from "../tesseract-core.ts";
import { unpack } from "./packed.ts";

export const startTesseract: StartTesseract = async (options) => {
  const [loader, wasm] = await Promise.all([import("./packed/tesseract-loader.js"), import("./packed/tesseract.js")]);
  return loader.default({ ...options, wasmBinary: unpack(wasm.default) });
};

export async function loadLanguage(code: string): Promise<Uint8Array> {
  if (code === "eng") return unpack((await import("./packed/english.js")).default);
  const remedy = "use Node, or supply an ocrEngine";
  throw new GridwrightError(
    "missing-language",
    `in a browser only English is read from scans; for "${code}" ${remedy}`,
  );
}
