/** What the shapes of a page's components say about its type, before any of it is read. */
import { areaOf, heightOf, overlapY, type Rect, widthOf } from "../../geometry/rect.ts";
import { countOf, quantile } from "../../geometry/series.ts";
import { type Component, transposed } from "../image/components.ts";

/** Capitals, digits and ascenders reach this far above the baseline in most faces. */
export const CAP_HEIGHT_EMS = 0.7;
const USUAL_SIZE_POINTS = 10;

export const densityOf = (component: Component): number => component.pixels / areaOf(component);
export const longSideOf = (rect: Rect): number => Math.max(widthOf(rect), heightOf(rect));
export const shortSideOf = (rect: Rect): number => Math.min(widthOf(rect), heightOf(rect));

/** Components that could be a letter or a few that touch, whichever way up the page is. */
export function letterLike(components: Component[], pixelsPerPoint: number): Component[] {
  return components.filter(
    (each) =>
      longSideOf(each) >= 2.5 * pixelsPerPoint &&
      shortSideOf(each) >= 1.5 * pixelsPerPoint &&
      shortSideOf(each) <= 40 * pixelsPerPoint &&
      densityOf(each) >= 0.15,
  );
}

/** The size of the page's main type in pixels. */
export function mainTypeSize(letters: Component[], pixelsPerPoint: number): number {
  if (letters.length < 5) return USUAL_SIZE_POINTS * pixelsPerPoint;
  return quantile(letters.map(heightOf), 0.75) / CAP_HEIGHT_EMS;
}

/** Reports, by index, each pair that stands side by side with a gap of at most `reach` times the taller's height. */
export function forEachNeighbour(rects: readonly Rect[], reach: number, visit: (a: number, b: number) => void): void {
  const strip = Math.max(1, quantile(rects.map(heightOf), 0.5));
  const strips: number[][] = [];
  const fromLeft = rects.map((_, index) => index).sort((a, b) => rects[a].left - rects[b].left);
  for (const index of fromLeft) {
    for (let row = Math.floor(rects[index].top / strip); row * strip < rects[index].bottom; row++) {
      strips[row] ??= [];
      strips[row].push(index);
    }
  }
  strips.forEach((members, row) => {
    for (let i = 0; i < members.length; i++) {
      const a = rects[members[i]];
      for (let j = i + 1; j < members.length && rects[members[j]].left - a.right <= 2 * reach * heightOf(a); j++) {
        const b = rects[members[j]];
        const isFirstMeeting = Math.floor(Math.max(a.top, b.top) / strip) === row;
        const isLevel = overlapY(a, b) >= 0.5 * Math.min(heightOf(a), heightOf(b));
        const isNear = b.left - a.right <= reach * Math.max(heightOf(a), heightOf(b));
        if (isFirstMeeting && isLevel && isNear) visit(members[i], members[j]);
      }
    }
  });
}

/** For each letter, 1 if another stands as close beside it as the letters of a word do. */
export function closelySet(letters: readonly Rect[], reach = 0.25): Uint8Array {
  const close = new Uint8Array(letters.length);
  forEachNeighbour(letters, reach, (a, b) => {
    const ratio = heightOf(letters[a]) / heightOf(letters[b]);
    if (ratio > 0.5 && ratio < 2) close[a] = close[b] = 1;
  });
  return close;
}

/** Whether more of the letters form words down the page than across it. */
export function runsSideways(letters: Component[]): boolean {
  const inWords = (rects: Rect[]): number => {
    const close = closelySet(rects);
    let index = 0;
    return countOf(rects, (rect) => close[index++] === 1 || widthOf(rect) > 3 * heightOf(rect));
  };
  return letters.length >= 10 && inWords(letters.map(transposed)) > 1.3 * inWords(letters);
}
