import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";

export const filesBelow = (folder: string): string[] =>
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name));

export function isNewer(product: string, sources: string[]): boolean {
  const builtMs = statSync(product, { throwIfNoEntry: false })?.mtimeMs ?? 0;
  return sources.every((source) => statSync(source).mtimeMs <= builtMs);
}
