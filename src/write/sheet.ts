/** What the spreadsheet formats share. */
import type { Cell } from "../model/table.ts";
import { type View, visualLabel } from "./view.ts";

/** A cell's text, with a word for each object in it that a sheet cannot hold. */
export function sheetText({ text, parts }: Cell, view: View): string {
  if (!parts) return text;
  const lines = parts.map((part) => {
    if (part.type === "table") return `[Table ${part.ref}]`;
    if (part.type === "visual") return `[${visualLabel(view.visual(part.ref))}]`;
    return part.type === "list-item" ? `${part.marker} ${part.text}` : part.text;
  });
  return lines.join("\n");
}
