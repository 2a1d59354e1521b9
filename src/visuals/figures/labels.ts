import {
  contains,
  extend,
  heightOf,
  holdsCentre,
  overlapX,
  overlapY,
  padded,
  type Rect,
  widthOf,
} from "../../geometry/rect.ts";
import { clusterBy } from "../../geometry/series.ts";
import { hasWord } from "../../page/patterns.ts";
import { phraseText } from "../../page/rich-text.ts";
import type { Phrase } from "../../page/types.ts";
import { adjoin, centredIn, MAX_INNER_LABEL_SIZE_IN_EMS, type PageText } from "./page-text.ts";
import type { Region } from "./regions.ts";

const LABEL_REACH_IN_EMS = 1.2;
/** Values, then the axis title, then the legend. */
const LABEL_RINGS = 3;
const MIN_LABELLED_IN_EMS = 2.5;
const MIN_CHART_IN_EMS = 6;
const MAX_LABEL_SIZE_IN_EMS = 1.05;

const isNumeric = ({ text }: Phrase): boolean => !hasWord(text);

/** Whether a text beside a chart stands like an axis value, an axis title or a legend, and not like a heading. */
function standsLikeLabel(phrase: Phrase, chart: Rect, em: number): boolean {
  const numeric = isNumeric(phrase);
  if (numeric && holdsCentre(chart, phrase)) return true;
  if (phrase.size > (numeric ? 1.4 : MAX_LABEL_SIZE_IN_EMS) * em) return false;
  if (numeric || phrase.turn !== 0) return true;
  if (overlapY(phrase, chart) > 0) return widthOf(phrase) < widthOf(chart);
  if (phrase.bottom <= chart.top || overlapX(phrase, padded(chart, 2 * em)) < widthOf(phrase)) return false;
  return phrase.size < 0.95 * em || !phrase.words[0].bold;
}

/** Adds a region's labels to `taken`, and grows the region to hold them. */
export function takeLabels(region: Region, { em, loose }: PageText, taken: Set<Phrase>): Phrase[] {
  const labels: Phrase[] = [];
  const take = (phrases: readonly Phrase[]): boolean => {
    const free = phrases.filter((phrase) => !taken.has(phrase));
    for (const phrase of free) {
      taken.add(phrase);
      labels.push(phrase);
      extend(region, phrase);
    }
    return free.length > 0;
  };
  const side = Math.min(widthOf(region), heightOf(region));
  if (side < MIN_LABELLED_IN_EMS * em) return labels;
  const vectors = region.members.filter(({ role }) => role !== "picture" && role !== "ink");
  const isChart = side >= MIN_CHART_IN_EMS * em && vectors.length > 2;
  const inner = centredIn(region, loose).filter((phrase) =>
    isChart
      ? phrase.size <= MAX_INNER_LABEL_SIZE_IN_EMS * em || isNumeric(phrase)
      : phrase.size <= MAX_INNER_LABEL_SIZE_IN_EMS * em && contains(region, phrase),
  );
  // Lines that go on beyond a picture are a block of the page's text which runs into its blank corner.
  const goesOn = (line: Phrase): boolean =>
    loose.meeting(padded(line, line.size)).some((next) => !holdsCentre(region, next) && adjoin(line, next));
  const hasAxes = isChart && vectors.some(({ role }) => role !== "shape");
  if (!hasAxes && inner.some(goesOn)) return labels;
  take(inner);
  for (let ring = 0; isChart && ring < LABEL_RINGS; ring++) {
    const beside = loose.meeting(padded(region, LABEL_REACH_IN_EMS * em));
    if (!take(beside.filter((phrase) => standsLikeLabel(phrase, region, em)))) break;
  }
  return labels;
}

/** Phrases as lines of text, from the top and from the left. */
export function textOf(phrases: readonly Phrase[]): string {
  return clusterBy(phrases, (phrase) => phrase.bottom, 2)
    .map((line) =>
      line
        .sort((a, b) => a.left - b.left)
        .map((phrase) => phraseText([[phrase]]).text)
        .join(" "),
    )
    .join("\n");
}
