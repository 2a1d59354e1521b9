/** Visible stretches to phrases, one heading at a time. */
import { invert } from "../geometry/matrix.ts";
import { RectIndex } from "../geometry/rect-index.ts";
import { groupBy } from "../geometry/series.ts";
import type { PageMarks } from "../model/marks.ts";
import { addPhrases } from "./gutters.ts";
import { markLeaders } from "./leaders.ts";
import { linesOf } from "./lines.ts";
import { takeCurvedText, watermarkRuns } from "./overlays.ts";
import { untangled } from "./overprint.ts";
import { headingToPage, type Lettering, type Stretch } from "./stretches.ts";
import type { Suppressed } from "./suppressed.ts";
import { movePhrase, moveRule } from "./turn.ts";
import { takeTypedRules } from "./typed-rules.ts";
import type { Phrase, Rule } from "./types.ts";
import { WordCutter } from "./words.ts";

export interface PageText {
  phrases: Phrase[];
  overlays: Phrase[];
  typedRules: Rule[];
}

/** Added to a heading, to keep a watermark apart from the text that runs the same way. */
const WATERMARK = 360;

export function setText(
  marks: PageMarks,
  lettering: Lettering,
  stretches: Stretch[],
  rules: readonly Rule[],
  suppressed: Suppressed,
): PageText {
  const { curved, straight } = takeCurvedText(marks.glyphs, stretches);
  const watermarks = watermarkRuns(straight);
  const text: PageText = { phrases: [], overlays: curved, typedRules: [] };
  const cutter = new WordCutter(lettering);
  const layerOf = ({ heading, run }: Stretch): number =>
    watermarks.size && watermarks.has(run) ? heading + WATERMARK : heading;
  for (const [layer, group] of groupBy(straight, layerOf)) {
    const { heading } = group[0];
    const isOverlay = layer >= WATERMARK || heading % 90 !== 0;
    const toPage = headingToPage(heading);
    const lines = linesOf(group).map((line) => cutter.wordsOf(untangled(lettering, line, suppressed)));
    markLeaders(lines);
    const typed = isOverlay ? [] : takeTypedRules(lines, marks);
    const drawn = isOverlay ? [] : heading ? rules.map((rule) => moveRule(rule, invert(toPage))) : rules;
    const uprights = new RectIndex(
      [...drawn, ...typed].filter((rule) => !rule.horizontal),
      marks,
    );
    const phrases: Phrase[] = [];
    for (const line of lines) if (line.length) addPhrases(line, uprights, phrases);
    const placed = heading ? phrases.map((phrase) => movePhrase(phrase, toPage, Math.round(heading / 90))) : phrases;
    if (isOverlay) text.overlays = text.overlays.concat(placed);
    else text.phrases = text.phrases.concat(placed);
    for (const rule of typed) text.typedRules.push(heading ? moveRule(rule, toPage) : rule);
  }
  return text;
}
