import { invert } from "../geometry/matrix.ts";
import { RectIndex } from "../geometry/rect-index.ts";
import { groupBy } from "../geometry/series.ts";
import type { Claim } from "../model/coverage.ts";
import type { PageMarks } from "../model/marks.ts";
import type { Settings } from "../model/options.ts";
import { addPhrases } from "./gutters.ts";
import { markLeaders } from "./leaders.ts";
import { linesOf } from "./lines.ts";
import { untangled } from "./overprint.ts";
import { sortPaint } from "./paint.ts";
import { inPageOrder } from "./phrase.ts";
import { headingToPage, letteringOf, stretchesOf } from "./stretches.ts";
import { Suppressed } from "./suppressed.ts";
import { surfacesOf } from "./surfaces.ts";
import { movePhrase, moveRule, uprightMarks } from "./turn.ts";
import type { Page, Phrase } from "./types.ts";
import { sceneOf, visibleStretches } from "./visibility.ts";
import { WordCutter } from "./words.ts";

/** Marks to what a reader sees. Claims, as suppressed, whatever cannot be seen. */
export function composePage(painted: PageMarks, settings: Settings): { page: Page; claims: Claim[] } {
  const marks = uprightMarks(painted);
  const suppressed = new Suppressed();
  const lettering = letteringOf(marks);
  lettering.text = lettering.text.slice();
  const { stretches, blanks } = stretchesOf(lettering, marks.runs);
  const scene = sceneOf(marks, surfacesOf(marks), stretches);
  if (blanks.length) suppressed.add("decoration", { left: 0, top: 0, right: 0, bottom: 0 }, blanks);
  const visible =
    settings.hiddenText === "keep" ? stretches : visibleStretches(lettering, stretches, scene, suppressed);
  const graphics = marks.graphics.filter((graphic) => {
    const isLeftOut = graphic.kind === "annotation" || scene.scans.has(graphic);
    if (isLeftOut) suppressed.add("decoration", graphic, [graphic.id]);
    return !isLeftOut;
  });
  const paint = sortPaint(graphics, scene, suppressed);
  const cutter = new WordCutter(lettering);
  const phrases: Phrase[] = [];
  const overlays: Phrase[] = [];
  for (const [heading, group] of groupBy(visible, (stretch) => stretch.heading)) {
    const lines = linesOf(group).map((line) => cutter.wordsOf(untangled(lettering, line, suppressed)));
    markLeaders(lines);
    const toPage = headingToPage(heading);
    const rules = heading % 90 ? [] : heading ? paint.rules.map((rule) => moveRule(rule, invert(toPage))) : paint.rules;
    const uprights = new RectIndex(
      rules.filter((rule) => !rule.horizontal),
      marks,
    );
    const found: Phrase[] = [];
    for (const line of lines) addPhrases(line, uprights, found);
    for (const phrase of found) {
      (heading % 90 ? overlays : phrases).push(heading ? movePhrase(phrase, toPage, Math.round(heading / 90)) : phrase);
    }
  }
  const { number, width, height, toDisplay, scan } = marks;
  const page = {
    number,
    width,
    height,
    toDisplay,
    scan,
    phrases: inPageOrder(phrases),
    ...paint,
    overlays,
    comments: [],
  };
  return { page, claims: suppressed.claims() };
}
