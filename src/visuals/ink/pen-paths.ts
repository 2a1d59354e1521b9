/** Signatures and handwriting that are drawn as vector paths. */

import { connectedGroups } from "../../geometry/connect.ts";
import { areaOf, boundsOf, heightOf, overlapX, overlapY, type Rect, touches, widthOf } from "../../geometry/rect.ts";
import { countOf } from "../../geometry/series.ts";
import type { Colour, PathMark } from "../../model/marks.ts";
import type { Drawing, Page } from "../../page/types.ts";
import { type Cluster, clustersOf } from "../clusters.ts";
import type { Finding } from "../types.ts";
import { chromaOf, isDark } from "./colour.ts";
import { classOfWriting, expectsWriting, signingContext } from "./context.ts";
import { inkColourOf, inkOf, measureStrokes, type Strokes } from "./strokes.ts";

export interface PathDrawing extends Drawing {
  graphic: PathMark;
}

export const isPath = (drawing: Drawing): drawing is PathDrawing => drawing.graphic.kind === "path";

const LETTER_REACH_IN_POINTS = 1;
const WORD_GAP_IN_HEIGHTS = 1.3;
const MAX_WORD_GAP_IN_POINTS = 28;
const MIN_HEIGHT_IN_POINTS = 7;
const MIN_POINTS_IN_STROKE = 12;
const MAX_TYPE_HEIGHT_IN_POINTS = 18;
const MAX_HEIGHT_IN_POINTS = 130;
const MAX_PEN_WIDTH_IN_POINTS = 3.5;
/** More separate pieces of one colour than a page of handwriting has: a map, a plot or outlined type. */
const MAX_PIECES = 800;

function isPenLike(strokes: Strokes, bounds: Rect): boolean {
  const height = heightOf(bounds);
  return (
    height >= MIN_HEIGHT_IN_POINTS &&
    height <= MAX_HEIGHT_IN_POINTS &&
    widthOf(bounds) >= Math.max(0.7 * height, 2 * MIN_HEIGHT_IN_POINTS) &&
    strokes.travel >= 1.4 &&
    strokes.curliness >= 0.8 &&
    strokes.backtracking >= 0.08 &&
    strokes.squareness < 0.12 &&
    strokes.strokeWidth <= Math.min(MAX_PEN_WIDTH_IN_POINTS, 0.13 * height) &&
    strokes.density < 0.33
  );
}

/** Strokes of one ink, grouped into letters and then into lines of writing. */
function linesOfWriting(paths: PathDrawing[]): Cluster<PathDrawing>[] {
  const letters = clustersOf(paths, LETTER_REACH_IN_POINTS).sort((a, b) => a.top - b.top);
  const lines = connectedGroups(letters, (link) => {
    letters.forEach((a, index) => {
      for (let next = index + 1; next < letters.length && letters[next].top < a.bottom + 5; next++) {
        const b = letters[next];
        const [lower, taller] = [Math.min(heightOf(a), heightOf(b)), Math.max(heightOf(a), heightOf(b))];
        const gap = Math.min(MAX_WORD_GAP_IN_POINTS, Math.max(12, WORD_GAP_IN_HEIGHTS * taller));
        const isDot = lower < 3 && overlapX(a, b) > -3;
        if (isDot || (overlapY(a, b) > 0.3 * lower && overlapX(a, b) > -gap)) link(index, next);
      }
    });
  });
  return lines.map((line) => ({ ...boundsOf(line), members: line.flatMap(({ members }) => members) }));
}

/** A pen never draws the same shape twice, but outlined type and plotted markers repeat exactly. */
function repetitionIn(paths: PathMark[]): number {
  const sizes = paths.flatMap(({ subpaths }) =>
    subpaths
      .filter(({ points }) => points.length > 10)
      .map(
        ({ points }) => `${points.length} ${(points[8] - points[0]).toFixed(1)} ${(points[9] - points[1]).toFixed(1)}`,
      ),
  );
  return sizes.length ? 1 - new Set(sizes).size / sizes.length : 0;
}

interface Writing {
  line: Cluster<PathDrawing>;
  colour: Colour;
  strokes: Strokes;
}

/** A cheap first test of one path, which the bars and markers of a chart and most letters of a typeface fail. */
function mayBeWord({ graphic }: PathDrawing): boolean {
  if (
    heightOf(graphic) < MIN_HEIGHT_IN_POINTS ||
    !graphic.subpaths.some(({ points }) => points.length >= 2 * MIN_POINTS_IN_STROKE)
  )
    return false;
  const { squareness, density } = measureStrokes([graphic], graphic);
  return squareness < 0.05 && density < 0.4;
}

/** Where most small outlines recur exactly they are all type, or markers. */
function withoutType(paths: PathDrawing[]): PathDrawing[] {
  const isSmallOutline = (path: PathDrawing): boolean =>
    path.graphic.fill !== undefined && heightOf(path) < MAX_TYPE_HEIGHT_IN_POINTS;
  const sizes = paths
    .filter(isSmallOutline)
    .map((path) => Math.round(widthOf(path) * 50) * 1000 + Math.round(heightOf(path) * 50));
  return new Set(sizes).size < 0.6 * sizes.length ? paths.filter((path) => !isSmallOutline(path)) : paths;
}

function penLikeLines(page: Page): Writing[] {
  const paths = withoutType(page.drawings.filter(isPath).filter((path) => heightOf(path) <= MAX_HEIGHT_IN_POINTS));
  return [...Map.groupBy(paths, ({ graphic }) => inkColourOf(graphic))]
    .filter(([colour, sameInk]) => sameInk.length <= MAX_PIECES && isDark(colour) && sameInk.some(mayBeWord))
    .flatMap(([colour, sameInk]) =>
      linesOfWriting(sameInk)
        .filter((line) => heightOf(line) >= MIN_HEIGHT_IN_POINTS)
        .map((line) => ({
          line,
          colour,
          strokes: measureStrokes(
            line.members.map(({ graphic }) => graphic),
            line,
          ),
        })),
    )
    .filter(({ line, strokes }) => isPenLike(strokes, line));
}

/** Whether it can be believed where the page does not ask for it. A short formula in black outlines comes close. */
function isUnmistakable({ line, colour, strokes }: Writing): boolean {
  const mayBeType =
    heightOf(line) < MAX_TYPE_HEIGHT_IN_POINTS && chromaOf(colour) < 0.15 && line.members[0].graphic.fill !== undefined;
  return !mayBeType && strokes.curliness >= 1.5 && strokes.squareness < 0.03 && widthOf(line) > 2 * heightOf(line);
}

export function findPenPaths(page: Page): Finding[] {
  const writings = penLikeLines(page);
  if (!writings.length) return [];
  const written = new Set<Drawing>(writings.flatMap(({ line }) => line.members));
  const others = page.drawings.filter((drawing) => !written.has(drawing));
  const placeOf = ({ line }: Writing): string => [line.left, line.top, line.right, line.bottom].map(Math.round).join();
  return [...Map.groupBy(writings, placeOf).values()].flatMap((coats): Finding[] => {
    // Lettering that is painted in several colours is artwork, unless the page asks for a pen there.
    const writing = coats[coats.length - 1];
    const { line, colour, strokes } = writing;
    // A coastline or a contour lies among the rest of its drawing.
    const company = countOf(others, (other) => touches(other, line, 4) && areaOf(other) < 20 * areaOf(line));
    const context = signingContext(line, page);
    const repetition = repetitionIn(line.members.map(({ graphic }) => graphic));
    const isBelieved = expectsWriting(context)
      ? company < 8 && repetition < 0.3
      : coats.length === 1 && company === 0 && repetition < 0.15 && isUnmistakable(writing);
    if (!isBelieved) return [];
    const observations = {
      ...strokes,
      ...context,
      repetition,
      aspect: widthOf(line) / heightOf(line),
      chroma: chromaOf(colour),
    };
    return [
      {
        ...classOfWriting(line, context),
        bounds: line,
        pieces: coats.flatMap((coat) => coat.line.members),
        observations,
        ink: inkOf(colour, strokes),
      },
    ];
  });
}
