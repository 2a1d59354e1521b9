/** The white channels that may part columns. */
import { byLeft, type Rect } from "../geometry/rect.ts";
import type { Line } from "./lines.ts";

/** Lines that no level cut can part, from the left. */
export interface Band {
  top: number;
  bottom: number;
  lines: Line[];
}

/** White from `left` to `right` through the bands `first` to `last`. */
export interface Gutter {
  left: number;
  right: number;
  first: number;
  last: number;
}

/** Tightly set lines touch, so only the body of their letters counts. */
const BLEED_IN_EMS = 0.15;
/** A gutter that has opened may narrow, where a line is overfull or the page is askew. */
const MIN_NARROWING = 0.35;
const MAX_OPEN_GUTTERS = 24;

const byTop = (a: Line, b: Line): number => a.top - b.top;

export function bandsOf(lines: readonly Line[]): Band[] {
  const bands: Band[] = [];
  let band: Band | undefined;
  const sorted = lines.toSorted(byTop);
  for (let index = 0; index < sorted.length; index++) {
    const line = sorted[index];
    if (band && line.top + 2 * BLEED_IN_EMS * line.size < band.bottom) {
      band.lines.push(line);
      if (line.bottom > band.bottom) band.bottom = line.bottom;
    } else {
      band = { top: line.top, bottom: line.bottom, lines: [line] };
      bands.push(band);
    }
  }
  if (bands.length < lines.length) for (const { lines: members } of bands) if (members.length > 1) members.sort(byLeft);
  return bands;
}

/** The stretches between `left` and `right` that a band leaves white, as pairs of edges. */
function whiteIn(band: Band, left: number, right: number, minWidth: number): number[] {
  const edges: number[] = [];
  let from = left;
  for (const line of band.lines) {
    if (line.left >= right) break;
    if (line.left - from >= minWidth) edges.push(from, line.left);
    if (line.right > from) from = line.right;
  }
  if (right - from >= minWidth) edges.push(from, right);
  return edges;
}

function extendUpwards(gutter: Gutter, bands: readonly Band[], minWidth: number): void {
  while (gutter.first > 0) {
    const edges = whiteIn(bands[gutter.first - 1], gutter.left, gutter.right, minWidth);
    if (!edges.length) return;
    gutter.left = edges[edges.length - 2];
    gutter.right = edges[edges.length - 1];
    gutter.first--;
  }
}

/** Every gap between two lines of a band, followed up and down for as long as it stays open. */
export function guttersOf(bands: readonly Band[], minWidth: number): Gutter[] {
  const gutters: Gutter[] = [];
  let open: Gutter[] = [];
  bands.forEach((band, index) => {
    if (!open.length && band.lines.length === 1) return;
    const next: Gutter[] = [];
    for (const gutter of open) {
      const edges = whiteIn(band, gutter.left, gutter.right, MIN_NARROWING * minWidth);
      if (!edges.length) gutters.push(gutter);
      for (let i = 0; i < edges.length; i += 2) {
        next.push({ left: edges[i], right: edges[i + 1], first: gutter.first, last: index });
      }
    }
    const gaps = whiteIn(band, band.lines[0].left, band.lines[band.lines.length - 1].left, minWidth);
    for (let i = 0; i < gaps.length && next.length < MAX_OPEN_GUTTERS; i += 2) {
      if (next.some(({ left, right }) => left < gaps[i + 1] && right > gaps[i])) continue;
      next.push({ left: gaps[i], right: gaps[i + 1], first: index, last: index });
    }
    open = next.length > MAX_OPEN_GUTTERS ? next.slice(0, MAX_OPEN_GUTTERS) : next;
  });
  gutters.push(...open);
  for (const gutter of gutters) extendUpwards(gutter, bands, MIN_NARROWING * minWidth);
  return gutters;
}

export const isLeftOf = (gutter: Gutter, rect: Rect): boolean => rect.left < gutter.left;

/** Gives a gutter that was shortened all the white that its remaining bands leave. */
export function widen(bands: readonly Band[], gutter: Gutter): void {
  let left = -Infinity;
  let right = Infinity;
  for (let index = gutter.first; index <= gutter.last; index++) {
    for (const line of bands[index].lines) {
      if (isLeftOf(gutter, line)) left = Math.max(left, line.right);
      else right = Math.min(right, line.left);
    }
  }
  if (right - left === Infinity) return;
  gutter.left = left;
  gutter.right = right;
}

export const gapAbove = (bands: readonly Band[], index: number): number =>
  index > 0 && index < bands.length ? bands[index].top - bands[index - 1].bottom : Infinity;

export const isTwoSided = (gutter: Gutter, { lines }: Band): boolean =>
  isLeftOf(gutter, lines[0]) && !isLeftOf(gutter, lines[lines.length - 1]);
