import type { Document } from "../model/document.ts";

/** The whole model, with one line for each page, block, table, visual, relation and ledger entry. */
export function toJson(document: Document): string {
  const fields = Object.entries(document).map(([name, value]) => {
    const isList = Array.isArray(value) && value.length > 0;
    const json = isList ? `[\n${value.map((item) => JSON.stringify(item)).join(",\n")}\n]` : JSON.stringify(value);
    return `"${name}": ${json}`;
  });
  return `{\n${fields.join(",\n")}\n}\n`;
}
