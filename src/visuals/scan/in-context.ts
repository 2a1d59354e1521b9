/** The forests see ink alone. What was read round a mark then tells a signed name from a note in the same hand. */
import { areaOf, type Rect, sharedArea, touches } from "../../geometry/rect.ts";
import type { Page } from "../../page/types.ts";
import { type SigningContext, signingContext } from "../ink/context.ts";
import type { Detection } from "./detect.ts";
import { chanceOf } from "./trees.ts";

/** Changes to the log-odds of a signature, chosen on cross-validated letters and leases. */
const CONTEXT_SHIFTS: SigningContext = { signingWords: 2, nameBeneath: 1.3, signatureLine: 0.8, fieldLabel: -0.7 };
const PLACE_SHIFTS = { bySeal: 1.2, sealedPage: 0.3, headOfPage: -2.7, elsewhere: -1.2 };
const SEAL_REACH_IN_POINTS = 40;
const MAX_SHARE_IN_SEAL = 0.9;
const HEAD_SHARE_OF_PAGE = 0.15;

/** A round seal goes with a signature, and hides some of it. Script at the head of a page is a logo or a note. */
function placeOf(mark: Rect, seals: readonly Rect[], page: Page): keyof typeof PLACE_SHIFTS {
  if (seals.length) return seals.some((seal) => touches(seal, mark, SEAL_REACH_IN_POINTS)) ? "bySeal" : "sealedPage";
  return mark.top < HEAD_SHARE_OF_PAGE * page.height ? "headOfPage" : "elsewhere";
}

/** Boxes are in the page's frame. */
export function inContext<T extends Detection>(detection: T, seals: readonly Rect[], page: Page): T {
  // A seal's own lettering must not pass for a signature merely because the seal stands at a signing place.
  const isInsideSeal = seals.some((seal) => sharedArea(seal, detection) > MAX_SHARE_IN_SEAL * areaOf(detection));
  if (detection.class !== "signature" || isInsideSeal) return detection;
  const context = signingContext(detection, page);
  let odds =
    Math.log(detection.confidence / (1 - detection.confidence)) + PLACE_SHIFTS[placeOf(detection, seals, page)];
  for (const name of Object.keys(context) as (keyof SigningContext)[]) odds += CONTEXT_SHIFTS[name] * context[name];
  return { ...detection, confidence: chanceOf(odds) };
}
