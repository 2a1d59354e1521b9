import {
  extend,
  heightOf,
  holdsCentre,
  overlapX,
  overlapY,
  padded,
  type Rect,
  touches,
  widthOf,
} from "../../geometry/rect.ts";
import { clusterBy } from "../../geometry/series.ts";
import { richText } from "../../page/rich-text.ts";
import type { Phrase } from "../../page/types.ts";
import { adjoin } from "./page-text.ts";
import type { Region } from "./regions.ts";

const LABEL_REACH_IN_EMS = 1.2;
/** Values, then the axis title, then the legend. */
const LABEL_RINGS = 3;
const MIN_LABELLED_IN_EMS = 2.5;
const MIN_CHART_IN_EMS = 6;
const MAX_LABEL_SIZE_IN_EMS = 1.05;
/** Larger words on a picture are a title of the page. */
const MAX_INNER_LABEL_SIZE_IN_EMS = 1.5;

const isNumeric = ({ text }: Phrase): boolean => !/\p{L}{2}/u.test(text);

/** Whether a text beside a chart stands like an axis value, an axis title or a legend, and not like a heading. */
function standsLikeLabel(phrase: Phrase, chart: Rect, em: number): boolean {
  const numeric = isNumeric(phrase);
  if (phrase.size > (numeric ? 1.4 : MAX_LABEL_SIZE_IN_EMS) * em) return false;
  if (numeric || phrase.turn !== 0) return true;
  if (overlapY(phrase, chart) > 0) return widthOf(phrase) < widthOf(chart);
  if (phrase.bottom <= chart.top || overlapX(phrase, padded(chart, 2 * em)) < widthOf(phrase)) return false;
  return phrase.size < 0.95 * em || !phrase.words[0].bold;
}

/** Moves a region's labels out of `free`, and grows the region to hold them. */
export function takeLabels(region: Region, free: Set<Phrase>, em: number): Phrase[] {
  const labels: Phrase[] = [];
  const take = (test: (phrase: Phrase) => boolean): boolean => {
    const taken = [...free].filter(test);
    for (const phrase of taken) {
      free.delete(phrase);
      labels.push(phrase);
      extend(region, phrase);
    }
    return taken.length > 0;
  };
  if (Math.min(widthOf(region), heightOf(region)) < MIN_LABELLED_IN_EMS * em) return labels;
  const isChart =
    Math.min(widthOf(region), heightOf(region)) >= MIN_CHART_IN_EMS * em &&
    region.members.filter(({ role }) => role !== "picture" && role !== "ink").length > 2;
  // Lines that go on beyond a picture are a block of the page's text which runs into its blank corner.
  const goesOn = (line: Phrase): boolean => [...free].some((next) => !holdsCentre(region, next) && adjoin(line, next));
  const hasAxes = region.members.some(({ role }) => role === "trim" || role === "block");
  if (!(isChart && hasAxes) && [...free].some((line) => holdsCentre(region, line) && goesOn(line))) return labels;
  take(
    (phrase) =>
      holdsCentre(region, phrase) &&
      (phrase.size <= MAX_INNER_LABEL_SIZE_IN_EMS * em || (isChart && isNumeric(phrase))),
  );
  const beside = (phrase: Phrase): boolean =>
    touches(region, phrase, LABEL_REACH_IN_EMS * em) && standsLikeLabel(phrase, region, em);
  for (let ring = 0; isChart && ring < LABEL_RINGS; ring++) if (!take(beside)) break;
  return labels;
}

/** Phrases as lines of text, from the top and from the left. */
export function textOf(phrases: readonly Phrase[]): string {
  return clusterBy(phrases, (phrase) => phrase.bottom, 2)
    .map((line) =>
      line
        .sort((a, b) => a.left - b.left)
        .map(({ words }) => richText([words]).text)
        .join(" "),
    )
    .join("\n");
}
