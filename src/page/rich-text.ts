import type { RichText } from "../model/common.ts";
import { phraseOf } from "./phrase.ts";
import type { Word } from "./types.ts";

/** Lines of words as one text: logical order, broken words made whole, styles as runs. Leaders are left out. */
export function richText(lines: readonly Word[][]): RichText {
  return { text: lines.map((words) => phraseOf(words).text).join(" ") };
}
