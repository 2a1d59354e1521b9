/** The one judge: whether a candidate is a table, from its observations alone. */
import { MIN_ROWS_IN_ONE_COLUMN } from "../propose/frames.ts";
import type { Observed } from "./observe.ts";

const MIN_EVIDENCE = 4.2;

const isDrawn = (seen: Observed): boolean => seen.ruledColumns > 0.8 && seen.framed > 0;

/** A header, and under it rows that are each ruled off or shaded. */
const hasMarkedRows = (seen: Observed): boolean =>
  seen.ruledHeader > 0 && seen.ruledRows > 0.9 && seen.rows > 2 && seen.contrast > 0.5;

/** The rows of a framed form count though they have only their labels. */
const fullRowsOf = (seen: Observed): number =>
  seen.framed &&
  seen.contrast === 1 &&
  seen.headerRows > 0 &&
  seen.fullRows > 0 &&
  seen.rows > 3 &&
  (seen.longLines < 0.3 || seen.ruledRows === 1)
    ? seen.rows
    : seen.fullRows;

/** Two columns that keep step exactly, with figures among the words on the right, as a spec sheet has. */
const isLabelsAndValues = (seen: Observed): boolean =>
  seen.columns === 2 &&
  seen.fullRows > 2 &&
  seen.filled === 1 &&
  seen.alignment === 1 &&
  seen.values >= 0.3 &&
  seen.longLines < 0.2;

/** One column is a table only where each of its many short rows is boxed. */
const isRuledColumn = (seen: Observed): boolean =>
  seen.columns === 1 &&
  seen.framed > 0 &&
  seen.rows >= MIN_ROWS_IN_ONE_COLUMN &&
  seen.ruledRows === 1 &&
  seen.filled > 0.9 &&
  seen.wrappedCells < 0.3 &&
  seen.drawings === 0;

const isLattice = (seen: Observed): boolean => seen.ruledRows > 0.9 && seen.ruledColumns > 0.9;

/** Rules or shading close it and set off a header, with rows under that. */
const isHeadedFrame = (seen: Observed): boolean => seen.framed > 0 && seen.ruledHeader > 0 && seen.rows > 2;

/** Small letters at the start of its cells are then a style, and no sign of prose. */
const isSetOut = (seen: Observed): boolean => isHeadedFrame(seen) && (seen.captioned > 0 || seen.columns > 2);

/** The labels of a plot or a diagram fill a grid unevenly, whatever frame or axes they have. */
const isScattered = (seen: Observed): boolean =>
  (seen.rows > 5 && seen.alignment < 0.4 && seen.sharedBaselines < 0.5 && seen.ruledRows < 0.3) ||
  (seen.rows > 2 && seen.spans > 0.4 && seen.alignment < 0.6 && !isLattice(seen)) ||
  (seen.looseness > 0.6 && seen.rows < 6 && seen.sharedBaselines < 0.7 && seen.ruledRows < 0.8) ||
  (seen.turnedText > 0.3 && seen.filled < 0.85 && seen.ruledRows < 0.7 && seen.spans > 0.25);

/** Enough to doubt a candidate that calls itself a figure. */
const isUneven = (seen: Observed): boolean =>
  !isLattice(seen) &&
  !(isHeadedFrame(seen) && seen.alignment > 0.9 && seen.bareFills < 0.3) &&
  (seen.spans > 0.25 ||
    seen.filled < 0.7 ||
    seen.alignment < 0.6 ||
    seen.drawings > 0.1 ||
    seen.turnedText > 0.3 ||
    seen.looseness > 0.5);

/** What a candidate is, if it is not a table. */
const LOOK_ALIKES: Record<string, (seen: Observed) => boolean> = {
  "too-small": (seen) =>
    seen.columns < 2 || fullRowsOf(seen) < (isDrawn(seen) && seen.columns + seen.rows > 3 && seen.spans < 0.5 ? 1 : 2),
  sideways: (seen) => seen.turnedText > 0.7,
  chart: (seen) =>
    seen.scale > 0.5 ||
    (seen.spans > 0.5 && seen.openSpans > 0.5 && !seen.framed) ||
    (seen.rows === 1 && seen.values === 1 && seen.shortLabels === 0) ||
    (seen.bars > 0.35 && !(seen.filled > 0.9 && seen.ruledHeader && seen.contrast === 1)) ||
    (seen.drawings > 0.15 && seen.filled < 0.75) ||
    (seen.drawings > 0.05 && seen.filled < 0.35) ||
    (seen.drawings > 0.5 && !isDrawn(seen)) ||
    (!seen.captioned && isScattered(seen)) ||
    (seen.figureCaption > 0 && isUneven(seen)) ||
    (seen.bareFills > 0.5 && seen.filled * (1 - seen.spans) < 0.6 && !(isDrawn(seen) && hasMarkedRows(seen))),
  backdrop: (seen) => seen.bleeds > 0 && seen.sharedBaselines < 0.5 && (seen.ruledRows < 0.9 || seen.rows < 4),
  "mostly-empty": (seen) => seen.filled < (isDrawn(seen) ? 0.12 : 0.35),
  contents: (seen) =>
    seen.pageNumbers > 0.5 &&
    !isDrawn(seen) &&
    (seen.pageHeading > 0 ||
      seen.contentsHeading > 0 ||
      (seen.headerRows === 0 &&
        seen.rows > 4 &&
        seen.pageNumbers > 0.8 &&
        (seen.values < 0.75 || (seen.columns === 2 && !seen.framed && !seen.captioned && seen.ruledRows < 0.3))) ||
      (seen.ruledRows < 0.3 && seen.contrast < 1 && !seen.namedFigures && (seen.columns === 2 || seen.values < 0.75))),
  index: (seen) =>
    (seen.pageLists > 0.12 && !seen.framed && !seen.ruledHeader && seen.filled < 0.95) ||
    (seen.pageLists > 0.3 && seen.ruledRows < 0.5 && !seen.captioned && !(isHeadedFrame(seen) && seen.rows < 20)),
  list: (seen) =>
    seen.listMarkers > 0.7 && (seen.columns > 2 || seen.values < 0.5) && !isDrawn(seen) && seen.ruledRows < 0.5,
  formula: (seen) =>
    (!seen.captioned && seen.equations > 0.45 && !isLattice(seen)) ||
    (seen.formula > 0.4 && !seen.framed && seen.values < 0.6),
  listing: (seen) => seen.lineNumbers > 0.5 && !seen.captioned && !(isLattice(seen) && seen.rows > 2),
  code: (seen) =>
    seen.monospace > 0.9 &&
    seen.values < 0.4 &&
    (!isDrawn(seen) || (seen.columns === 2 && seen.figureColumn > 0)) &&
    seen.ruledRows === 0 &&
    (seen.filled < 0.9 || seen.columns < 3),
  prose: (seen) =>
    !isDrawn(seen) &&
    !isSetOut(seen) &&
    ((seen.runOnRows > 0.3 && seen.longLines > 0.3 && !hasMarkedRows(seen)) ||
      (seen.longLines > 0.6 && seen.sharedBaselines < 0.2 && seen.looseness > 0.3)),
};

/** Headings that stand out, over rows that each have a short label and two texts or more. */
const isHeadedAndLabelled = (seen: Observed): boolean =>
  seen.columns > 2 && seen.fullRows > 3 && seen.headerRows > 0 && seen.contrast === 1 && seen.shortLabels === 1;

/** The style of books and journals: rules over and under a header and at the foot, and whole rows between. */
const isOpenTable = (seen: Observed): boolean =>
  isHeadedFrame(seen) && !seen.ruledColumns && seen.rows > 3 && seen.fullRows === seen.rows && !seen.spans;

/** What the author did to mark a table. */
const markedEvidence = (seen: Observed): number =>
  2.5 * seen.framed +
  3 * seen.ruledColumns +
  1.5 * seen.ruledRows * Number(seen.rows > 2) +
  seen.ruledHeader * seen.contrast * (1 - seen.framed) * Number(seen.spans < 0.15 && seen.rows > 2) +
  2 * Number(isOpenTable(seen)) +
  1.5 * seen.tagged +
  1.5 * seen.captioned;

/** What its text shows by itself. */
const textEvidence = (seen: Observed): number =>
  2.2 * seen.values +
  0.6 * seen.figureColumn +
  1.8 * Number(isLabelsAndValues(seen)) +
  Number(isHeadedAndLabelled(seen)) +
  (seen.columns === 2 && seen.headerRows === 0 ? 1.8 : 1.2) * seen.contrast +
  0.9 * Math.log2(Math.min(fullRowsOf(seen), seen.alignment > 0.9 && seen.longLines < 0.2 ? 24 : 10)) +
  1.3 * seen.recurringRows * seen.filled * Number(seen.columns > 2 && seen.fullRows > 4) +
  0.7 * (Math.min(seen.columns, 4) - 2);

function evidenceAgainst(seen: Observed): number {
  // Beside short labels, long lines are the text of cells.
  const flowing = seen.longLines * (1 - 0.7 * seen.shortLabels * Number(seen.fullRows > 2 && seen.alignment > 0.8));
  const isCramped =
    seen.fullRows < 3
      ? seen.narrowestGutterInEms < 0.8
      : seen.narrowestGutterInEms < 0.6 && seen.values < 0.5 && !seen.figureColumn && seen.fullRows < 8;
  return (
    1.5 * (1 - seen.typeStability) * seen.values +
    3 * (1 - seen.sharedBaselines) * flowing * (1 - seen.ruledRows) +
    3 * (1 - seen.alignment) * Number(seen.rows - seen.headerRows > 1) * (1 - seen.ruledColumns) +
    1.5 * (1 - seen.filled) +
    1.5 * flowing +
    2 * seen.runOnRows +
    2 * seen.gutterCrossings +
    2 * seen.looseness * (1 - seen.ruledColumns) +
    3 * seen.drawings +
    3 * seen.spans * (1 - seen.framed) +
    3 * seen.inMargin * (2 - seen.ruledColumns) +
    2 * Number(seen.rows < 4 && seen.filled * (1 - seen.spans) < 0.8) +
    2 * Number(isCramped)
  );
}

/** The labels up the sides of plots line up too, in a few rows or with upright text among them. */
const areAxisLabels = (seen: Observed): boolean =>
  !seen.captioned && !isLattice(seen) && (seen.turnedText > 0.1 || (!seen.framed && seen.rows < 4));

/** Why the candidate is not a table, or nothing if it is one. */
export function objectionTo(seen: Observed, isSideways: boolean): string | undefined {
  if (isSideways && areAxisLabels(seen)) return "chart";
  if (isRuledColumn(seen)) return undefined;
  for (const name in LOOK_ALIKES) if (LOOK_ALIKES[name](seen)) return name;
  return markedEvidence(seen) + textEvidence(seen) - evidenceAgainst(seen) > MIN_EVIDENCE ? undefined : "weak-evidence";
}
