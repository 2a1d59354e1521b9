/** A prepared scan taken apart into rules, lines of text and other ink. */
import type { Rect } from "../../geometry/rect.ts";
import { findLines, type Lettering } from "./lines.ts";
import { withStrokesMended } from "./mend.ts";
import type { Prepared } from "./prepare.ts";
import { findRules, type Ruling } from "./rules.ts";

export interface Dissection extends Ruling, Lettering {
  prepared: Prepared;
  /** Its letters were in pieces. */
  isBroken: boolean;
  /** Ink that is only the edge of the sheet. */
  edges: Rect[];
}

export function dissect(prepared: Prepared): Dissection {
  const mended = withStrokesMended(prepared);
  const ruling = findRules(mended);
  const isBroken = mended !== prepared;
  return { ...ruling, ...findLines(mended, ruling), prepared: { ...prepared, em: mended.em }, isBroken, edges: [] };
}
