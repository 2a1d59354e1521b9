import type { Decision, Decisions } from "./decisions.ts";
import type { Limits } from "./limits.ts";
import type { OcrEngine } from "./ocr.ts";

export interface Progress {
  pagesDone: number;
  pageCount: number;
}

export interface ConvertOptions {
  /** The file's name, recorded as the document's source. */
  name?: string;
  /** Such as "1-3,7" or "5-". Every page by default. */
  pages?: string;
  password?: string;
  /** "auto" by default: only what cannot be read from the PDF itself. */
  ocr?: "auto" | "off" | "force";
  /** Tesseract language codes joined by "+". "eng" by default. */
  lang?: string;
  ocrEngine?: OcrEngine;
  /** "embed" gives each visual object its crop as a data URI. "none" by default. */
  assets?: "embed" | "none";
  furniture?: "drop" | "keep";
  hiddenText?: "drop" | "keep";
  /** Whether tables are joined across pages and columns. True by default. */
  join?: boolean;
  decisions?: Decisions;
  limits?: Partial<Limits>;
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
}

type Defaulted = "ocr" | "lang" | "assets" | "furniture" | "hiddenText" | "join";

/** The options once they are checked and their defaults filled in. */
export interface Settings
  extends Required<Pick<ConvertOptions, Defaulted>>,
    Omit<ConvertOptions, Defaulted | "decisions" | "limits"> {
  decisions: Decision[];
  limits: Limits;
}
