import type { PageMarks } from "./marks.ts";

export interface OutlineEntry {
  title: string;
  level: number;
  page: number | undefined;
}

/** An opened input, read one page at a time. */
export interface Source {
  pageCount: number;
  title: string | undefined;
  /** In points as displayed, for a renderer that ignores the unit of a page. */
  pageWidth?: (number: number) => number;
  outline(): OutlineEntry[];
  /** The page as it is displayed. Damage is reported in its `failures`; only a limit throws. */
  readPage(number: number): Promise<PageMarks>;
}
