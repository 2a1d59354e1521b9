/** A corpus is a folder of sets, and a set is a folder of PDFs with their right answers. */
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";

export const pdfNames = (set: string): string[] =>
  readdirSync(set)
    .filter((name) => name.endsWith(".pdf"))
    .sort();

export const pdfPaths = (set: string): string[] => pdfNames(set).map((name) => join(set, name));

export const scoredSets = (corpus: string): string[] =>
  readdirSync(corpus)
    .filter((name) => existsSync(join(corpus, name, "set.json")))
    .sort();

/** Every fourth name in sorted order is never looked at while tuning. */
export const isHeldOut = (index: number): boolean => index % 4 === 3;
