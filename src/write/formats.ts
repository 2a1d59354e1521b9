/** The output formats, as the command and the app offer them. Only Markdown is loaded before it is asked for. */
import type { Document } from "../model/document.ts";
import type { CsvOptions } from "./csv.ts";
import type { HtmlOptions } from "./html/page.ts";
import { toJson } from "./json.ts";
import { toGfm, toMarkdown } from "./markdown/document.ts";

export interface OutputFile {
  name: string;
  data: string | Uint8Array;
}

export interface WriteOptions extends HtmlOptions, CsvOptions {
  /** What the files' names start with, such as "report". */
  stem: string;
  /** The most characters in a chunk. */
  chunkSize?: number;
}

export type FormatName = "md" | "gfm" | "html" | "json" | "csv" | "xlsx" | "chunks";

export interface Format {
  name: FormatName;
  label: string;
  /** With its dot. */
  extension: string;
  mediaType: string;
  /** Whether it holds the tables alone. It then gives no file for a document that has none. */
  tablesOnly: boolean;
  write(document: Document, options: WriteOptions): Promise<OutputFile[]>;
}

type Content = (document: Document, options: WriteOptions) => OutputFile["data"] | Promise<OutputFile["data"]>;

function oneFile(about: Omit<Format, "write">, content: Content): Format {
  return {
    ...about,
    async write(document, options) {
      if (about.tablesOnly && !document.tables.length) return [];
      return [{ name: options.stem + about.extension, data: await content(document, options) }];
    },
  };
}

export const FORMATS: Record<FormatName, Format> = {
  md: oneFile(
    { name: "md", label: "PDFMD", extension: ".md", mediaType: "text/markdown", tablesOnly: false },
    toMarkdown,
  ),
  gfm: oneFile(
    { name: "gfm", label: "GitHub Markdown", extension: ".gfm.md", mediaType: "text/markdown", tablesOnly: false },
    toGfm,
  ),
  html: oneFile(
    { name: "html", label: "HTML", extension: ".html", mediaType: "text/html", tablesOnly: false },
    async (document, options) => (await import("./html/page.ts")).toHtml(document, options),
  ),
  json: oneFile(
    { name: "json", label: "JSON", extension: ".json", mediaType: "application/json", tablesOnly: false },
    toJson,
  ),
  csv: {
    name: "csv",
    label: "CSV",
    extension: ".csv",
    mediaType: "text/csv",
    tablesOnly: true,
    async write(document, options) {
      const files = (await import("./csv.ts")).toCsv(document, options);
      return files.map(({ id, csv }) => ({ name: `${options.stem}.${id}.csv`, data: csv }));
    },
  },
  xlsx: oneFile(
    {
      name: "xlsx",
      label: "Excel",
      extension: ".xlsx",
      mediaType: "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
      tablesOnly: true,
    },
    async (document) => (await import("./xlsx.ts")).toXlsx(document),
  ),
  chunks: oneFile(
    { name: "chunks", label: "Chunks", extension: ".jsonl", mediaType: "application/jsonl", tablesOnly: false },
    async (document, { chunkSize }) => {
      const chunks = (await import("./chunks/chunks.ts")).toChunks(document, { size: chunkSize });
      return chunks.map((chunk) => `${JSON.stringify(chunk)}\n`).join("");
    },
  ),
};

/** The format that a file's name asks for. The longest extension wins, for the sake of ".gfm.md". */
export function formatOfFile(name: string): Format | undefined {
  const matching = Object.values(FORMATS).filter(({ extension }) => name.toLowerCase().endsWith(extension));
  return matching.sort((a, b) => b.extension.length - a.extension.length)[0];
}
