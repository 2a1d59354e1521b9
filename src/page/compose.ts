import type { Claim } from "../model/coverage.ts";
import type { PageMarks } from "../model/marks.ts";
import type { Settings } from "../model/options.ts";
import type { Page } from "./types.ts";

/** Marks to what a reader sees. Claims, as suppressed, whatever cannot be seen. */
export function composePage(marks: PageMarks, _settings: Settings): { page: Page; claims: Claim[] } {
  const { number, width, height, toDisplay, scan } = marks;
  const content = { phrases: [], rules: [], fills: [], drawings: [], overlays: [], comments: [] };
  return { page: { number, width, height, toDisplay, scan, ...content }, claims: [] };
}
