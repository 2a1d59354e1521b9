/** LIBRARY TASKS: prints the milliseconds that each task takes to convert and write its files, in one process. */
import { readFileSync } from "node:fs";
import type { ConvertOptions, Document, FormatName } from "../../src/index.ts";
import { loadLibrary } from "../converters.ts";

export interface Task {
  files: string[];
  options: ConvertOptions;
  format: FormatName;
}

const { convert, FORMATS } = await loadLibrary(process.argv[2]);
const tasks: Task[] = JSON.parse(process.argv[3]);

async function convertAll({ files, options }: Task): Promise<{ documents: Document[]; milliseconds: number }> {
  const start = performance.now();
  const documents: Document[] = [];
  for (const file of files) documents.push(await convert(readFileSync(file), options));
  return { documents, milliseconds: performance.now() - start };
}

const times: number[] = [];
const conversionOf = (task: Task | undefined): string => JSON.stringify([task?.files, task?.options]);
// A first pass, which is not counted, warms the library up.
let converted = await convertAll(tasks[0]);
for (const [i, task] of tasks.entries()) {
  // Tasks that differ only in their format share one conversion.
  if (i === 0 || conversionOf(task) !== conversionOf(tasks[i - 1])) converted = await convertAll(task);
  const start = performance.now();
  for (const document of converted.documents) await FORMATS[task.format].write(document, { stem: "out" });
  times.push(converted.milliseconds + performance.now() - start);
}
console.log(JSON.stringify(times));
