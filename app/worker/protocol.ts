/** What passes between the page and its worker. The document itself stays in the worker, however long it is. */
import type { Finding } from "../../src/inspect/finding.ts";
import type { PageInfo } from "../../src/model/document.ts";
import type { ErrorCode } from "../../src/model/errors.ts";
import type { ConvertOptions } from "../../src/model/options.ts";
import type { FormatName } from "../../src/write/formats.ts";
import type { CoverageCounts } from "../../src/write/view.ts";

export type Options = Pick<ConvertOptions, "pages" | "password" | "ocr" | "furniture" | "join">;

export interface ShownPage extends PageInfo {
  /** Whether most of its text runs up or down. */
  sideways: boolean;
}

export interface Summary {
  pages: ShownPage[];
  tableCount: number;
  /** The pages whose part of the result shows a table, and the page of each visual object. */
  tablePages: number[];
  objectPages: number[];
  coverage: CoverageCounts;
  doubts: Doubt[];
  /** A format is empty when it holds only tables and there are none. */
  formats: { name: FormatName; label: string; extension: string; empty: boolean }[];
}

export interface Doubt {
  about: "continuation" | "table" | "signer" | "unknown" | "failed";
  finding: Finding;
}

export interface Refusal {
  code: ErrorCode | undefined;
  message: string;
}

export type PieceView = "rendered" | "source" | "tables" | "objects" | "json";

/** A part of the result, as HTML in which all of the PDF's text is escaped. */
export interface Piece {
  /** That of the finding that it shows. */
  id: string | undefined;
  html: string;
  /** The ids of the cells of each table that starts on the page, in the order in which they are written. */
  cellIds?: Record<string, string[]>;
}

/** "bundle" is a zip of every format with the crops. */
export type DownloadName = FormatName | "bundle";
