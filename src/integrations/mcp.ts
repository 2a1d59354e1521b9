import { readFile, stat } from "node:fs/promises";
import { basename } from "node:path";
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import type { CallToolResult } from "@modelcontextprotocol/sdk/types.js";
import { z } from "zod";
import { convert } from "../convert.ts";
import type { Document } from "../model/document.ts";
import { GridwrightError } from "../model/errors.ts";
import { checkLimit, DEFAULT_LIMITS } from "../model/limits.ts";
import type { Table } from "../model/table.ts";
import { toCsv } from "../write/csv.ts";
import { FORMATS } from "../write/formats.ts";
import { viewOf, visualsIn } from "../write/view.ts";
import { Folders } from "./folders.ts";

/** A longer answer would crowd out the rest of a model's context. */
const MAX_ANSWER_CHARACTERS = 60_000;

const input = {
  path: z.string().describe("A PDF in one of the served folders: its full path, or its path from the folder."),
  pages: z.string().optional().describe('Such as "1-3,7". Every page by default.'),
  password: z.string().optional(),
  offset: z.int().min(0).default(0).describe("Where to go on with an answer that was cut."),
};
type Input = z.infer<z.ZodObject<typeof input>>;

const annotations = { readOnlyHint: true, openWorldHint: false };

/** A long answer is cut at the end of a line, and says how to get the rest. */
function answer(whole: string, offset: number): CallToolResult {
  const limit = offset + MAX_ANSWER_CHARACTERS;
  if (whole.length <= limit) return { content: [{ type: "text", text: whole.slice(offset) }] };
  const lineEnd = whole.lastIndexOf("\n", limit - 1) + 1;
  const end = lineEnd > limit - MAX_ANSWER_CHARACTERS / 2 ? lineEnd : limit;
  const note = `Cut at character ${end} of ${whole.length}. Call again with offset ${end} for the rest.`;
  return { content: [whole.slice(offset, end), note].map((text) => ({ type: "text", text })) };
}

/** A client asks several things about one file, so the last conversion is kept while the file is unchanged. */
function reader(folders: Folders): (request: Input, signal: AbortSignal) => Promise<Document> {
  let last: { key: string; document: Document } | undefined;
  return async ({ path, pages, password }, signal) => {
    const file = await folders.locate(path, "file");
    const { size, ctimeMs } = await stat(file);
    checkLimit(DEFAULT_LIMITS, "fileBytes", size);
    const key = JSON.stringify([file, size, ctimeMs, pages, password]);
    if (last?.key === key) return last.document;
    const document = await convert(await readFile(file), { name: basename(file), pages, password, signal });
    last = { key, document };
    return document;
  };
}

function tableSummaries(document: Document): object[] {
  const view = viewOf(document);
  return document.tables.map((table) => {
    const { id, kind, purpose, rowCount, columnCount, confidence, fragments, cells } = table;
    return {
      id,
      kind,
      purpose,
      pages: [...new Set(fragments.map(({ page }) => page))],
      rowCount,
      columnCount,
      confidence,
      caption: view.textBlock(table.caption)?.text,
      header: cells.filter(({ role, text }) => role === "column-header" && text).map(({ text }) => text),
      possibleContinuationOf: view.mayContinue(table),
    };
  });
}

async function written(document: Document, format: "md" | "gfm" | "html" | "json"): Promise<string> {
  const [{ data }] = await FORMATS[format].write(document, { stem: "", fragment: true });
  return String(data);
}

async function tableText(document: Document, table: Table, format: "gfm" | "html" | "csv" | "json"): Promise<string> {
  if (format === "json") return JSON.stringify(table);
  if (format === "csv") return toCsv({ ...document, tables: [table] })[0].csv;
  const { id, caption, notes = [], fragments } = table;
  const shown = document.blocks.filter((block) => block.id === caption || notes.includes(block.id));
  const [{ page, box }] = fragments;
  const blocks = shown.toSpliced(Number(shown[0]?.type === "caption"), 0, { type: "table", id, ref: id, page, box });
  return written({ ...document, blocks, visuals: visualsIn(table, viewOf(document)) }, format);
}

/** A server that reads only inside `folders`, and writes nothing. */
export async function createMcpServer(folders: readonly string[], version: string): Promise<McpServer> {
  const served = await Folders.open(folders);
  const read = reader(served);
  const server = new McpServer({ name: "gridwright", version });
  server.registerTool(
    "list_files",
    {
      description: "Lists the PDFs and subfolders of the served folders, or of one folder in them.",
      inputSchema: { folder: z.string().optional(), offset: input.offset },
      annotations,
    },
    async ({ folder, offset }) => answer((await served.list(folder)).join("\n"), offset),
  );
  server.registerTool(
    "convert_pages",
    {
      description: "Converts pages of a PDF, born-digital or scanned, to Markdown, HTML or JSON with its tables.",
      inputSchema: { ...input, format: z.enum(["md", "gfm", "html", "json"]).default("md") },
      annotations,
    },
    async (request, { signal }) => answer(await written(await read(request, signal), request.format), request.offset),
  );
  server.registerTool(
    "list_tables",
    {
      description: "Lists a PDF's tables, joined across pages, with their ids, sizes and headers.",
      inputSchema: input,
      annotations,
    },
    async (request, { signal }) => answer(JSON.stringify(tableSummaries(await read(request, signal))), request.offset),
  );
  server.registerTool(
    "get_table",
    {
      description: "Gives one whole table, by its id from list_tables.",
      inputSchema: { ...input, id: z.string(), format: z.enum(["gfm", "html", "csv", "json"]).default("gfm") },
      annotations,
    },
    async (request, { signal }) => {
      const document = await read(request, signal);
      const table = document.tables.find(({ fragments }) => fragments.some(({ id }) => id === request.id));
      if (!table) throw new GridwrightError("bad-option", `there is no table ${request.id}; list_tables gives the ids`);
      return answer(await tableText(document, table, request.format), request.offset);
    },
  );
  server.registerTool(
    "list_visuals",
    {
      description:
        "Lists a PDF's signatures, stamps, handwriting, figures and unknown regions, each with its page and box. " +
        "A suggested signer is only a name printed nearby, and no signature is authenticated.",
      inputSchema: input,
      annotations,
    },
    async (request, { signal }) => answer(JSON.stringify((await read(request, signal)).visuals), request.offset),
  );
  return server;
}

/** Serves on standard input and output until the client hangs up. */
export async function serveMcp(folders: readonly string[], version: string): Promise<void> {
  await (await createMcpServer(folders, version)).connect(new StdioServerTransport());
}
