/** PEER FOLDER FILE...: the least that a program must do to turn PDFs into Markdown files with a peer. */
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { loadPeer } from "../converters.ts";
import type { Peer } from "../tools.ts";

const [peer, folder, ...files] = process.argv.slice(2);
const convert = await loadPeer(peer as Peer);
mkdirSync(folder, { recursive: true });
for (const file of files) {
  try {
    writeFileSync(join(folder, `${basename(file, ".pdf")}.md`), await convert(readFileSync(file)));
  } catch (error) {
    console.error(`${file}: ${error}`);
    process.exitCode = 1;
  }
}
