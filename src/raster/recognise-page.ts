import type { PageMarks } from "../model/marks.ts";
import type { Settings } from "../model/options.ts";
import type { Pixels } from "./pixels.ts";

export async function withRecognisedText(marks: PageMarks, _pixels: Pixels, _settings: Settings): Promise<PageMarks> {
  return marks;
}
