/** The graphics state and its colours (ISO 32000, 8.4.4 and 8.6.8). */
import type { Colour } from "../../../model/marks.ts";
import { type ColourSpace, colourSpaceOf, DEVICE_CMYK, DEVICE_GREY, DEVICE_RGB, patternColour } from "../colour.ts";
import { FIRST_OPERAND } from "../scanner.ts";
import { applyParameters, State } from "../state.ts";
import { type Frame, namedResource, type Operators } from "./frame.ts";

/** What saving the state counts towards the page's decompressed bytes. */
const SAVE_COST_IN_BYTES = 512;

function colourIn(space: ColourSpace, frame: Frame): Colour {
  const { numbers, top } = frame.scanner.operands;
  const count = top - FIRST_OPERAND;
  const pattern = space.pattern && !count ? namedResource(frame, "Pattern") : undefined;
  if (pattern) return patternColour(pattern);
  return count < space.components ? space.initial : space.toRgb(numbers, top - space.components);
}

function setFill(frame: Frame, space: ColourSpace): void {
  const { state } = frame;
  state.fillSpace = space;
  state.fillColour = colourIn(space, frame);
  state.fillPattern = space.pattern ? namedResource(frame, "Pattern") : undefined;
}

function setStroke(frame: Frame, space: ColourSpace): void {
  frame.state.strokeSpace = space;
  frame.state.strokeColour = colourIn(space, frame);
}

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
  gs: (frame) => applyParameters(frame.state, namedResource(frame, "ExtGState")),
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
  g: (frame) => setFill(frame, DEVICE_GREY),
  rg: (frame) => setFill(frame, DEVICE_RGB),
  k: (frame) => setFill(frame, DEVICE_CMYK),
  sc: (frame) => setFill(frame, frame.state.fillSpace),
  scn: (frame) => setFill(frame, frame.state.fillSpace),
  G: (frame) => setStroke(frame, DEVICE_GREY),
  RG: (frame) => setStroke(frame, DEVICE_RGB),
  K: (frame) => setStroke(frame, DEVICE_CMYK),
  SC: (frame) => setStroke(frame, frame.state.strokeSpace),
  SCN: (frame) => setStroke(frame, frame.state.strokeSpace),
};
