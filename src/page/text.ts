/** Visible stretches to phrases, one heading at a time. */
import { invert } from "../geometry/matrix.ts";
import { RectIndex } from "../geometry/rect-index.ts";
import type { PageMarks, TextRun } from "../model/marks.ts";
import { phrasesOf } from "./gutters.ts";
import { markLeaders } from "./leaders.ts";
import { headingOf, headingToPage, type Lettering } from "./lettering.ts";
import { linesOf } from "./lines.ts";
import { mayBeWatermark, takeCurvedText, watermarkRuns } from "./overlays.ts";
import { untangled } from "./overprint.ts";
import type { Stretch } from "./stretches.ts";
import type { Suppressed } from "./suppressed.ts";
import { movePhrase, moveRule } from "./turn.ts";
import { takeTypedRules } from "./typed-rules.ts";
import type { Phrase, Rule, Word } from "./types.ts";
import { WordCutter, type WordLine } from "./words.ts";

export interface PageText {
  phrases: Phrase[];
  overlays: Phrase[];
  typedRules: Rule[];
}

/** Added to a heading, to keep a watermark apart from the text that runs the same way. */
const WATERMARK = 360;

/** The lines of words that stretches of one heading make, and those of them that may hold a leader or a border. */
function wordLines(
  lettering: Lettering,
  stretches: readonly Stretch[],
  suppressed: Suppressed,
): { lines: WordLine[]; filled: Word[][]; tracking: Map<Word, number> } {
  const cutter = new WordCutter(lettering, suppressed);
  const lines: WordLine[] = [];
  const filled: Word[][] = [];
  const sorted = linesOf(lettering, stretches);
  for (let i = 0; i < sorted.length; i++) {
    const line = cutter.lineOf(sorted[i].length > 1 ? untangled(lettering, sorted[i], suppressed) : sorted[i]);
    lines.push(line);
    if (line.hasFiller) filled.push(line.words);
  }
  return { lines, filled, tracking: cutter.tracking };
}

function layersOf(stretches: Stretch[]): Map<number, Stretch[]> {
  const watermarks = watermarkRuns(stretches);
  return Map.groupBy(stretches, ({ heading, run }) => (watermarks.has(run) ? heading + WATERMARK : heading));
}

const mayStandApart = (run: TextRun): boolean => headingOf(run) !== 0 || mayBeWatermark(run);

export function setText(
  marks: PageMarks,
  lettering: Lettering,
  stretches: Stretch[],
  rules: readonly Rule[],
  suppressed: Suppressed,
): PageText {
  const isOneLayer = !marks.runs.some(mayStandApart);
  const { curved, straight } = isOneLayer
    ? { curved: [], straight: stretches }
    : takeCurvedText(marks.glyphs, stretches);
  const text: PageText = { phrases: [], overlays: curved, typedRules: [] };
  for (const [layer, group] of isOneLayer ? new Map([[0, stretches]]) : layersOf(straight)) {
    const heading = layer % WATERMARK;
    const isOverlay = layer >= WATERMARK || heading % 90 !== 0;
    const toPage = headingToPage(heading);
    const { lines, filled, tracking } = wordLines(lettering, group, suppressed);
    if (filled.length) markLeaders(filled);
    const typed = isOverlay || !filled.length ? [] : takeTypedRules(filled, marks);
    const drawn = isOverlay ? [] : heading ? rules.map((rule) => moveRule(rule, invert(toPage))) : rules;
    const phrases = phrasesOf(
      lines,
      tracking,
      new RectIndex(
        typed.concat(drawn).filter((rule) => !rule.horizontal),
        marks,
      ),
    );
    const placed = heading ? phrases.map((phrase) => movePhrase(phrase, toPage, Math.round(heading / 90))) : phrases;
    if (isOverlay) text.overlays = text.overlays.concat(placed);
    else text.phrases = text.phrases.concat(placed);
    for (const rule of typed) text.typedRules.push(heading ? moveRule(rule, toPage) : rule);
  }
  return text;
}
