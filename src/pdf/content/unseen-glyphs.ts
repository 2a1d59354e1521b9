/** The glyphs that the outline of a clip cuts away, or that a soft mask blots out, get runs of their own. */
import { transformRect } from "../../geometry/matrix.ts";
import { padded, type Rect } from "../../geometry/rect.ts";
import type { Glyphs, TextRun } from "../../model/marks.ts";
import { cutsAway, stepsToTest } from "./clip-shape.ts";
import { softMasksOf } from "./opacity.ts";
import type { Sheet } from "./sheet.ts";
import type { State } from "./state.ts";

/** The part of a glyph that has to be gone. Nearly every glyph has ink in it, so a clip to its own outline keeps it. */
const CORE_BOTTOM_IN_EMS = 0.05;
const CORE_TOP_IN_EMS = 0.55;

const CLIPPED: Partial<TextRun> = { clip: { left: -1, top: -1, right: -1, bottom: -1 } };
const BLOTTED_OUT: Partial<TextRun> = { opacity: 0 };

/** The glyph is taken to stand upright on its baseline. The matrix does not say, since a Type 3 font may flip it back. */
function coreOf({ x, y, advance }: Glyphs, glyph: number, { size, angle, vertical }: TextRun): Rect {
  const [left, top] = [x[glyph], y[glyph]];
  if (vertical) return padded({ left, top, right: left, bottom: top }, size);
  const radians = (angle * Math.PI) / 180;
  const [cos, sin] = [Math.cos(radians), Math.sin(radians)];
  const core = { left: 0, top: -CORE_TOP_IN_EMS * size, right: advance[glyph], bottom: -CORE_BOTTOM_IN_EMS * size };
  return transformRect([cos, sin, -sin, cos, left, top], core);
}

/** Ends the sheet's last run before a glyph, and goes on from there with a run like `model`. */
function startRun({ runs, glyphCount }: Sheet, start: number, model: TextRun, changes?: Partial<TextRun>): void {
  const last = runs[runs.length - 1];
  const firstMark = last.firstMark + start - last.start;
  if (start === last.start) runs.pop();
  runs.push({ ...model, ...changes, start, end: glyphCount, firstMark });
  last.end = start;
}

/** Takes the glyphs from `start` on, which were just added to the last run of the sheet. */
export function setUnseenGlyphsApart(sheet: Sheet, state: State, start: number): void {
  const { buffer, runs } = sheet;
  const run = runs[runs.length - 1];
  const masks = softMasksOf(state);
  let previous: Partial<TextRun> | undefined;
  for (let glyph = start; glyph < sheet.glyphCount; glyph++) {
    // A space or an accent goes with the glyph before it.
    if (glyph > start && (buffer.text[glyph] === " " || !buffer.advance[glyph])) continue;
    sheet.exert(stepsToTest(state.clipShape));
    const core = coreOf(buffer, glyph, run);
    const isCut = cutsAway(state.clipShape, core);
    const fate = isCut ? CLIPPED : masks.some((mask) => mask.blocks(core)) ? BLOTTED_OUT : undefined;
    if (fate !== previous) startRun(sheet, glyph, run, fate);
    previous = fate;
  }
}
