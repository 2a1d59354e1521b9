import type { Settings } from "../model/options.ts";
import type { Source } from "../model/source.ts";

export const isImageFile = (_bytes: Uint8Array): boolean => false;

export async function openImage(_bytes: Uint8Array, _settings: Settings): Promise<Source> {
  throw new Error("not built yet");
}
