import { areaOf, heightOf, widthOf } from "../geometry/rect.ts";
import { RectIndex } from "../geometry/rect-index.ts";
import { concatMap, countOf, sumOf } from "../geometry/series.ts";
import type { Claim } from "../model/coverage.ts";
import type { Piece, Tag } from "../model/marks.ts";
import type { Settings } from "../model/options.ts";
import type { Page, Phrase } from "../page/types.ts";
import type { PageTable } from "../tables/types.ts";
import { clustersOf } from "./clusters.ts";
import { takeLabels, textOf } from "./figures/labels.ts";
import { centredIn, type PageText, pageText, textShare } from "./figures/page-text.ts";
import { fillsPage, type Paint, paintOf } from "./figures/paint.ts";
import { findRegions, isLettering, type Region, smallerThanPage } from "./figures/regions.ts";
import { visualsOf } from "./findings.ts";
import type { Finding, FoundVisuals, PageVisual } from "./types.ts";

/** Ink is a figure where large pieces make up much of it. Small ones among words are print that was not read. */
const MIN_INK_FIGURE_IN_EMS = 3;
const MIN_DRAWN_SHARE_OF_INK_FIGURE = 0.2;
const MAX_TEXT_SHARE_OF_INK_FIGURE = 0.15;
const MAX_GROUPED_DECORATION_IN_POINTS = 300;
const MIN_TITLE_SIZE_IN_POINTS = 18;

const isSpare = ({ spare }: Paint): boolean => spare;

/** Takes every remaining drawing, fill and rule. Its visuals are the ink objects, then figures and unknown objects. */
export function findFigures(page: Page, tables: PageTable[], inked: PageVisual[], settings: Settings): FoundVisuals {
  const bare = { ...page, rules: [], fills: [], drawings: [] };
  if (!page.drawings.length && page.fills.length < 3) {
    return { visuals: inked, rest: bare, claims: decorations([...page.rules, ...page.fills]) };
  }
  const text = pageText(page, tables);
  const paint = paintOf(page, text);
  const found = new Set(findRegions(paint, text, tables));
  const regions = [...found].flatMap((region) => smallerThanPage(region, page, text.em));

  const taken = new Set<Phrase>();
  for (const region of regions) for (const member of region.members) member.spare = false;
  const spare = paint.filter(isSpare);
  const spareIndex = new RectIndex(regions.length ? spare.filter(({ role }) => role !== "backdrop") : [], page);
  const findings = regions.map((region): Finding => {
    // The parts of a region that filled the page are no pictures of anything.
    const unexplained = !found.has(region) || isUnexplained(region, page, text);
    const labels = unexplained ? [] : takeLabels(region, text, taken);
    // Legend keys and tick marks lie among the labels.
    for (const piece of centredIn(region, spareIndex)) {
      if (!piece.spare || widthOf(piece) > widthOf(region)) continue;
      piece.spare = false;
      region.members.push(piece);
    }
    return findingOf(region, labels, unexplained);
  });
  const { visuals, claims } = visualsOf(page, findings, inked.length, settings.decisions);
  const remains = (phrase: Phrase): boolean => !taken.has(phrase);
  return {
    visuals: [...inked, ...visuals],
    rest: taken.size
      ? { ...bare, phrases: page.phrases.filter(remains), overlays: page.overlays.filter(remains) }
      : bare,
    claims: [...claims, ...decorations(spare.filter(isSpare))],
  };
}

/** One claim for each group of touching pieces. Long ones go alone, or a frame would make one entry of the whole page. */
function decorations(pieces: Piece[]): Claim[] {
  if (!pieces.length) return [];
  const isLong = (piece: Piece): boolean =>
    Math.max(widthOf(piece), heightOf(piece)) > MAX_GROUPED_DECORATION_IN_POINTS;
  const groups = clustersOf(
    pieces.filter((piece) => !isLong(piece)),
    2,
  ).map(({ members }) => members);
  for (const piece of pieces) if (isLong(piece)) groups.push([piece]);
  return groups.map((group) => ({ state: "suppressed", reason: "decoration", pieces: group }));
}

/** Paint that may well be writing which was not read: a scan, a line of outlined letters, or stray ink. */
function isUnexplained(region: Region, page: Page, { em, prose, loose, isAmple }: PageText): boolean {
  const { members } = region;
  if (members.every(({ role }) => role === "picture")) {
    return !isAmple && fillsPage(region, page) && !page.phrases.some(({ size }) => size >= MIN_TITLE_SIZE_IN_POINTS);
  }
  if (members.some(({ role }) => role === "ink")) {
    const drawn = members.filter((ink) => Math.min(widthOf(ink), heightOf(ink)) >= MIN_INK_FIGURE_IN_EMS * em);
    const holdsText = textShare(region, prose) + textShare(region, loose) > MAX_TEXT_SHARE_OF_INK_FIGURE;
    return holdsText || sumOf(drawn, areaOf) < MIN_DRAWN_SHARE_OF_INK_FIGURE * areaOf(region);
  }
  return isLettering(region, em);
}

function altOf(members: Paint[]): string | undefined {
  for (const { graphic } of members) {
    for (let tag: Tag | undefined = graphic?.tag; tag; tag = tag.parent) if (tag.alt) return tag.alt;
  }
  return undefined;
}

function findingOf(region: Region, labels: Phrase[], unexplained: boolean): Finding {
  const { members } = region;
  const pictures = countOf(members, ({ role }) => role === "picture");
  const alt = altOf(members);
  const supported = pictures > 0 || labels.length > 0 || alt !== undefined;
  return {
    class: unexplained ? "unknown" : "figure",
    bounds: region,
    pieces: concatMap<Phrase, Piece>(labels, ({ words }) => words).concat(members),
    confidence: unexplained ? 0 : supported ? 0.9 : 0.7,
    observations: { pictures, shapes: members.length - pictures, labels: labels.length },
    text: textOf(labels),
    alt,
  };
}
