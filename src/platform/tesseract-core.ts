/** The part of tesseract.js-core that is used. The package has no types of its own. */

export interface TesseractApi {
  Init(dataPath: null, languages: string, engineMode: number): number;
  SetVariable(name: string, value: string): boolean;
  SetPageSegMode(mode: number): void;
  /** Reads the file "/input". */
  SetImageFile(): number;
  Recognize(monitor: null): number;
  /** JSON in the shape of `TesseractPage`. */
  GetJSONText(): string;
}

export interface TesseractPage {
  blocks: { paragraphs: { lines: { words: TesseractWord[] }[] }[] }[];
}

export interface TesseractWord {
  bbox: { x0: number; y0: number; x1: number; y1: number };
  text: string;
  confidence: number;
}

export interface TesseractCore {
  FS: { writeFile(path: string, data: Uint8Array): void };
  TessBaseAPI: new () => TesseractApi;
}

export type StartTesseract = (options: Record<string, unknown>) => Promise<TesseractCore>;
