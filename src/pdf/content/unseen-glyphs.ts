/** The glyphs that the outline of a clip cuts away, or that a soft mask blots out, get runs of their own. */
import { boundsOfPoints, padded, type Rect } from "../../geometry/rect.ts";
import type { Glyphs, TextRun } from "../../model/marks.ts";
import { cutsAway, stepsToTest } from "./clip-shape.ts";
import { softMasksOf } from "./opacity.ts";
import type { Sheet } from "./sheet.ts";
import type { State } from "./state.ts";

/** The part of a glyph that has to be gone. Nearly every glyph has ink in it, so a clip to its own outline keeps it. */
const CORE_HEIGHTS_IN_EMS = [0.05, 0.55];

const CLIPPED: Partial<TextRun> = { clip: { left: -1, top: -1, right: -1, bottom: -1 } };
const BLOTTED_OUT: Partial<TextRun> = { opacity: 0 };

/** A string that was just added to the last run of a sheet, and the upright side of its ems on the page. */
export interface Shown {
  start: number;
  upX: number;
  upY: number;
}

function coreOf({ x, y, advance }: Glyphs, glyph: number, run: TextRun, { upX, upY }: Shown): Rect {
  const [left, top] = [x[glyph], y[glyph]];
  if (run.vertical) return padded({ left, top, right: left, bottom: top }, run.size);
  const radians = (run.angle * Math.PI) / 180;
  const [right, bottom] = [left + Math.cos(radians) * advance[glyph], top + Math.sin(radians) * advance[glyph]];
  const [low, high] = CORE_HEIGHTS_IN_EMS;
  const edgeAt = (rise: number): number[] => [
    left + rise * upX,
    top + rise * upY,
    right + rise * upX,
    bottom + rise * upY,
  ];
  return boundsOfPoints(edgeAt(low).concat(edgeAt(high)));
}

/** Ends the sheet's last run before a glyph, and goes on from there with a run like `model`. */
function startRun({ runs, glyphCount }: Sheet, start: number, model: TextRun, changes?: Partial<TextRun>): void {
  const last = runs[runs.length - 1];
  const firstMark = last.firstMark + start - last.start;
  if (start === last.start) runs.pop();
  runs.push({ ...model, ...changes, start, end: glyphCount, firstMark });
  last.end = start;
}

export function setUnseenGlyphsApart(sheet: Sheet, state: State, shown: Shown): void {
  const { buffer, runs } = sheet;
  const run = runs[runs.length - 1];
  const masks = softMasksOf(state);
  let previous: Partial<TextRun> | undefined;
  for (let glyph = shown.start; glyph < sheet.glyphCount; glyph++) {
    // A space or an accent goes with the glyph before it.
    if (glyph > shown.start && (buffer.text[glyph] === " " || !buffer.advance[glyph])) continue;
    sheet.exert(stepsToTest(state.clipShape));
    const core = coreOf(buffer, glyph, run, shown);
    const isCut = cutsAway(state.clipShape, core);
    const fate = isCut ? CLIPPED : masks.some((mask) => mask.blocks(core)) ? BLOTTED_OUT : undefined;
    if (fate !== previous) startRun(sheet, glyph, run, fate);
    previous = fate;
  }
}
