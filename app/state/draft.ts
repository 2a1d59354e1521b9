/** A table's area and column edges while they are being drawn. */
import { maxBy } from "../../src/geometry/series.ts";
import type { Columns } from "../../src/inspect/finding.ts";
import type { Box, Place } from "../../src/model/common.ts";
import type { Decision } from "../../src/model/decisions.ts";
import { rounded } from "../../src/model/display.ts";
import type { ShownPage } from "../worker/protocol.ts";

const MIN_SIDE_IN_POINTS = 4;

export interface Draft extends Place, Columns {
  /** Where the table was, if it is an existing one. */
  formerPlace?: Place;
}

/** An area with no edges yet, whose columns would run as the page's text does. */
export function newDraft({ number, sideways }: ShownPage, box: Box): Draft {
  return { page: number, box, axis: sideways ? 1 : 0, edges: [] };
}

export const clamp = (value: number, low: number, high: number): number => Math.min(high, Math.max(low, value));

export const isDrawn = ([left, top, right, bottom]: Box): boolean =>
  Math.min(right - left, bottom - top) >= MIN_SIDE_IN_POINTS;

/** Moves one side, given by its index in the box, but never past the opposite one. */
export function withSide(draft: Draft, side: number, position: number): Draft {
  const opposite = draft.box[(side + 2) % 4];
  const kept =
    side < 2 ? Math.min(position, opposite - MIN_SIDE_IN_POINTS) : Math.max(position, opposite + MIN_SIDE_IN_POINTS);
  return { ...draft, box: draft.box.with(side, kept) as Box };
}

export const withEdges = (draft: Draft, edges: number[]): Draft => ({ ...draft, edges });

/** An edge that has been dragged out of the area, or that the area has left behind, does not count. */
export const isInside = ({ box, axis }: Draft, edge: number): boolean => edge > box[axis] && edge < box[axis + 2];

const innerEdges = (draft: Draft): number[] =>
  [...new Set(draft.edges.map(rounded))].filter((edge) => isInside(draft, edge)).sort((a, b) => a - b);

export function withWidestColumnHalved(draft: Draft): Draft {
  const edges = [draft.box[draft.axis], ...innerEdges(draft), draft.box[draft.axis + 2]];
  const widest = maxBy(edges.slice(1).keys(), (i) => edges[i + 1] - edges[i]) ?? 0;
  return withEdges(draft, [...draft.edges, (edges[widest] + edges[widest + 1]) / 2]);
}

export function decisionOf(draft: Draft): Decision {
  const columnEdges = innerEdges(draft);
  const box = draft.box.map(rounded) as Box;
  return { type: "table", page: draft.page, box, ...(columnEdges.length > 0 && { columnEdges }) };
}
