/** TOOL LIBRARY FILE...: prints the milliseconds of one pass over the files, once earlier passes have warmed it up. */
import { readFileSync } from "node:fs";
import { type Converter, loadLibrary, loadPeer } from "../converters.ts";
import type { Tool } from "../tools.ts";

const WARM_UP_PASSES = 3;

async function loadConverter(tool: Tool, library: string): Promise<Converter> {
  if (tool !== "gridwright") return loadPeer(tool);
  const { convert, toMarkdown } = await loadLibrary(library);
  return async (pdf) => toMarkdown(await convert(pdf, { ocr: "off", assets: "none" }));
}

const [tool, library, ...files] = process.argv.slice(2);
const convert = await loadConverter(tool as Tool, library);
const pdfs = files.map((file) => readFileSync(file));

async function timePass(): Promise<number> {
  const start = performance.now();
  for (const pdf of pdfs) await convert(pdf);
  return performance.now() - start;
}

for (let pass = 0; pass < WARM_UP_PASSES; pass++) await timePass();
console.log(await timePass());
