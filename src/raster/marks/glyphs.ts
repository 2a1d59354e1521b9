import { transformRect } from "../../geometry/matrix.ts";
import { emptyRect, extend, type Rect } from "../../geometry/rect.ts";
import type { Glyphs, TextRun } from "../../model/marks.ts";

/** Where the ink of a run's glyphs from `start` up to `end` can be. */
export function runBounds({ x, y, advance }: Glyphs, run: TextRun, start = run.start, end = run.end): Rect {
  const [cos, sin] = [Math.cos((run.angle * Math.PI) / 180), Math.sin((run.angle * Math.PI) / 180)];
  const bounds = emptyRect();
  for (let i = start; i < end; i++) {
    const glyph = { left: 0, top: -0.85 * run.size, right: advance[i], bottom: 0.25 * run.size };
    extend(bounds, transformRect([cos, sin, -sin, cos, x[i], y[i]], glyph));
  }
  return bounds;
}

export const textOf = ({ text }: Glyphs, { start, end }: TextRun): string => text.slice(start, end).join("").trim();

/** A run cut before each word. Spaces stay with the word before them. */
export function wordRuns({ text, x, y, advance }: Glyphs, run: TextRun): TextRun[] {
  const starts = [run.start];
  for (let i = run.start + 1; i < run.end; i++) {
    const isApart = Math.hypot(x[i] - x[i - 1], y[i] - y[i - 1]) > advance[i - 1] + run.size / 2;
    if (text[i].trim() && (isApart || text[i - 1] === " ")) starts.push(i);
  }
  return starts.map((start, index) => ({
    ...run,
    start,
    end: starts[index + 1] ?? run.end,
    firstMark: run.firstMark + start - run.start,
  }));
}
