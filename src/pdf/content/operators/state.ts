/** The graphics state and its colours (ISO 32000, 8.4.4 and 8.6.8). */
import type { Colour } from "../../../model/marks.ts";
import type { Dict } from "../../syntax/objects.ts";
import { type ColourSpace, colourSpaceOf, DEVICE_CMYK, DEVICE_GREY, DEVICE_RGB, patternColour } from "../colour.ts";
import { FIRST_OPERAND } from "../scanner.ts";
import { applyParameters, State } from "../state.ts";
import { type Frame, namedResource, type Operator, type Operators } from "./frame.ts";

/** What saving the state counts towards the page's decompressed bytes. */
const SAVE_COST_IN_BYTES = 512;

function colourIn(space: ColourSpace, pattern: Dict | undefined, n: Float64Array, top: number): Colour {
  const count = top - FIRST_OPERAND;
  if (pattern && !count) return patternColour(pattern);
  return count < space.components ? space.initial : space.toRgb(n, top - space.components);
}

/** Operators that set a colour in a space of their own, or else in the current one. */
const fillingIn =
  (own?: ColourSpace): Operator =>
  (frame: Frame, n: Float64Array, top: number): void => {
    const { state } = frame;
    const space = own ?? state.fillSpace;
    state.fillSpace = space;
    state.fillPattern = space.pattern ? namedResource(frame, "Pattern") : undefined;
    state.fillColour = colourIn(space, state.fillPattern, n, top);
  };

const strokingIn =
  (own?: ColourSpace): Operator =>
  (frame: Frame, n: Float64Array, top: number): void => {
    const { state } = frame;
    const space = own ?? state.strokeSpace;
    state.strokeSpace = space;
    state.strokeColour = colourIn(space, space.pattern ? namedResource(frame, "Pattern") : undefined, n, top);
  };

export const STATE_OPERATORS: Operators = {
  q(frame) {
    const { page, state, saved } = frame;
    if (!page.spareStates.length) page.sheet.spend(SAVE_COST_IN_BYTES);
    saved.push(state);
    frame.state = (page.spareStates.pop() ?? new State(state.matrix, state.clip)).copy(state);
  },
  Q(frame) {
    const restored = frame.saved.pop();
    if (!restored) return;
    frame.page.spareStates.push(frame.state);
    frame.state = restored;
  },
  cm: ({ state }, n, top) => state.transform([n[top - 6], n[top - 5], n[top - 4], n[top - 3], n[top - 2], n[top - 1]]),
  gs: (frame) => applyParameters(frame.state, namedResource(frame, "ExtGState"), frame.page),
  w({ state }, n, top) {
    state.lineWidth = n[top - 1];
  },
  d({ state }, _, top) {
    state.dashed = top > FIRST_OPERAND + 1;
  },
  cs({ state, scanner, resources }) {
    state.fillSpace = colourSpaceOf(scanner.name, resources);
    state.fillColour = state.fillSpace.initial;
  },
  CS({ state, scanner, resources }) {
    state.strokeSpace = colourSpaceOf(scanner.name, resources);
    state.strokeColour = state.strokeSpace.initial;
  },
  g: fillingIn(DEVICE_GREY),
  rg: fillingIn(DEVICE_RGB),
  k: fillingIn(DEVICE_CMYK),
  sc: fillingIn(),
  scn: fillingIn(),
  G: strokingIn(DEVICE_GREY),
  RG: strokingIn(DEVICE_RGB),
  K: strokingIn(DEVICE_CMYK),
  SC: strokingIn(),
  SCN: strokingIn(),
};
