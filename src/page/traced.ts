/** Text that is filled and stroked, as a fake bold is, is saved by some producers as text with its outlines drawn over it. */
import { contains, widthOf } from "../geometry/rect.ts";
import { rankIn } from "../geometry/series.ts";
import type { Graphic } from "../model/marks.ts";
import { type Stretch, stretchBounds } from "./stretches.ts";

const MAX_OVERHANG_IN_EMS = 0.3;
const MIN_SHARE_OF_WIDTH = 0.7;
const MAX_STROKE_IN_EMS = 0.1;

/** The paths that only outline the text that was painted just before them. `text` is in paint order. */
export function tracingsOf(graphics: readonly Graphic[], text: readonly Stretch[]): Graphic[] {
  let starts: number[] | undefined;
  return graphics.filter((path) => {
    if (
      path.kind !== "path" ||
      !path.stroke ||
      !path.subpaths.some(({ curved, points }) => curved || points.length > 8)
    )
      return false;
    starts ??= text.map(({ run, start }) => run.firstMark + start - run.start);
    const last = rankIn(starts, path.id) - 1;
    const run = text[last]?.run;
    if (!run || run.firstMark + run.end - run.start !== path.id || path.strokeWidth > MAX_STROKE_IN_EMS * run.size)
      return false;
    const bounds = stretchBounds(text[last]);
    const isOnText =
      contains(bounds, path, MAX_OVERHANG_IN_EMS * run.size) && widthOf(path) >= MIN_SHARE_OF_WIDTH * widthOf(bounds);
    return (
      isOnText &&
      path.subpaths.every(({ closed }) => closed) &&
      path.subpaths.length * 2 >= text[last].end - text[last].start
    );
  });
}
