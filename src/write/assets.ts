import type { Document } from "../model/document.ts";
import type { OutputFile } from "./formats.ts";

const PNG_URI = "data:image/png;base64,";

/** `Uint8Array.from` with a function would take ten times as long. */
function fromBase64(base64: string): Uint8Array {
  const binary = atob(base64);
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
  return bytes;
}

/** Moves embedded crops into files named `<stem>.assets/<id>.png`, and gives the document that refers to them. */
export function withAssetFiles(document: Document, stem: string): { document: Document; files: OutputFile[] } {
  const files: OutputFile[] = [];
  const visuals = document.visuals.map((visual) => {
    if (!visual.asset?.startsWith(PNG_URI)) return visual;
    const name = `${stem}.assets/${visual.id}.png`;
    files.push({ name, data: fromBase64(visual.asset.slice(PNG_URI.length)) });
    return { ...visual, asset: name };
  });
  return { document: { ...document, visuals }, files };
}
