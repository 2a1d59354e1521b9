/** Where a soft mask lets all paint through, and where none (ISO 32000, 11.6.5). */

import type { Matrix } from "../../geometry/matrix.ts";
import type { Rect } from "../../geometry/rect.ts";
import { sumOf } from "../../geometry/series.ts";
import { toneOf } from "../../model/colours.ts";
import type { Graphic, Tone } from "../../model/marks.ts";
import { unlessDamaged } from "../on-demand.ts";
import { type Dict, oncePerDict } from "../syntax/objects.ts";
import { keptBytes } from "../syntax/streams.ts";
import { DEVICE_CMYK, DEVICE_GREY, DEVICE_RGB } from "./colour.ts";
import { readFunction } from "./functions.ts";
import type { Sheet } from "./sheet.ts";
import { covers, misses, type Sketcher, stepsOf } from "./sketch.ts";

/** Whether all that a graphic paints in an area has one tone. */
function paintsOnly(graphic: Graphic, area: Rect, tone: Tone): boolean {
  if (graphic.kind === "image") return graphic.hasToneOver?.(area, tone) === true;
  if (graphic.kind !== "path") return false;
  return [graphic.fill, graphic.stroke].every(
    (paint) => !paint || (!paint.pattern && paint.opacity === 1 && toneOf(paint.colour) === tone),
  );
}

function backdropOf(mask: Dict): Tone | undefined {
  const levels = mask.numbers("BC");
  const space = [DEVICE_GREY, DEVICE_RGB, DEVICE_CMYK].find(({ components }) => components === levels.length);
  return levels.length ? space && toneOf(space.toRgb(levels, 0)) : "black";
}

const TONES: Tone[] = ["black", "white"];
const INVERTING_PROGRAM = /^\s*\{\s*1(?:\.0*)?\s+exch\s+sub\s*\}\s*$/;
const LONGEST_PROGRAM_IN_BYTES = 64;

/** What a transfer function makes of black and of white. Browsers use one to turn a mask inside out. */
const transferredTonesOf = oncePerDict((transfer: Dict): (Tone | undefined)[] => {
  const evaluate = readFunction(transfer);
  if (evaluate) return [0, 1].map((level) => toneOf(DEVICE_GREY.toRgb(evaluate([level]), 0)));
  const program = keptBytes(transfer);
  const inverts = program.length <= LONGEST_PROGRAM_IN_BYTES && INVERTING_PROGRAM.test(String.fromCharCode(...program));
  return inverts ? TONES.toReversed() : [];
});

/** The tone that the form of a mask has where the mask itself has this one. */
function toneGiving(mask: Dict, tone: Tone): Tone | undefined {
  const transfer = mask.dict("TR");
  return transfer ? TONES[unlessDamaged(() => transferredTonesOf(transfer).indexOf(tone)) ?? -1] : tone;
}

/** It is drawn only when text turns out to be painted through it, or to lie under what is. */
export class SoftMask {
  private sketch: { graphics: Graphic[] | undefined; steps: number } | undefined = undefined;
  private readonly dict: Dict;
  readonly matrix: Matrix;
  private readonly sheet: Sheet;
  private readonly sketcher: Sketcher;

  constructor(dict: Dict, matrix: Matrix, sheet: Sheet, sketcher: Sketcher) {
    this.dict = dict;
    this.matrix = matrix;
    this.sheet = sheet;
    this.sketcher = sketcher;
  }

  get form(): Dict | undefined {
    return this.dict.stream("G");
  }

  passes(area: Rect): boolean {
    return this.hasTone(area, toneGiving(this.dict, "white"));
  }

  blocks(area: Rect): boolean {
    return this.hasTone(area, toneGiving(this.dict, "black"));
  }

  private hasTone(area: Rect, tone: Tone | undefined): boolean {
    const { dict } = this;
    const graphics = this.graphicsIn(area);
    if (!graphics || !tone) return false;
    const lastCover = graphics.findLastIndex((graphic) => covers(graphic, area));
    if (dict.name("S") === "Alpha") return tone === "white" ? lastCover >= 0 : !graphics.length;
    if (lastCover < 0 && backdropOf(dict) !== tone) return false;
    return graphics.slice(Math.max(0, lastCover)).every((graphic) => paintsOnly(graphic, area, tone));
  }

  private graphicsIn(area: Rect): Graphic[] | undefined {
    if (!this.sketch) {
      const graphics = this.form && this.sketcher(this.form, this.matrix);
      this.sketch = { graphics, steps: sumOf(graphics ?? [], stepsOf) };
    }
    this.sheet.exert(this.sketch.steps);
    return this.sketch.graphics?.filter((graphic) => !misses(graphic, area));
  }
}

export interface MaskMaker {
  /** A mask stays where the matrix in force put it when it was set. */
  softMaskOf(dict: Dict, matrix: Matrix): SoftMask;
}
