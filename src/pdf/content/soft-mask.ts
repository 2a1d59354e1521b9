/** Where a soft mask lets all paint through, and where none (ISO 32000, 11.6.5). */

import type { Matrix } from "../../geometry/matrix.ts";
import type { Rect } from "../../geometry/rect.ts";
import { toneOf } from "../../model/colours.ts";
import type { Graphic, Tone } from "../../model/marks.ts";
import type { Dict } from "../syntax/objects.ts";
import { DEVICE_CMYK, DEVICE_GREY, DEVICE_RGB } from "./colour.ts";
import { covers, misses, type Sketcher } from "./sketch.ts";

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

/** It is drawn only when text turns out to be painted through it, or to lie under what is. */
export class SoftMask {
  private sketch: { graphics: Graphic[] | undefined } | undefined = undefined;

  constructor(
    private readonly dict: Dict,
    private readonly matrix: Matrix,
    private readonly sketcher: Sketcher,
  ) {}

  passes(area: Rect): boolean {
    return this.hasTone(area, "white");
  }

  blocks(area: Rect): boolean {
    return this.hasTone(area, "black");
  }

  private hasTone(area: Rect, tone: Tone): boolean {
    const { dict } = this;
    const graphics = this.graphics()?.filter((graphic) => !misses(graphic, area));
    if (!graphics) return false;
    const lastCover = graphics.findLastIndex((graphic) => covers(graphic, area));
    if (dict.name("S") === "Alpha") return tone === "white" ? lastCover >= 0 : !graphics.length;
    if (lastCover < 0 && backdropOf(dict) !== tone) return false;
    return graphics.slice(Math.max(0, lastCover)).every((graphic) => paintsOnly(graphic, area, tone));
  }

  private graphics(): Graphic[] | undefined {
    if (!this.sketch) {
      // A transfer function may turn the mask inside out.
      const form = this.dict.dict("TR") ? undefined : this.dict.stream("G");
      this.sketch = { graphics: form && this.sketcher(form, this.matrix) };
    }
    return this.sketch.graphics;
  }
}
