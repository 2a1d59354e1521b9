/** What shows in the pixels but is not for them to report. */
import { transformRect } from "../../geometry/matrix.ts";
import {
  areaOf,
  contains,
  emptyRect,
  extend,
  heightOf,
  padded,
  type Rect,
  sharedArea,
  touches,
  widthOf,
} from "../../geometry/rect.ts";
import { RectIndex } from "../../geometry/rect-index.ts";
import type { PageMarks } from "../../model/marks.ts";
import type { Component } from "../image/components.ts";
import type { Findings } from "../marks/append.ts";
import type { Dissection } from "../scan/dissect.ts";
import { footprintOf, printedWords } from "../scan/footprint.ts";
import { shortSideOf } from "../scan/letters.ts";
import { lineOf } from "../scan/lines.ts";
import type { Prepared } from "../scan/prepare.ts";
import type { Job } from "../triage.ts";

const SHEET_EDGE_POINTS = 8;
const MARGIN_SHARE = 0.05;

/** Keeps only the ink that passes a test. */
export function restricted(dissection: Dissection, isWanted: (part: Component) => boolean): Dissection {
  const lines = dissection.lines.flatMap((line) => {
    const parts = line.parts.filter(isWanted);
    if (parts.length === line.parts.length) return [line];
    return parts.length > 0.1 * line.parts.length ? [lineOf(parts, line.sideways)] : [];
  });
  return { ...dissection, lines, loose: dissection.loose.filter(isWanted) };
}

/** The bounds of a component's ink in each ninth of its box, row by row. */
function ninthsOf(part: Component): Rect[] {
  const ninths = Array.from({ length: 9 }, emptyRect);
  const { runs } = part;
  for (let i = 0; i < runs.length; i += 3) {
    const row = Math.floor((3 * (runs[i] - part.top)) / heightOf(part));
    for (let column = 0; column < 3; column++) {
      const left = Math.max(runs[i + 1], part.left + (column * widthOf(part)) / 3);
      const right = Math.min(runs[i + 2], part.left + ((column + 1) * widthOf(part)) / 3);
      if (left < right) extend(ninths[3 * row + column], { left, top: runs[i], right, bottom: runs[i] + 1 });
    }
  }
  return ninths;
}

const holdsInk = (ninth: Rect): boolean => ninth.left < ninth.right;

/** The edge of the sheet shows in a scan as a line, a smear or a black margin. */
function withoutSheetEdges(dissection: Dissection, { kind, area }: Job): Dissection {
  if (kind !== "page") return dissection;
  const { prepared, rules, loose } = dissection;
  const inner = padded(area, -SHEET_EDGE_POINTS);
  const isInside = (found: Rect): boolean => touches(inner, transformRect(prepared.toDisplay, found));
  const isMargin = (part: Component): boolean => {
    const shown = transformRect(prepared.toDisplay, part);
    const [spansWidth, spansHeight] = [widthOf(shown) > 0.6 * widthOf(area), heightOf(shown) > 0.6 * heightOf(area)];
    if (!(spansWidth || spansHeight) || contains(padded(area, -MARGIN_SHARE * widthOf(area)), shown)) return false;
    // A margin that turns a corner has the page's box, with nothing in the middle.
    return spansWidth && spansHeight ? !holdsInk(ninthsOf(part)[4]) : shortSideOf(shown) < 0.2 * shortSideOf(area);
  };
  const margins = [...loose, ...dissection.lines.flatMap((line) => line.parts)].filter(isMargin);
  const outside = [...rules, ...loose.filter((part) => !margins.includes(part))].filter((found) => !isInside(found));
  const edges = [...outside, ...margins.flatMap(ninthsOf).filter(holdsInk)];
  return restricted(
    { ...dissection, edges, rules: rules.filter(isInside), loose: loose.filter(isInside) },
    (part) => !margins.includes(part),
  );
}

/** The ink that the page's own text does not already account for. */
export function unaccounted(dissection: Dissection, marks: PageMarks, job: Job): Dissection {
  const isPrinted = footprintOf(printedWords(marks, job), marks, dissection.prepared.toDisplay);
  return restricted(withoutSheetEdges(dissection, job), (part) => !isPrinted(part));
}

/** Paint that stays on the page as marks of its own is not reported a second time from its pixels. */
export function withoutKeptPaint(findings: Findings, marks: PageMarks, job: Job, { toDisplay }: Prepared): Findings {
  const replaced = new Set(job.graphics);
  const after = job.graphics[0]?.id ?? -1;
  const kept = marks.graphics.filter(
    (graphic) =>
      graphic.id > after &&
      graphic.kind !== "annotation" &&
      !replaced.has(graphic) &&
      areaOf(graphic) < areaOf(job.area) / 4,
  );
  const index = new RectIndex(kept, marks);
  const isNew = (found: Rect): boolean => {
    const shown = transformRect(toDisplay, found);
    return !index.meeting(shown).some((graphic) => sharedArea(padded(graphic, 2), shown) > 0.7 * areaOf(shown));
  };
  const { rules, shades, ink } = findings;
  return { ...findings, rules: rules.filter(isNew), shades: shades.filter(isNew), ink: ink.filter(isNew) };
}
