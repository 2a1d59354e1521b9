import type { Settings } from "../model/options.ts";
import type { Source } from "../model/source.ts";

export async function openPdf(_bytes: Uint8Array, _settings: Settings): Promise<Source> {
  throw new Error("not built yet");
}
