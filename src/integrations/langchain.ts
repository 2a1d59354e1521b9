import { readFile } from "node:fs/promises";
import { BaseDocumentLoader } from "@langchain/core/document_loaders/base";
import { Document } from "@langchain/core/documents";
import { convert } from "../convert.ts";
import type { ConvertOptions } from "../model/options.ts";
import { type Chunk, toChunks } from "../write/chunks/chunks.ts";

export interface GridwrightLoaderOptions extends ConvertOptions {
  /** The most characters in a document's content. */
  chunkSize?: number;
}

export type ChunkMetadata = Omit<Chunk, "text">;

/** Loads a PDF, by its path or its content, as one LangChain document for each chunk. */
export class GridwrightLoader extends BaseDocumentLoader {
  readonly #input: string | Uint8Array | Blob;
  readonly #options: GridwrightLoaderOptions;

  constructor(input: string | Uint8Array | Blob, options: GridwrightLoaderOptions = {}) {
    super();
    this.#input = input;
    this.#options = options;
  }

  async load(): Promise<Document<ChunkMetadata>[]> {
    const input = this.#input;
    const { chunkSize, ...options } = this.#options;
    const isPath = typeof input === "string";
    const bytes = isPath
      ? await readFile(input)
      : input instanceof Blob
        ? new Uint8Array(await input.arrayBuffer())
        : input;
    const document = await convert(bytes, { name: isPath ? input : undefined, ...options });
    // A chunk's id is unique only in its file. As the document's id, it would overwrite another file's in a store.
    return toChunks(document, { size: chunkSize }).map(
      ({ text, ...metadata }) => new Document({ pageContent: text, metadata }),
    );
  }
}
