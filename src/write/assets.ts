import type { Document } from "../model/document.ts";
import { PNG_URI } from "../model/png-uri.ts";
import type { OutputFile } from "./formats.ts";

/** Moves embedded crops into files named `<stem>.assets/<id>.png`, and gives the document that refers to them. */
export function withAssetFiles(document: Document, stem: string): { document: Document; files: OutputFile[] } {
  const files: OutputFile[] = [];
  const visuals = document.visuals.map((visual) => {
    if (!visual.asset?.startsWith(PNG_URI)) return visual;
    const name = `${stem}.assets/${visual.id}.png`;
    files.push({ name, data: Uint8Array.fromBase64(visual.asset.slice(PNG_URI.length)) });
    return { ...visual, asset: name };
  });
  return { document: { ...document, visuals }, files };
}
