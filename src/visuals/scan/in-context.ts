/** The forests see ink alone. What was read round a mark then tells a signed name from a note in the same hand. */
import type { Rect } from "../../geometry/rect.ts";
import type { Page } from "../../page/types.ts";
import { signingContext } from "../ink/context.ts";
import type { Detection } from "./detect.ts";
import { chanceOf } from "./trees.ts";

/** Changes to the log-odds of a signature. */
const SHIFT = { base: -0.5, signingWords: 1.5, nameBeneath: 0.8, fieldLabel: -0.7 };

/** `bounds` are the detection's in the page's frame. */
export function inContext<T extends Detection>(detection: T, bounds: Rect, page: Page): T {
  if (detection.class !== "signature") return detection;
  const { signingWords, nameBeneath, fieldLabel } = signingContext(bounds, page);
  const shift =
    SHIFT.base + SHIFT.signingWords * signingWords + SHIFT.nameBeneath * nameBeneath + SHIFT.fieldLabel * fieldLabel;
  return { ...detection, confidence: chanceOf(Math.log(detection.confidence / (1 - detection.confidence)) + shift) };
}
