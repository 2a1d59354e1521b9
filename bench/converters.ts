/** Each tool's library as one function from PDF to Markdown, with OCR and images off. */
import { pathToFileURL } from "node:url";
import type * as Library from "../src/index.ts";
import type { Peer } from "./tools.ts";

export type Converter = (pdf: Buffer) => Promise<string>;

/** The peers are absent at type-checking time, so their modules are described here. */
interface PdfInspector {
  processPdf(pdf: Buffer): { markdown?: string };
}

interface LiteParse {
  LiteParse: new (config: object) => { parse(pdf: Buffer): Promise<{ text: string }> };
}

const load = <Module>(specifier: string): Promise<Module> => import(specifier);

export const loadLibrary = (path: string): Promise<typeof Library> => load(pathToFileURL(path).href);

export async function loadPeer(peer: Peer, options: object = {}): Promise<Converter> {
  if (peer === "pdf-inspector") {
    const { processPdf } = await load<PdfInspector>("@firecrawl/pdf-inspector");
    return async (pdf) => processPdf(pdf).markdown ?? "";
  }
  const { LiteParse } = await load<LiteParse>("@llamaindex/liteparse");
  const config = { outputFormat: "markdown", ocrEnabled: false, imageMode: "off", maxPages: 1_000_000, quiet: true };
  const parser = new LiteParse({ ...config, ...options });
  return async (pdf) => (await parser.parse(pdf)).text;
}
