/** The rules of a scan: solid, faint, broken or dotted. Underlines are among them, as they are on a digital page. */
import { centreY, contains, heightOf, overlapY, type Rect, touches, widthOf } from "../../geometry/rect.ts";
import { countOf, median, sumOf } from "../../geometry/series.ts";
import type { Bitmap } from "../../model/marks.ts";
import { blankBitmap } from "../image/bitmap.ts";
import { findRuns, transposed } from "../image/components.ts";
import { densityOf, longSideOf, shortSideOf } from "./letters.ts";
import type { Prepared } from "./prepare.ts";
import { type Chain, chainStrokes, dotStroke, findStrokes, joinChain, type Stroke } from "./strokes.ts";

/** Its bounds are those of a straight line through it. */
export interface RasterRule extends Rect {
  horizontal: boolean;
  dashed: boolean;
}

export interface Ruling {
  rules: RasterRule[];
  /** Rows of dots that lead from one piece of text to another. */
  leaders: Rect[];
  /** The page's darkness without either. */
  rest: Bitmap;
}

type Ink = Pick<Prepared, "darkness" | "inkLevel" | "components" | "em">;

const MIN_FREE_RULE_EMS = 2.4;
const MAX_DOT_EMS = 0.24;
/** Rows of digits stand further apart than this, so a column of ones is never a broken rule. */
const MAX_DOT_GAP_EMS = 0.36;
const MAX_LEADER_GAP_EMS = 1.1;
/** In a grid, a gap shorter than any cell is damage. Elsewhere it may part the rules of two columns. */
const MAX_GRID_GAP_EMS = 0.9;

function transpose(bitmap: Bitmap): Bitmap {
  const { width, height, data } = bitmap;
  const result = blankBitmap({ width: height, height: width });
  const runs = findRuns(bitmap);
  for (let at = 0; at < runs.length; at += 3) {
    for (let x = runs[at + 1]; x < runs[at + 2]; x++) result.data[x * height + runs[at]] = data[runs[at] * width + x];
  }
  return result;
}

/** Dots of one size on the baseline of the text that they start or end at. */
function findLeaders(dots: Stroke[], letters: Rect[], em: number): Chain[] {
  const reach = MAX_LEADER_GAP_EMS * em;
  const round = dots.filter((dot) => widthOf(dot) <= 2 * heightOf(dot) && heightOf(dot) >= 0.06 * em);
  return chainStrokes(round, () => reach, reach).filter(
    (chain) =>
      chain.strokes.length >= 5 &&
      isRegular(chain) &&
      countOf(
        letters,
        (letter) => overlapY(letter, chain) > 0 && letter.right > chain.left && letter.left < chain.right,
      ) <= 1 &&
      letters.some((letter) => Math.abs(letter.bottom - chain.bottom) < 0.15 * em && touches(letter, chain, 2.5 * em)),
  );
}

/** Whether most of its pieces follow at one pitch, as specks of dirt do not. */
function isRegular({ strokes }: Chain): boolean {
  const pitches = strokes.slice(1).map((stroke, i) => stroke.left - strokes[i].left);
  const usual = median(pitches);
  return countOf(pitches, (pitch) => Math.abs(pitch - usual) <= 1 + 0.15 * usual) >= 0.7 * pitches.length;
}

function standsAlone(chain: Chain, em: number): boolean {
  const solid = chain.strokes.filter((stroke) => stroke.solid);
  const thickness = median(chain.strokes.map((stroke) => stroke.thickness));
  if (widthOf(chain) < Math.max(MIN_FREE_RULE_EMS * em, 12 * thickness)) return false;
  if (solid.length) return solid.some((stroke) => widthOf(stroke) >= 2 * em) || widthOf(chain) >= 5 * em;
  const isDense = sumOf(chain.strokes, widthOf) >= 0.5 * widthOf(chain);
  return chain.strokes.length >= 6 && widthOf(chain) >= 4 * em && (isDense || isRegular(chain));
}

/** Whether both ends of a chain meet a line that runs the other way. */
function bridges(chain: Chain, crossing: Rect[], em: number): boolean {
  const meets = (x: number): boolean =>
    crossing.some((line) => touches(line, { ...chain, left: x, right: x }, 0.2 * em));
  return chain.strokes.some((stroke) => stroke.solid) && meets(chain.left) && meets(chain.right);
}

function selectRules(strokes: Stroke[], crossing: Rect[], em: number): Stroke[] {
  const inGrid = new Set(strokes.filter((stroke) => stroke.solid && crossing.some((line) => touches(line, stroke, 2))));
  const maxGap = (a: Stroke, b: Stroke): number =>
    em * (inGrid.has(a) || inGrid.has(b) ? MAX_GRID_GAP_EMS : MAX_DOT_GAP_EMS);
  return chainStrokes(strokes, maxGap, MAX_GRID_GAP_EMS * em)
    .filter((chain) => standsAlone(chain, em) || bridges(chain, crossing, em))
    .map(joinChain);
}

/** Calls `visit` with the first pixel of each column of a stroke, and the step to the next pixel of that column. */
function forEachColumn(
  stroke: Stroke,
  horizontal: boolean,
  width: number,
  visit: (at: number, step: number) => void,
): void {
  for (let i = 0; i < stroke.tops.length; i++) {
    if (horizontal) visit(stroke.tops[i] * width + stroke.left + i, width);
    else visit((stroke.left + i) * width + stroke.tops[i], 1);
  }
}

/** Erases lines with their ragged edges, then mends the letters that touched or crossed them. */
function erase({ darkness, inkLevel }: Ink, lines: [Stroke, boolean][]): Bitmap {
  const data = darkness.data.slice();
  for (const [line, horizontal] of lines) {
    forEachColumn(line, horizontal, darkness.width, (at, step) => {
      for (let i = -2; i < line.thickness + 2; i++) data[at + i * step] = 0;
    });
  }
  for (const [line, horizontal] of lines) {
    const { thickness } = line;
    const half = thickness >> 1;
    forEachColumn(line, horizontal, darkness.width, (at, step) => {
      /** Puts pixels back from one row towards another, for as long as they are ink. */
      const mend = (from: number, to: number, direction: number): void => {
        if (data[at + (from - direction) * step] < inkLevel) return;
        for (let i = from; i !== to; i += direction) {
          data[at + i * step] = darkness.data[at + i * step];
          if (data[at + i * step] < inkLevel) return;
        }
      };
      const crosses = data[at - 3 * step] >= inkLevel && data[at + (thickness + 2) * step] >= inkLevel;
      mend(-2, crosses ? thickness : half, 1);
      mend(thickness + 1, thickness - half - 1, -1);
    });
  }
  return { ...darkness, data };
}

function straighten(line: Stroke, horizontal: boolean): RasterRule {
  const top = centreY(line) - line.thickness / 2;
  const bounds = { left: line.left, top, right: line.right, bottom: top + line.thickness };
  return { ...(horizontal ? bounds : transposed(bounds)), horizontal, dashed: !line.solid };
}

export function findRules(ink: Ink): Ruling {
  const { darkness, inkLevel, components, em } = ink;
  const letters = components.filter((each) => heightOf(each) > 0.35 * em && heightOf(each) < 2 * em);
  const largeLetters = components.filter(
    (each) =>
      longSideOf(each) > em && longSideOf(each) < Math.min(8 * em, 3 * shortSideOf(each)) && densityOf(each) > 0.25,
  );
  const dotsOf = (rects: Rect[], maxLength: number): Stroke[] =>
    rects.filter((rect) => heightOf(rect) <= MAX_DOT_EMS * em && widthOf(rect) < maxLength).map(dotStroke);
  const strokesOf = (bitmap: Bitmap, large: Rect[]): Stroke[] =>
    findStrokes(bitmap, inkLevel, em).filter((stroke) => !large.some((letter) => contains(letter, stroke, 2)));

  const dots = dotsOf(components, 1.5 * em);
  const leaders = findLeaders(dots, letters, em);
  const leading = new Set(leaders.flatMap((leader) => leader.strokes));
  const across = [...strokesOf(darkness, largeLetters), ...dots.filter((dot) => !leading.has(dot))];
  const down = [
    ...strokesOf(transpose(darkness), largeLetters.map(transposed)),
    ...dotsOf(components.map(transposed), 0.42 * em),
  ];
  // Each direction is found alone, and then again with the other's help.
  const horizontal = selectRules(across, selectRules(down, [], em).map(transposed), em);
  const vertical = selectRules(down, horizontal.map(transposed), em);
  const lines = [
    ...horizontal.map((line): [Stroke, boolean] => [line, true]),
    ...vertical.map((line): [Stroke, boolean] => [line, false]),
  ];
  return {
    rules: lines.map(([line, isHorizontal]) => straighten(line, isHorizontal)),
    leaders,
    rest: erase(ink, [...lines, ...[...leading].map((dot): [Stroke, boolean] => [dot, true])]),
  };
}
