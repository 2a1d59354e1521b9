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

type Input = string | Uint8Array | Blob;

async function bytesOf(input: Input): Promise<Uint8Array> {
  if (typeof input === "string") return readFile(input);
  return input instanceof Blob ? new Uint8Array(await input.arrayBuffer()) : input;
}

/** Loads a PDF, by its path or its content, as one LangChain document for each chunk. */
export class GridwrightLoader extends BaseDocumentLoader {
  readonly #input: Input;
  readonly #options: GridwrightLoaderOptions;

  constructor(input: Input, options: GridwrightLoaderOptions = {}) {
    super();
    this.#input = input;
    this.#options = options;
  }

  async load(): Promise<Document<ChunkMetadata>[]> {
    const input = this.#input;
    const { chunkSize, ...options } = this.#options;
    const name = typeof input === "string" ? input : undefined;
    const document = await convert(await bytesOf(input), { name, ...options });
    // A chunk's id is unique only in its file. As the document's id, it would overwrite another file's in a store.
    return toChunks(document, { size: chunkSize }).map(
      ({ text, ...metadata }) => new Document({ pageContent: text, metadata }),
    );
  }
}
