/** Tells a picture that is better left whole from one of a table or of text. */
import { areaOf, overlapX, overlapY, widthOf } from "../../geometry/rect.ts";
import { countOf, shareOf, sumOf } from "../../geometry/series.ts";
import { captionSubject } from "../../model/captions.ts";
import type { PageMarks, TextRun } from "../../model/marks.ts";
import type { Findings } from "../marks/append.ts";
import { runBounds } from "../marks/glyphs.ts";
import type { Job } from "../triage.ts";

/** A diagram has more unexplained ink than this, for each pixel in the boxes of its words. */
const MAX_INK_RATIO = 0.06;
const MAX_CAPTION_GAP_IN_EMS = 3;
const LABEL_GLYPHS = 24;
const MIN_TABLE_RULES = 3;
const MIN_RULE_SHARE_OF_WIDTH = 0.8;
const MIN_SHARE_OF_FIGURES = 0.25;

function isCalledFigure({ glyphs, runs }: PageMarks, { area }: Job): boolean {
  const isBeside = (run: TextRun): boolean => {
    const bounds = runBounds(glyphs, run, run.start, Math.min(run.end, run.start + LABEL_GLYPHS));
    return overlapX(bounds, area) > -widthOf(area) / 2 && -overlapY(bounds, area) < MAX_CAPTION_GAP_IN_EMS * run.size;
  };
  const subjects = runs.filter(isBeside).map(({ start }) =>
    captionSubject(
      glyphs.text
        .slice(start, start + LABEL_GLYPHS)
        .join("")
        .trim(),
    ),
  );
  return subjects.includes("visual") && !subjects.includes("table");
}

/** Authors call some tables figures. Those are ruled from side to side, or full of numbers. */
function mayBeTable({ words, rules }: Findings, width: number): boolean {
  return (
    countOf(rules, (rule) => widthOf(rule) > MIN_RULE_SHARE_OF_WIDTH * width) >= MIN_TABLE_RULES ||
    shareOf(words, ({ text }) => /\d/.test(text)) >= MIN_SHARE_OF_FIGURES
  );
}

/** Boxes, lines and words alone can make a diagram, so its caption counts too. `width` is the picture's, in pixels. */
export function isDiagram(marks: PageMarks, job: Job, findings: Findings, width: number): boolean {
  if (sumOf(findings.ink, (region) => region.pixels) >= MAX_INK_RATIO * sumOf(findings.words, areaOf)) return true;
  return !mayBeTable(findings, width) && isCalledFigure(marks, job);
}
