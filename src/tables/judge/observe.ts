/** The named measurements of a built candidate. Those that are not counts are shares, from 0 to 1. */
import {
  areaOf,
  contains,
  heightOf,
  overlapX,
  overlapY,
  padded,
  type Rect,
  sharedArea,
  widthOf,
} from "../../geometry/rect.ts";
import { shareOf, sumOf } from "../../geometry/series.ts";
import { captionSubject } from "../../model/captions.ts";
import type { Drawing, Page, Phrase } from "../../page/types.ts";
import type { Line } from "../chunks.ts";
import { phrasesBetween } from "../nearby.ts";
import { isOpenStroke } from "../separators.ts";
import type { Structure } from "../structure/build.ts";
import { barShare, scaleShare } from "./charts.ts";
import { isUnderContentsHeading } from "./contents-page.ts";
import { type GridObservations, observeGrid } from "./observe-grid.ts";
import { observeText, type TextObservations } from "./observe-text.ts";
import { type SortedCells, sortCells } from "./sorted-cells.ts";

/** What else the page has in the same place. */
interface Surroundings {
  /** Its area under curves, pictures and other drawings. */
  drawings: number;
  /** Shaded boxes that hold no text, as the bars of a chart do not. */
  bareFills: number;
  /** Its width or height that the bars of a chart stand along. */
  bars: number;
  /** Its height that the scale of a chart runs along. */
  scale: number;
  /** A heading such as "Contents" stands over it. */
  contentsHeading: number;
  /** A table's caption stands just above or below it. */
  captioned: number;
  /** A figure's caption stands near it, and no table's. */
  figureCaption: number;
  /** It runs from one edge of the page to the other, as the panels of a slide do. */
  bleeds: number;
  /** It lies wholly in the top or bottom margin. */
  inMargin: number;
  /** Short or small text stands just above or below it, which may be a row or a heading that it lacks. */
  closeText: number;
}

export type Observed = Record<keyof (GridObservations & TextObservations & Surroundings), number>;

export interface Candidate {
  structure: Structure;
  sorted: SortedCells;
  seen: Observed;
}

const MARGIN_IN_PAGE_HEIGHTS = 0.09;
const MAX_CAPTION_GAP_IN_EMS = 3;
const MAX_HEADING_WORDS = 8;
const FILLS_SAMPLED = 40;

/** A drawing that holds the whole area is only its backdrop, unless it is a line that wanders over it. */
function drawnShare(area: Rect, drawings: Drawing[], em: number): number {
  const around = padded(area, em);
  const covered = sumOf(drawings, (drawing) => {
    if (contains(drawing, area, 1)) return isOpenStroke(drawing) ? Infinity : 0;
    return Math.max(widthOf(drawing), heightOf(drawing)) > 1.5 * em ? sharedArea(padded(drawing, em / 2), around) : 0;
  });
  return Math.min(1, covered / areaOf(around));
}

function observeSurroundings({ proposal, em }: Structure, page: Page, shaded: Page): Surroundings {
  const fills = page.fills.filter((fill) => contains(proposal, fill, em)).slice(0, FILLS_SAMPLED);
  const isIn = (fill: Rect, line: Line): boolean =>
    overlapY(line, fill) > 0 && line.chunks.some((chunk) => overlapX(chunk, fill) > -em);

  const margin = MARGIN_IN_PAGE_HEIGHTS * page.height;
  const above = phrasesBetween(page, proposal.top - 2 * MAX_CAPTION_GAP_IN_EMS * em, proposal.top + 2 * em);
  const below = phrasesBetween(page, proposal.bottom, proposal.bottom + 2 * MAX_CAPTION_GAP_IN_EMS * em);
  const gapTo = (phrase: Phrase): number => -overlapY(phrase, proposal);
  const around = above.concat(below).filter((phrase) => gapTo(phrase) > -0.3 * em && overlapX(phrase, proposal) > 0);
  const near = around.filter((phrase) => gapTo(phrase) < MAX_CAPTION_GAP_IN_EMS * em);
  // The labels of an axis may stand between a figure and its caption.
  const captions = around.filter(({ text }) => captionSubject(text));
  const isOfTable = ({ text }: Phrase): boolean => captionSubject(text) === "table";
  const isBodyText = (phrase: Phrase): boolean => phrase.size > 0.98 * em && phrase.words.length > MAX_HEADING_WORDS;
  const isClose = (phrase: Phrase): boolean =>
    overlapY(phrase, proposal) > -em &&
    phrase.left > proposal.left - em &&
    phrase.right < proposal.right + em &&
    !captions.includes(phrase) &&
    !isBodyText(phrase);
  return {
    bars: barShare(proposal, shaded),
    scale: scaleShare(proposal, page, em),
    contentsHeading: Number(isUnderContentsHeading(proposal, page, em)),
    captioned: Number(captions.some((caption) => isOfTable(caption) && near.includes(caption))),
    figureCaption: Number(captions.length > 0 && !captions.some(isOfTable)),
    bleeds: Number(
      (proposal.left < 1 && proposal.right > page.width - 1) || (proposal.top < 1 && proposal.bottom > page.height - 1),
    ),
    closeText: Number(near.some(isClose)),
    drawings: drawnShare(proposal, page.drawings, em),
    bareFills: fills.length > 2 ? shareOf(fills, (fill) => !proposal.lines.some((line) => isIn(fill, line))) : 0,
    inMargin: Number(proposal.bottom < margin || proposal.top > page.height - margin),
  };
}

/** Adding this many properties to an object costs more than observing them, so each record is a copy of the first. */
let firstSeen: Observed | undefined;

/** `shaded` is the page with its shading joined along the rows. */
export function observe(structure: Structure, page: Page, shaded: Page): Candidate {
  const sorted = sortCells(structure);
  const grid = observeGrid(structure, sorted);
  const text = observeText(sorted, structure.proposal.lines);
  const surroundings = observeSurroundings(structure, page, shaded);
  firstSeen ??= { ...grid, ...text, ...surroundings };
  return { structure, sorted, seen: Object.assign({ ...firstSeen }, grid, text, surroundings) };
}
