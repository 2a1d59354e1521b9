/** Shows whether memory stays flat over many files: node --expose-gc scripts/fuzz/memory.ts [COUNT] */
import { convert, toMarkdown } from "../../src/index.ts";
import { pdfsIn } from "./cases.ts";

const SAMPLES = 10;

const count = Number(process.argv[2] ?? 5000);
const files = ["cases", "marks"].flatMap((set) => pdfsIn(`test/fixtures/${set}`));
const megabytes = (bytes: number): string => `${(bytes / 2 ** 20).toFixed(1)} MB`;

for (let done = 1; done <= count; done++) {
  toMarkdown(await convert(Uint8Array.from(files[done % files.length]), { ocr: "off" }));
  if (done % Math.ceil(count / SAMPLES)) continue;
  globalThis.gc?.();
  const { heapUsed, external, rss } = process.memoryUsage();
  console.log(`${done} files: heap ${megabytes(heapUsed)}, buffers ${megabytes(external)}, resident ${megabytes(rss)}`);
}
