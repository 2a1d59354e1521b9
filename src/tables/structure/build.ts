/** The one builder: from a proposed area, whichever detector found it, to a grid of cells. */
import { byLeft, overlapX, padded, type Rect } from "../../geometry/rect.ts";
import { concatMap, median, shareOf } from "../../geometry/series.ts";
import { checkLimit, type Limits } from "../../model/limits.ts";
import { lineOf } from "../chunks.ts";
import { unstaggered } from "../lines.ts";
import { hasSide } from "../propose/frames.ts";
import type { Proposal } from "../propose/proposal.ts";
import { coverage, type Separators, separatorsWithin } from "../separators.ts";
import { bodyRows } from "./body-rows.ts";
import { mergeCentredLabels } from "./centred-spans.ts";
import { spanCrossings, spanHeadings } from "./column-spans.ts";
import { findGutters, type Gutter, guttersAt, ruledGutters } from "./columns.ts";
import { withoutEmphasis } from "./emphasis.ts";
import { type Columns, extentsOf, fitLine, partHeadings } from "./fit.ts";
import { type Grid, type Placement, place, tiling } from "./grid.ts";
import { countHeaderLines } from "./header-lines.ts";
import { headerRows } from "./header-rows.ts";
import { countUnitRows, mergeSectionRows, mergeStubHeading } from "./heading-spans.ts";
import { mergeRuledLabels, mergeThroughGaps } from "./ruled-spans.ts";
import { mergeTaggedSpans } from "./tagged-spans.ts";
import { type Walls, wallsOf } from "./walls.ts";

export interface Structure {
  proposal: Proposal;
  em: number;
  grid: Grid;
  cells: Placement[];
  headerRows: number;
  columns: Columns;
  bands: Rect[];
  walls: Walls;
  /** The heights of lines whose row is in doubt. */
  doubts: number[];
}

function guttersOf(
  proposal: Proposal,
  headerLines: number,
  closed: boolean,
  { down }: Separators,
  em: number,
): Gutter[] {
  const { lines, columnEdges } = proposal;
  const ruled = ruledGutters(proposal, lines, down, em);
  // The lowest heading of each column helps to find it; those higher up may lie anywhere over their group.
  const header = lines.slice(0, headerLines);
  const headings = concatMap(header, (line, index) => {
    const lower = header.slice(index + 1);
    return line.chunks.filter((chunk) => !lower.some((below) => overlapX(below, chunk) > 0));
  });
  if (headerLines > 1) headings.sort(byLeft);
  const body = unstaggered(lines.slice(headerLines));
  const evidence = headings.length ? [lineOf(headings), ...body] : body;
  const found = findGutters(evidence, ruled, Math.min(1, headerLines), closed && ruled.length > 0);
  return columnEdges ? guttersAt(columnEdges, found) : found;
}

export function buildStructure(proposal: Proposal, pageSeparators: Separators, limits: Limits): Structure {
  const em = median(proposal.lines.map((line) => line.size));
  const { lines } = proposal;
  const near = separatorsWithin(pageSeparators, padded(proposal, proposal.source === "grid" ? em / 3 : 0.7 * em));
  const across = withoutEmphasis(near.across, lines, em);
  const separators = { across, down: near.down };
  const headerLines = countHeaderLines(lines, across);
  const closed = [proposal.left, proposal.right].every((x) => hasSide(proposal, separators.down, x));
  const gutters = guttersOf(proposal, headerLines, closed, separators, em);
  checkLimit(limits, "tableCells", (gutters.length + 1) * lines.length);
  const inner = gutters.map((gutter) => (gutter.left + gutter.right) / 2);
  const edges = [proposal.left, ...inner, proposal.right];
  const fitted = lines.map((line, index) => fitLine(line, gutters, inner, index < headerLines - 1));
  const [headerPart, bodyPart] = [fitted.slice(0, headerLines), fitted.slice(headerLines)];
  const columns = { gutters, edges, extents: extentsOf(fitted.slice(Math.max(0, headerLines - 1)), edges) };
  const boxed =
    gutters.length > 0 &&
    shareOf(gutters, (gutter) => coverage(gutter.separators, proposal.top, proposal.bottom) > 0.3) > 0.9;

  if (headerLines) partHeadings(fitted[headerLines - 1], columns);
  spanHeadings(headerPart, columns, across);
  spanCrossings(bodyPart, columns);
  const header = headerRows(headerPart, across, boxed);

  const body = bodyRows(bodyPart, columns, across, headerPart.at(-1)?.baseline ?? -Infinity, { boxed, closed });
  const bands = [...header.bands, ...body.bands];
  const offset = header.bands.length;
  const grid: Grid = {
    rowCount: bands.length,
    columnCount: inner.length + 1,
    slots: new Array(bands.length * (inner.length + 1)).fill(undefined),
  };
  for (const placement of header.placements) place(grid, placement);
  body.placements.forEach((placement) => {
    placement.top += offset;
    placement.bottom += offset;
    place(grid, placement);
  });

  const walls = wallsOf(bands, columns, separators, proposal, em);
  mergeThroughGaps(grid, walls, offset, closed, boxed);
  mergeTaggedSpans(grid, walls);
  mergeRuledLabels(grid, walls, offset);
  mergeStubHeading(grid, walls, offset);
  mergeSectionRows(grid, columns, walls, offset);
  mergeCentredLabels(grid, walls, bands, offset);
  return {
    proposal,
    em,
    grid,
    cells: tiling(grid),
    headerRows: offset + countUnitRows(grid, offset),
    columns,
    bands,
    walls,
    doubts: body.doubts,
  };
}
