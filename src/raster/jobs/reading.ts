import { centreY, type Rect, widthOf } from "../../geometry/rect.ts";
import type { Graphic, TextRun } from "../../model/marks.ts";
import type { Findings } from "../marks/append.ts";
import { readText, type Sampled } from "../ocr/read-text.ts";
import { type SetWord, typeset } from "../ocr/typeset.ts";
import type { Pixels } from "../pixels.ts";
import type { Dissection } from "../scan/dissect.ts";
import { inkRegions } from "../scan/ink.ts";
import type { Prepared } from "../scan/prepare.ts";

export type Mark = Graphic | TextRun;

/** The outcome of a job. */
export interface Reading {
  prepared: Prepared;
  findings: Findings;
  /** The page's own marks that give way, and what some of them become. */
  dropped: Mark[];
  rewritten: Mark[];
}

function leaderWord(leader: Rect, size: number): SetWord {
  const { left, top, right, bottom } = leader;
  const text = ".".repeat(Math.max(5, Math.round((2 * widthOf(leader)) / size)));
  return {
    left,
    top,
    right,
    bottom,
    text,
    confidence: 0.9,
    turn: 0,
    start: left,
    end: right,
    baseline: bottom,
    size,
    bold: false,
  };
}

export async function findingsOf(
  dissection: Dissection,
  pixels: Pixels,
  sampled: Sampled = new Map(),
): Promise<Findings> {
  const { prepared, rules, leaders, rest } = dissection;
  const text = await readText(dissection, sampled, pixels);
  const words = typeset(text.lines, rest);
  const sizeBeside = (leader: Rect): number =>
    words.find((word) => Math.abs(word.baseline - centreY(leader)) < 0.3 * word.size)?.size ?? prepared.em;
  return {
    words: [...words, ...leaders.map((leader) => leaderWord(leader, sizeBeside(leader)))],
    rules,
    shades: prepared.shades,
    edges: dissection.edges,
    ink: inkRegions(text.rejected, rules, prepared.em),
  };
}
