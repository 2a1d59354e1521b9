import { basename } from "node:path";
import { countOf, sumOf } from "../geometry/series.ts";
import type { Document } from "../model/document.ts";
import { withAssetFiles } from "../write/assets.ts";
import { FORMATS, type FormatName, type OutputFile, type WriteOptions } from "../write/formats.ts";
import { type CoverageCounts, countCoverage } from "../write/view.ts";
import { beside, STANDARD_STREAM } from "./storage/address.ts";

/** A picture over this much of a page, on which nothing was read, is a scan. */
const MIN_SCAN_SHARE_OF_PAGE = 0.5;

export type AssetMode = "files" | "embed" | "none";

/** What to write for one document, and where. */
export interface Order extends Omit<WriteOptions, "stem"> {
  formats: FormatName[];
  /** The outputs' address without an extension, or "-" for a stream, which has nothing beside it. */
  stem: string;
  /** The exact address to use when a format gives one file. */
  file?: string;
  assets?: AssetMode;
}

export interface Tally {
  pages: number;
  tables: number;
  objects: number;
  doubtfulCells: number;
  coverage: CoverageCounts;
  failedPages: number[];
  /** Scans on which no text was read. */
  unreadPages: number[];
}

export interface Product {
  files: { address: string; content: OutputFile["data"] }[];
  tally: Tally;
}

/** Crops cost a rendering, so they are made only for formats that show them. A whole HTML page is self-contained. */
export function assetModeOf(order: Order, format: FormatName): AssetMode {
  if (FORMATS[format].tablesOnly || format === "chunks") return "none";
  if (order.assets) return order.assets;
  if (order.stem === STANDARD_STREAM) return "none";
  return format === "html" && !order.fragment ? "embed" : "files";
}

function tallyOf({ pages, tables, visuals, coverage: entries }: Document): Tally {
  const areas = new Map(pages.map(({ number, width, height }) => [number, width * height]));
  const failed = new Set<number>();
  const unread = new Set<number>();
  for (const { state, page, box } of entries) {
    if (state === "failed") failed.add(page);
    const share = state === "unknown" ? ((box[2] - box[0]) * (box[3] - box[1])) / (areas.get(page) ?? 1) : 0;
    if (share >= MIN_SCAN_SHARE_OF_PAGE) unread.add(page);
  }
  const unreadPages = pages.filter(({ number, ocr }) => !ocr && unread.has(number)).map(({ number }) => number);
  const counts = { pages: pages.length, tables: tables.length, objects: visuals.length };
  const doubtfulCells = sumOf(tables, ({ cells }) => countOf(cells, ({ doubtful }) => doubtful === true));
  return { ...counts, doubtfulCells, coverage: countCoverage(entries), failedPages: [...failed], unreadPages };
}

const withoutAssets = (document: Document): Document => ({
  ...document,
  visuals: document.visuals.map(({ asset: _, ...visual }) => visual),
});

/** An empty line parts the texts. A byte order mark belongs at the start: further on, it would be part of a cell. */
function inOneStream(files: OutputFile[]): string {
  const joined = files.map(({ data }) => data).join("\n");
  return joined.includes("\ufeff") ? `\ufeff${joined.replaceAll("\ufeff", "")}` : joined;
}

/** Crops come first, so that no document is ever there without them. */
export async function produce(document: Document, order: Order): Promise<Product> {
  const stem = basename(order.stem);
  const placed = ({ name, data }: OutputFile): Product["files"][number] => ({
    address: beside(order.stem, name),
    content: data,
  });
  const wantsFiles = order.formats.some((format) => assetModeOf(order, format) === "files");
  const linked = wantsFiles ? withAssetFiles(document, stem) : { document, files: [] };
  const documents = { files: linked.document, embed: document, none: withoutAssets(document) };
  const files = linked.files.map(placed);
  for (const format of order.formats) {
    const written = await FORMATS[format].write(documents[assetModeOf(order, format)], { ...order, stem });
    if (order.file && written.length === 1) files.push({ address: order.file, content: written[0].data });
    else if (order.stem !== STANDARD_STREAM) files.push(...written.map(placed));
    else if (written.length) files.push({ address: order.file ?? order.stem, content: inOneStream(written) });
  }
  return { files, tally: tallyOf(document) };
}
