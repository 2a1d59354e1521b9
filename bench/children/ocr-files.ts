/** MODELS FILE...: LiteParse reading scans with the Tesseract models in a folder. */
import { readFileSync } from "node:fs";
import { loadPeer } from "../converters.ts";

const [tessdataPath, ...files] = process.argv.slice(2);
const convert = await loadPeer("liteparse", { ocrEnabled: true, tessdataPath, numWorkers: 1 });
for (const file of files) console.log(await convert(readFileSync(file)));
