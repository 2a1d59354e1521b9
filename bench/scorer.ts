/** Runs the scorer that comes with a corpus, so that its figures are the corpus's own. */
import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";

export type Figures = Record<string, number>;

export interface Scores {
  figures: Figures;
  files: Record<string, Figures>;
}

/** Reads lines such as "a.pdf order=0.981 exactTables=1.000", and a last line of JSON with the set's figures. */
export function readScores(output: string): Scores {
  const lines = output.trim().split("\n");
  const files: Scores["files"] = {};
  for (const line of lines.slice(0, -1)) {
    const [, name, figures] = /^(.+?\.pdf)((?: \w+=[\d.]+)*)/.exec(line) ?? [];
    if (!name) continue;
    const pairs = [...figures.matchAll(/(\w+)=(\S+)/g)].map(([, key, value]) => [key, Number(value)]);
    files[name] = Object.fromEntries(pairs);
  }
  return { figures: JSON.parse(lines[lines.length - 1]), files };
}

export function score(scorer: string, set: string, outputs: string): Scores {
  return readScores(execFileSync(scorer, [set, outputs, "--each", "--json"], { encoding: "utf8" }));
}

/** Makes `folder` a set that has only the named PDFs, since the scorer takes whole sets. */
export function linkSubset(set: string, names: string[], folder: string): string {
  mkdirSync(folder, { recursive: true });
  const truths = readdirSync(set).filter((name) => !name.endsWith(".pdf"));
  for (const name of [...truths, ...names]) symlinkSync(join(set, name), join(folder, name));
  return folder;
}
