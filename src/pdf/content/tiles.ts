/** Tiling patterns (ISO 32000, 8.7.3). */
import { compose, IDENTITY, invert } from "../../geometry/matrix.ts";
import { heightOf, intersection, padded, widthOf } from "../../geometry/rect.ts";
import { type Dict, oncePerDict } from "../syntax/objects.ts";
import { covers, type Sketcher } from "./sketch.ts";

/** A tile may be of any size, so it is drawn with its steps this long. */
const STEP = 1000;
/** Producers round the steps and the tile apart. */
const MAX_SEAM = 10;

/** Whether a pattern leaves no gaps: one opaque shape or picture in its tile is as large as the steps between tiles. */
export const isSolidTiling = oncePerDict((pattern: Dict, sketcher: Sketcher): boolean => {
  const [across, down] = [pattern.number("XStep"), pattern.number("YStep")];
  if (!across || !down) return false;
  const matrix = compose(invert(pattern.matrix("Matrix") ?? IDENTITY), [STEP / across, 0, 0, STEP / down, 0, 0]);
  return (sketcher(pattern, matrix) ?? []).some((graphic) => {
    const bounds = intersection(graphic, graphic.clip);
    const isWhole = Math.min(widthOf(bounds), heightOf(bounds)) >= STEP - MAX_SEAM;
    return isWhole && covers(graphic, padded(bounds, -MAX_SEAM / 2));
  });
});
