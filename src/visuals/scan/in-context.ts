/** The forests see ink alone. What was read round a mark then tells a signed name from a note in the same hand. */
import { type Rect, touches } from "../../geometry/rect.ts";
import type { Page } from "../../page/types.ts";
import { signingContext } from "../ink/context.ts";
import type { Detection } from "./detect.ts";
import { chanceOf } from "./trees.ts";

const SEAL_REACH_IN_POINTS = 40;
/** Changes to the log-odds of a signature. */
const SHIFT = { bySeal: 1.2, elsewhere: -0.5, signingWords: 1.5, nameBeneath: 0.8, fieldLabel: -0.7 };

/** Boxes are in the page's frame. A round seal goes with a signature, and hides some of it. */
export function inContext<T extends Detection>(detection: T, seals: readonly Rect[], page: Page): T {
  if (detection.class !== "signature") return detection;
  const { signingWords, nameBeneath, fieldLabel } = signingContext(detection, page);
  const shift =
    (seals.some((seal) => touches(seal, detection, SEAL_REACH_IN_POINTS)) ? SHIFT.bySeal : SHIFT.elsewhere) +
    SHIFT.signingWords * signingWords +
    SHIFT.nameBeneath * nameBeneath +
    SHIFT.fieldLabel * fieldLabel;
  return { ...detection, confidence: chanceOf(Math.log(detection.confidence / (1 - detection.confidence)) + shift) };
}
