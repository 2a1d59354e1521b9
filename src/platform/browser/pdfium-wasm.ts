import { unpack } from "./packed.ts";

export async function loadPdfiumWasm(): Promise<Uint8Array> {
  return unpack((await import("./packed/pdfium.js")).default);
}
